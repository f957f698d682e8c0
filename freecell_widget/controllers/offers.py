"""A table offers an unfinished game. Games that are open on another table are not offered."""

from ..model.board import origin
from ..model.english import counted, when
from ..model.rules import FREECELL
from ..play.game import Game
from ..play.unfinished import Unfinished, move_count, unfinished_games
from .frames import UnfinishedGame
from .settings import GuardedStore
from .shown_tables import ShownTables

MAX_CONSIDERED = 20  # The offer is chosen from this many of the latest games.
MAX_LISTED = 200


class Offers:
    """A notebook's kernel or a page has one of these, which knows the tables that are in it."""

    def __init__(self) -> None:
        self.tables = ShownTables()

    def best(
        self, store: GuardedStore, game: Game, left: str, *, is_sure: bool
    ) -> tuple[UnfinishedGame | None, UnfinishedGame | None]:
        """Return the game that was left last, and the latest of this deal if that is another.

        Args:
            left: the id of the game that was on this table before.
            is_sure: whether a roll call has confirmed the other tables. Until then, the game that
                was left last may seem to be on one, and an older game must not stand in for it.
        """
        if game.can_undo or game.can_redo:
            return None, None
        games = [other for other in unfinished(store, MAX_CONSIDERED) if not other.is_among([game])]
        games.sort(key=lambda other: other.save.game != left)
        free = [other for other in games if not other.is_among(self.tables.games)]
        if not free or not (is_sure or free[0] is games[0]):
            return None, None
        of_deal = next((other for other in free if other.saved.start == game.start), free[0])
        return self.describe(free[0]), None if of_deal is free[0] else self.describe(of_deal)

    def describe(self, game: Unfinished) -> UnfinishedGame:
        start, moves = game.saved.start, counted(move_count(game.saved), "move")
        name = origin(start) + ("" if start.rules == FREECELL else f" of {start.rules.name}")
        if game.is_among(self.tables.games):
            return {"save": game.save.id, "text": f"Another table has {name}, after {moves}."}
        text = f"You left {name} {when(game.save.updated)}, after {moves}."
        return {"save": game.save.id, "text": text}


def unfinished(store: GuardedStore, count: int = MAX_LISTED) -> list[Unfinished]:
    """Return the unfinished games, the latest first."""
    return store.use(lambda store: unfinished_games(store, count)) or []
