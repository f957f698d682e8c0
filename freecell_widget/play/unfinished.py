"""This module finds the games in a store that can be continued."""

from collections.abc import Iterator
from typing import NamedTuple

from ..formats import game_file
from ..storage.games import SaveRow, open_saves
from ..storage.store import Store
from .autosave import Autosave
from .game import Game
from .saved_games import restore


class Unfinished(NamedTuple):
    """The game is ready to be played on, and will be written to the save that it came from."""

    game: Game
    save: SaveRow


def unfinished_games(store: Store, other_than: Game | None = None) -> Iterator[Unfinished]:
    """Yield the games that can be continued, the latest first. A damaged save is passed over."""
    at_the_start = []  # A game whose moves were all taken back must not hide one under way.
    for save, assisted in store.read(open_saves):
        if other_than and other_than._id == save.game:
            continue
        try:
            saved = game_file.loads(save.text)
            game = restore(Game, saved._replace(id=save.game, assisted=saved.assisted or assisted))
        except (ValueError, TypeError):
            continue
        Autosave(game, store, save)
        if game.can_undo:
            yield Unfinished(game, save)
        else:
            at_the_start.append(Unfinished(game, save))
    yield from at_the_start
