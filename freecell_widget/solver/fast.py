"""A greedy dive looks for any win. If it fails, the complete search finds one or a proof."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

import numpy as np

from ..model.board import Board
from .budget import Budget
from .engine import call
from .kernel.memory import DIVE, DIVE_NODE, EXHAUSTED, MACRO_MOVE, RUNNING, SOLVED, Array
from .macro_moves import Path
from .node_table import SLICE, NodeTable
from .paths import encode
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
    table, status = _search(board, weights, budget)
    if recorder and table.stored:
        recorder.exhaust(table, weights)
    if status == SOLVED:
        return Verdict.SOLVED, table.path()
    return Verdict.UNSOLVABLE if status == EXHAUSTED else Verdict.UNKNOWN, None


def exhausted_table(board: Board, budget: Budget) -> NodeTable | None:
    """Return all the positions to which a board leads, if it is proved lost."""
    table, status = _search(encode(board), tuned("exhaust", board.rules.by_suit), budget)
    return table if status == EXHAUSTED else None


def _search(board: bytes, weights: Array, budget: Budget) -> tuple[NodeTable, int]:
    if budget.states_left == 0:
        budget.reached = "max_states"
    table, status = NodeTable(budget), RUNNING
    while status not in (SOLVED, EXHAUSTED) and not budget.is_spent():
        status = table.advance("exhaust.exhaust", weights, board, SLICE)
    return table, status
