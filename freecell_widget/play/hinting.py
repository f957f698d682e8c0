"""Each game that asks for hints has an adviser, for as long as the game lives."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from ..advice.hints import Adviser, Hint

if TYPE_CHECKING:
    from .game import Game

_advisers: WeakKeyDictionary[Game, Adviser] = WeakKeyDictionary()


def adviser_of(game: Game) -> Adviser:
    return _advisers.setdefault(game, Adviser())


def hint_for(game: Game, seconds: float, cancel: threading.Event | None) -> Hint:
    """Return a hint, and mark the game as assisted if the hint tells the player anything."""
    with game.lock:
        boards = [game.start, *(action.end.board for action in game._history.done)]
    hint = adviser_of(game).hint(boards, seconds, cancel)
    if hint.kind not in ("won", "unknown") and not (cancel and cancel.is_set()):
        game.mark_assisted()
    return hint
