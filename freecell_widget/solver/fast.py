"""A greedy dive looks for any win. If it fails, the complete search finds one or a proof."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

import numpy as np

from .budget import Budget
from .engine import call
from .kernel.memory import DIVE, DIVE_NODE, EXHAUSTED, MACRO_MOVE, SOLVED, Array
from .macro_moves import Path
from .node_table import search_all
from .result import Verdict
from .weights import tuned

if TYPE_CHECKING:
    from .recording import Recorder

DIVE_NODES = 6_000


class _Scratch(threading.local):
    """Each thread keeps the dive's arrays, since making them would take as long as the dive."""

    def __init__(self) -> None:
        self.states: Array = np.zeros(1, DIVE)
        self.stored, self.expanded = self.states["stored"], self.states["expanded"]
        self.nodes: Array = np.empty(DIVE_NODES, DIVE_NODE)
        self.path: Array = np.empty(DIVE_NODES, MACRO_MOVE)


_scratch = _Scratch()


def decide(
    board: bytes, by_suit: bool, budget: Budget, recorder: Recorder | None
) -> tuple[Verdict, Path | None]:
    """Return the verdict on an encoded board, and a path if it is solved."""
    path = run_dive(board, tuned("dive", by_suit), budget, recorder)
    if path is not None:
        return Verdict.SOLVED, path
    return run_exhaust(board, tuned("exhaust", by_suit), budget, recorder)


def run_dive(
    board: bytes, weights: Array, budget: Budget, recorder: Recorder | None = None
) -> Path | None:
    """Return a path, if the dive finds one."""
    scratch, limit = _scratch, min(DIVE_NODES, budget.states_left)
    length = call("dive.dive", scratch.states, weights, board, scratch.nodes, limit, scratch.path)
    stored = scratch.stored.item()
    budget.charge(scratch.expanded.item(), stored, DIVE.itemsize + stored * DIVE_NODE.itemsize)
    if recorder:
        recorder.dive(scratch.nodes[:stored], weights, length > 0, stored == limit)
    return scratch.path[length - 1 :: -1].tolist() if length > 0 else None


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
