"""A table offers to continue unfinished games. It does not press one that another table shows."""

import weakref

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

_on_page: weakref.WeakKeyDictionary[GameController, None] = weakref.WeakKeyDictionary()


def set_on_page(play: GameController, is_on_page: bool) -> None:
    """Note whether a table has a view in some page, in sight or not."""
    if is_on_page:
        _on_page[play] = None
    else:
        _on_page.pop(play, None)


def others_unfinished(store: GuardedStore, game: Game, count: int = MAX_LISTED) -> list[Unfinished]:
    """Return the unfinished games apart from this one, the latest first."""
    found = store.use(lambda store: unfinished_games(store, count)) or []
    return [other for other in found if not other.is_among([game])]


def best_offer(store: GuardedStore, game: Game) -> UnfinishedGame | None:
    """Return the game to offer on a table that has not been started, the same deal if possible."""
    if game.can_undo or game.can_redo:
        return None
    in_play = games_on_page()
    others = [o for o in others_unfinished(store, game, MAX_CONSIDERED) if not o.is_among(in_play)]
    best = min(others, key=lambda other: other.saved.start != game.start, default=None)
    return describe(best) if best else None


def describe(game: Unfinished) -> UnfinishedGame:
    start, moves = game.saved.start, counted(move_count(game.saved), "move")
    name = origin(start) + ("" if start.rules == FREECELL else f" of {start.rules.name}")
    if game.is_among(games_on_page()):
        return {"save": game.save.id, "text": f"Another table has {name}, after {moves}."}
    text = f"You left {name} {when(game.save.updated)}, after {moves}."
    return {"save": game.save.id, "text": text}


def games_on_page() -> list[Game]:
    tables = (reference() for reference in _on_page.keyrefs())
    return [play.game for play in tables if play and not play.is_closed]
