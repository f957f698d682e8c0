"""This module proves the fewest steps: beams lower the upper bound while A* raises the lower
one.
"""

from __future__ import annotations

import math
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from ..model.board import Board
from ..model.cards import Card
from ..model.line import Line
from .budget import Budget
from .engine import call
from .kernel.memory import BOUND, EXHAUSTED, SOLVED, Array
from .macro_moves import Path
from .node_table import SLICE, NodeTable
from .paths import decode, encode
from .short import run_beam
from .weights import tuned

if TYPE_CHECKING:
    from .recording import Recorder

FIRST_WIDTH = 128
STATES_PER_WIDTH = 2_000  # A* stores this many states for each unit of the last beam's width
MAX_TABLE = 1 << 22
NO_BOUND = 4_000


def prove(
    start: Board, budget: Budget, path: Path | None, recorder: Recorder | None
) -> tuple[Line | None, int]:
    """Return the best line found, starting from `path`, and a proved lower bound on steps."""
    board, weights = encode(start), tuned("steps", start.rules.by_suit)
    steps_home = start.cards_left
    bounds, lifts = _bound_tables(start, budget)
    table = NodeTable(budget, depths=True, reserved=lifts.nbytes)
    search = table.search
    line = decode(start, path).expand() if path else None
    best = line.move_count if line else NO_BOUND
    search["bound"], width = min(best, NO_BOUND), FIRST_WIDTH
    # No work yet: this estimates the start, so that there is a bound however small the budget.
    if budget.states_left == 0:
        budget.stats.stored -= 1
    status = table.advance("astar.astar", table.depths, bounds, lifts, board, 0)
    while line and status != EXHAUSTED:
        if budget.is_spent(f"{search['best'] + steps_home}+ steps"):
            break
        if table.stored >= STATES_PER_WIDTH * (width - FIRST_WIDTH) // 8:
            found = run_beam(board, weights, budget, width, best, longest=1, in_use=table.nbytes)
            if found:
                line = decode(start, found, single=True)
                best = line.move_count
                search["bound"] = best
            width *= 8
            continue
        status = table.advance("astar.astar", table.depths, bounds, lifts, board, SLICE)
        if status == SOLVED:
            line = decode(start, table.path(), single=True)
            best, status = line.move_count, EXHAUSTED
    if recorder:
        recorder.astar(table, bounds, lifts)
    proved = best if status == EXHAUSTED else min(int(search["best"]), best)
    return line, steps_home + proved


def _bound_tables(start: Board, budget: Budget) -> tuple[Array, Array]:
    """Return the kernel's BOUND record for this start, and its table of lifts."""
    piles = [
        [c for at, c in enumerate(cards) if not _blocks(c, cards[:at])] for cards in start.columns
    ]
    # Leaving cards out only weakens the estimate.
    while math.prod(len(pile) + 1 for pile in piles) > min(MAX_TABLE, budget.limits.memory // 4):
        max(piles, key=len).pop()
    bounds, stride = np.zeros(1, BOUND), 1
    tables = bounds[0]
    for column, (cards, pile) in enumerate(zip(start.columns, piles, strict=True)):
        tables["piles"][column, 1 : len(pile) + 1] = list(accumulate(1 << card for card in pile))
        tables["stride"][column] = stride
        stride *= len(pile) + 1
        for size, card in enumerate(cards[:-1], 1):
            tables["blockers"][card + 1] = sum(_blocks(cards[n], cards[:n]) for n in range(size))
            # The card on a buried part has not moved either, or the part would not be buried.
            tables["height"][card + 1] = sum(c in pile for c in cards[: size + 1])
    sizes = np.array([len(pile) + 1 for pile in piles], np.int64)
    lifts = np.zeros(stride, np.uint8)
    call("bound.tabulate", bounds, sizes, np.zeros_like(sizes), lifts)
    return bounds, lifts


def _blocks(card: Card, below: tuple[Card, ...]) -> bool:
    return any(other < card and other.suit == card.suit for other in below)
