"""A page keeps a table's bookmark in the browser, and brings the game back from it."""

from contextlib import suppress
from functools import partial

from ..formats import game_file
from ..formats.links import write_link
from ..model.errors import FreeCellError
from ..play.game import Game
from ..storage.games import games_with_texts
from .base import Bookmark
from .offers import unfinished
from .settings import GuardedStore


def bookmark_of(game: Game) -> Bookmark:
    autosave = game.session.autosave
    return {
        "save": autosave.save.id if autosave else "",
        "game": game.session.id,
        "start": write_link(game.start),
        "actions": ",".join(game.snapshot().actions),
        "daily": str(game.date or ""),
    }


def bookmarked_game(store: GuardedStore, bookmark: Bookmark) -> Game | None:
    """Return the game from the store, if it was begun.

    The page adds "own" to a tab's own bookmark. That tab gets its moves back, whatever another has
    done to the game since.
    """
    actions = bookmark.get("actions", "")
    with suppress(FreeCellError):  # The browser may have damaged the bookmark.
        for left in unfinished(store):
            is_as_left = "own" not in bookmark or ",".join(left.saved.actions) == actions
            if left.save.id == bookmark.get("save") and is_as_left:
                return left.open()
        if "own" in bookmark and actions:
            return _own_line(store, bookmark.get("game", ""), actions.split(","))
    return None


def _own_line(store: GuardedStore, game_id: str, actions: list[str]) -> Game | None:
    """Return a stored game with other moves. It gets a save of its own."""
    found = store.use(lambda store: store.read(partial(games_with_texts, game_id=game_id)))
    for _, row, texts in found or ():
        for saved in map(game_file.loads, texts):
            own = saved._replace(actions=actions, undone=(), branches=(), restarted=False)
            assisted = saved.assisted or bool(row.assisted)
            return Game.from_snapshot(own._replace(id=game_id, assisted=assisted))
    return None
