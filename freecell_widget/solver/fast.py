"""A greedy dive looks for any win. If it fails, the complete search finds one or a proof."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from ..jobs.turns import give_way
from ..model.board import Board
from ..model.dealing import as_board
from ..model.rules import FREECELL, Rules
from . import paths
from .budget import Budget
from .engine import prepare
from .kernel.memory import ATTEMPT, DIVE, DIVE_NODE, EXHAUSTED, HEADER, MACRO_MOVE, SOLVED, Array
from .macro_moves import Path
from .node_table import search_all
from .result import Verdict
from .weights import tuned

if TYPE_CHECKING:
    from .recording import Recorder

DIVE_NODES = 6_000
MAX_BOARD_BYTES = 80

# A win is its count of moves, and what gives its path. Most callers of a fast search want no path.
Win = tuple[int, Callable[[], Path]]


class Diver:
    """A diver keeps its arrays and its call, since making them would take as long as a dive."""

    def __init__(self, weights: Array) -> None:
        self.weights, self._states = weights, np.zeros(1, DIVE)
        self._nodes: Array = np.empty(DIVE_NODES, DIVE_NODE)
        self._path: Array = np.empty(DIVE_NODES, MACRO_MOVE)
        board, attempts = np.zeros(MAX_BOARD_BYTES, np.uint8), np.zeros(1, ATTEMPT)
        self._arguments = self._states, weights, board, self._nodes, self._path
        self._dive = prepare("dive.dive", *self._arguments, attempts)
        # These views are far quicker to use than NumPy's.
        self._board, self._limit = board.data, self._states["limit"].data
        self._attempt, self._path_bytes = attempts.view("q").data, self._path.view("B").data

    def dive(self, start: bytes | int, budget: Budget, recorder: Recorder | None = None) -> bytes:
        """Dive from an encoded board, or a deal of FreeCell. Return a packed path, or else b""."""
        give_way()  # Another job of a page uses these arrays too, so it must not run any later.
        board, self._attempt[0] = (_FREECELL, start) if isinstance(start, int) else (start, 0)
        self._board[: len(board)] = board
        self._limit[0] = limit = min(DIVE_NODES, budget.states_left)
        self._dive()
        _, length, expanded, stored = self._attempt.tolist()
        budget.charge(expanded, stored, _FIXED_BYTES + stored * _NODE_BYTES)
        if recorder:
            recorder.dive(self._nodes[:stored], self.weights, length > 0, stored == limit)
        return self._path_bytes[: length * _MOVE_BYTES].tobytes()

    def dive_all(self, deals: list[int], rules: Rules, max_states: int) -> Array:
        """Return an ATTEMPT for each numbered deal, from one call of the kernel."""
        attempts = np.zeros(len(deals), ATTEMPT)
        attempts["deal"], self._board[:HEADER] = deals, paths.header(rules)
        self._limit[0] = min(DIVE_NODES, max_states)
        prepare("dive.dive", *self._arguments, attempts)()
        return attempts


class _Divers(threading.local):
    """Each thread has a diver of its own for games that build by suit, and for the others."""

    @cached_property
    def by_suit(self) -> list[Diver]:
        return [Diver(tuned("dive", by_suit)) for by_suit in (False, True)]


_FREECELL = paths.header(FREECELL)
_FIXED_BYTES, _NODE_BYTES, _MOVE_BYTES = DIVE.itemsize, DIVE_NODE.itemsize, MACRO_MOVE.itemsize
_divers = _Divers()


def decide(
    start: Board | int, budget: Budget, recorder: Recorder | None
) -> tuple[Verdict, Win | None]:
    """Return the verdict on a board or a deal of FreeCell, and a win if it is solved."""
    if isinstance(start, int):
        packed = _divers.by_suit[False].dive(start, budget, recorder)
    else:
        packed = _divers.by_suit[start.rules.by_suit].dive(paths.encode(start), budget, recorder)
    if packed:
        return Verdict.SOLVED, (len(packed) // _MOVE_BYTES - 1, partial(unpacked, packed))
    board = as_board(start)
    weights = tuned("exhaust", board.rules.by_suit)
    verdict, path = run_exhaust(paths.encode(board), weights, budget, recorder)
    return verdict, (paths.move_count(path), path.copy) if path else None


def dive_all(deals: list[int], rules: Rules, max_states: int) -> list[tuple[int, int, int] | None]:
    """Return for each deal the moves, expanded and stored of its dive, or None if that fails."""
    attempts = _divers.by_suit[rules.by_suit].dive_all(deals, rules, max_states).tolist()
    return [(length - 1, made, kept) if length else None for _, length, made, kept in attempts]


def unpacked(packed: bytes) -> Path:
    return np.frombuffer(packed, MACRO_MOVE)[::-1].tolist()  # type: ignore[no-any-return]


def run_exhaust(
    board: bytes, weights: Array, budget: Budget, recorder: Recorder | None = None
) -> tuple[Verdict, Path | None]:
    """Search until there is a verdict or the budget is spent."""
    table, status = search_all(board, weights, budget)
    if recorder and table.stored:
        recorder.exhaust(table, weights)
    if status == SOLVED:
        return Verdict.SOLVED, table.path()
    return Verdict.UNSOLVABLE if status == EXHAUSTED else Verdict.UNKNOWN, None
