"""A table offers an unfinished game. Games that are open on another table are not offered."""

from ..model.board import origin
from ..model.english import counted, when
from ..model.rules import FREECELL
from ..play.game import Game
from ..play.unfinished import Unfinished, move_count, unfinished_games
from .frames import UnfinishedGame
from .game import GameController
from .settings import GuardedStore

MAX_CONSIDERED = 20  # The offer is chosen from this many of the latest games.
MAX_LISTED = 200


class Offers:
    """A notebook's kernel or a page has one of these, which knows the tables that are in it."""

    def __init__(self) -> None:
        self.tables: set[GameController] = set()

    @property
    def games_on_tables(self) -> list[Game]:
        return [table.game for table in list(self.tables)]

    def best(self, store: GuardedStore, game: Game) -> UnfinishedGame | None:
        """Return the game to offer on a table that is not started, of the same deal if possible."""
        if game.can_undo or game.can_redo:
            return None
        open_games = [game, *self.games_on_tables]
        others = [
            other for other in unfinished(store, MAX_CONSIDERED) if not other.is_among(open_games)
        ]
        best = min(others, key=lambda other: other.saved.start != game.start, default=None)
        return self.describe(best) if best else None

    def describe(self, game: Unfinished) -> UnfinishedGame:
        start, moves = game.saved.start, counted(move_count(game.saved), "move")
        name = origin(start) + ("" if start.rules == FREECELL else f" of {start.rules.name}")
        if game.is_among(self.games_on_tables):
            return {"save": game.save.id, "text": f"Another table has {name}, after {moves}."}
        text = f"You left {name} {when(game.save.updated)}, after {moves}."
        return {"save": game.save.id, "text": text}


def unfinished(store: GuardedStore, count: int = MAX_LISTED) -> list[Unfinished]:
    """Return the unfinished games, the latest first."""
    return store.use(lambda store: unfinished_games(store, count)) or []
