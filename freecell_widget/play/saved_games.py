"""This module turns a Game into the SavedGame that files and the store hold, and back."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..formats.game_file import SavedGame
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.tree import Node, main_line, path_to
from .clock import Clock
from .history import History

if TYPE_CHECKING:
    from .game import Game


def saved_form(game: Game) -> SavedGame:
    """Return the line that stands, what Redo would play, the other branches, and the state."""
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
            branches=_branches(game._history),
        )


def restore(kind: type[Game], saved: SavedGame) -> Game:
    """Replay a saved game, and raise FreeCellError if one of its moves is illegal."""
    game = kind(saved.start, autoplay=saved.autoplay)
    for number, text in enumerate([*saved.actions, *saved.undone], 1):
        try:
            line = Line(game.board, text)
        except FreeCellError as error:
            raise FreeCellError(f"This game file is damaged in action {number}. {error}") from None
        game._history.add(zip(line.moves, line.boards[1:], strict=True))
    game._id, game._was_won = saved.id or game._id, game.board.is_won
    _add_branches(path_to(game.node), saved.branches)
    game._history.undo(len(saved.undone))
    game._assisted, game._date = saved.assisted, saved.daily
    was_running = (game.can_undo or game.can_redo) and not (saved.restarted or game.board.is_won)
    game._clock = Clock(saved.seconds, paused=was_running)
    if saved.restarted:
        game._clock_before_restart, game._clock = game._clock, Clock()
    return game


def _branches(history: History) -> list[tuple[int, str]]:
    """Return the moves that are not on the line that Redo would complete."""
    nodes = path_to(history.undone[0].end if history.undone else history.node)
    written, branches = set(nodes), []
    for at, node in enumerate(nodes):  # The list grows as branches are written.
        for child in node.variations:
            if child not in written:
                branch = [child, *main_line(child)]
                branches.append((at, " ".join(str(node.move) for node in branch)))
                nodes += branch
                written.update(branch)
    return branches


def _add_branches(nodes: list[Node], branches: Iterable[tuple[int, str]]) -> None:
    for number, (start, moves) in enumerate(branches, 1):
        try:
            if start >= len(nodes):
                raise FreeCellError(
                    f"It starts after move {start:,}, which is not written before it."
                )
            node = nodes[start]
            for move in moves.split():
                nodes.append(node := node.add_variation(move))
        except FreeCellError as error:
            raise FreeCellError(f"This game file is damaged in branch {number}. {error}") from None
