"""This module finds the games in a store that can be continued."""

from collections.abc import Collection
from typing import NamedTuple

from ..formats import game_file
from ..formats.game_file import SavedGame
from ..model.errors import FreeCellError
from ..model.rules import HOME
from ..storage.games import SaveRow, open_saves, touch_save
from ..storage.store import Store
from .game import Game


class Unfinished(NamedTuple):
    """An unfinished game is only read from the store. Its moves are replayed when it is opened."""

    store: Store
    save: SaveRow
    saved: SavedGame

    def is_among(self, games: Collection[Game]) -> bool:
        """Return whether one of these games is written to this save. A game can have several."""
        autosaves = filter(None, (game.session.autosave for game in games))
        return any(autosave.save.id == self.save.id for autosave in autosaves)

    def open(self) -> Game:
        """Return the game, with the autoplay that the player now has.

        It will be written to the save that it came from.
        """
        autoplay = self.store.settings().get("autoplay", self.saved.autoplay)
        game = Game.from_snapshot(self.saved._replace(autoplay=bool(autoplay)))
        game.session.keep_in(self.store, self.save)
        return game

    def mark_latest(self, store: Store) -> None:
        """Make this the game that was played last, even if no move is made in it."""
        store.write(lambda db: touch_save(db, self.save))


def unfinished_games(store: Store, count: int) -> list[Unfinished]:
    """Return up to `count` games, the latest first. A save that cannot be read is passed over."""
    found = []
    for save, assisted in store.read(lambda db: open_saves(db, count)):
        try:
            saved = game_file.loads(save.text)
        except FreeCellError:
            continue
        saved = saved._replace(id=save.game, assisted=saved.assisted or assisted)
        found.append(Unfinished(store, save, saved))
    # A game whose moves were all taken back must not hide one that is under way.
    return sorted(found, key=lambda game: not game.saved.actions)


def move_count(saved: SavedGame) -> int:
    return sum(not move.endswith(HOME) for move in " ".join(saved.actions).split())


def is_under_way(game: Game) -> bool:
    """Return whether a game was started and has not been won, so that giving it up is a loss."""
    return (game.can_undo or game.can_redo) and not game.session.was_won
