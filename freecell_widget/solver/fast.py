"""Any win, or the proof that there is none: a greedy dive, and then the complete search."""

import threading

import numpy as np

from .budget import Budget
from .kernel import dive, exhaust, moves
from .kernel.jit import Array
from .kernel.store import EXHAUSTED, RUNNING, SOLVED
from .result import Verdict
from .steps import Path
from .store import SLICE, Nodes
from .weights import tuned

DIVE_NODES = 6_000


class _Scratch(threading.local):
    """Each thread keeps the dive's arrays, since making them would take as long as the dive."""

    def __init__(self) -> None:
        self.states: Array = np.zeros(1, dive.DIVE)
        self.stored, self.expanded = self.states["stored"], self.states["expanded"]
        self.nodes: Array = np.empty(DIVE_NODES, dive.NODE)
        self.path: Array = np.empty(DIVE_NODES, moves.STEP)


_scratch = _Scratch()


def decide(board: bytes, by_suit: bool, budget: Budget) -> tuple[Verdict, Path | None]:
    """The verdict on an encoded board, and a path if it is solved."""
    path = run_dive(board, tuned("dive", by_suit), budget)
    if path is not None:
        return Verdict.SOLVED, path
    return run_exhaust(board, tuned("exhaust", by_suit), budget)


def run_dive(board: bytes, weights: Array, budget: Budget) -> Path | None:
    """A path, if the dive finds one."""
    s = _scratch
    limit = min(DIVE_NODES, budget.states_left)
    length = budget.run(dive.dive, s.states, weights, board, s.nodes, limit, s.path)
    stored = s.stored.item()
    budget.charge(s.expanded.item(), stored, dive.DIVE.itemsize + stored * dive.NODE.itemsize)
    if budget.recorder:
        budget.recorder.dive(s.nodes[:stored], weights, length > 0)
    return s.path[length - 1 :: -1].tolist() if length > 0 else None


def run_exhaust(board: bytes, weights: Array, budget: Budget) -> tuple[Verdict, Path | None]:
    """Search until there is a verdict or the budget is spent."""
    if budget.states_left == 0:
        budget.limit = "max_states"
    store = Nodes(budget)
    status = RUNNING
    while status not in (SOLVED, EXHAUSTED) and not budget.spent():
        status = store.advance(exhaust.exhaust, weights, board, SLICE)
    if budget.recorder and store.stored:
        budget.recorder.exhaust(store, weights)
    if status == SOLVED:
        return Verdict.SOLVED, store.path()
    return Verdict.UNSOLVABLE if status == EXHAUSTED else Verdict.UNKNOWN, None
