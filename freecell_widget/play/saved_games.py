"""This module turns a Game into the SavedGame that files and the store hold, and back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..formats.game_file import SavedGame
from ..model.line import Line
from .clock import Clock

if TYPE_CHECKING:
    from .game import Game


def saved_form(game: Game) -> SavedGame:
    """Return the line that stands, the line that Redo would play, and the game's state."""
    with game.lock:
        return SavedGame(
            start=game.start,
            actions=[action.text for action in game._history.done],
            undone=[action.text for action in reversed(game._history.undone)],
            autoplay=game.autoplay,
            assisted=game.assisted,
            seconds=(game._clock_before_restart or game.clock).seconds,
            daily=game.date,
            id=game._id,
            restarted=game._clock_before_restart is not None,
        )


def restore(kind: type[Game], saved: SavedGame) -> Game:
    """Replay a saved game, and raise ValueError if one of its moves is illegal."""
    game = kind(saved.start, autoplay=saved.autoplay)
    for number, text in enumerate([*saved.actions, *saved.undone], 1):
        try:
            line = Line(game.board, text)
        except ValueError as error:
            raise ValueError(f"This game file is damaged in action {number}. {error}") from None
        game._history.add(zip(line.moves, line.boards[1:], strict=True))
    game._id, game._was_won = saved.id or game._id, game.board.is_won
    game._history.undo(len(saved.undone))
    game._assisted, game._date = saved.assisted, saved.daily
    was_running = (game.can_undo or game.can_redo) and not (saved.restarted or game.board.is_won)
    game._clock = Clock(saved.seconds, paused=was_running)
    if saved.restarted:
        game._clock_before_restart, game._clock = game._clock, Clock()
    return game
