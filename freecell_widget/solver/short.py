"""This module shortens a win by beam search."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .budget import Budget
from .engine import call
from .kernel.memory import BEAM, BEAM_CHILD, CARD_MASK, POSITION, Array
from .macro_moves import Path
from .paths import move_count
from .weights import tuned

if TYPE_CHECKING:
    from .recording import Recorder

WIDTH = 1_000  # This is the width at effort 1.
LONG = 35  # A line of more moves that the beam could not beat is worth a wider one.
MAX_DEPTH = 160
CHILDREN, SEEN = 32, 16  # There is room for this many, for each position of the beam.
PARENTS_PER_SLICE = 8_192
BYTES_PER_POSITION = 2 * POSITION.itemsize + CHILDREN * BEAM_CHILD.itemsize + 2 * SEEN * 4


def shorten(
    board: bytes,
    by_suit: bool,
    budget: Budget,
    path: Path,
    effort: float,
    recorder: Recorder | None,
) -> Path:
    """Return a path of fewer moves than `path`, or else `path`."""
    width, best = max(round(WIDTH * effort), 1), path
    # A wide beam goes last, so that a limit which ends it still leaves a short line.
    widths = [WIDTH, width] if width > WIDTH else [width, 8 * width]
    if budget.states_left < LONG * widths[0]:
        widths.insert(0, max(budget.states_left // (2 * LONG), 1))
    for tried in widths:
        if budget.reached or (tried > width and (best is not path or move_count(path) <= LONG)):
            break
        best = (
            run_beam(
                board, tuned("short", by_suit), budget, tried, move_count(best), recorder=recorder
            )
            or best
        )
    return best


def run_beam(
    board: bytes,
    weights: Array,
    budget: Budget,
    width: int,
    bound: int,
    *,
    longest: int = 13,
    in_use: int = 0,
    recorder: Recorder | None = None,
) -> Path | None:
    """Return a path of fewer than `bound` moves of at most `longest` cards each, if the beam
    finds one.
    """
    bound = min(bound, MAX_DEPTH)
    in_use += BEAM.itemsize + 256 * BEAM_CHILD.itemsize
    width = min(
        width, (budget.limits.memory - in_use) // (BYTES_PER_POSITION + bound * BEAM_CHILD.itemsize)
    )
    if width < 1 or bound < 2:
        return None
    states = np.zeros(1, BEAM)
    states["longest"] = longest
    level, kept = np.empty(width, POSITION), np.empty(width, POSITION)
    children = np.empty(CHILDREN * width + 256, BEAM_CHILD)
    seen = np.zeros(1 << (SEEN * width).bit_length(), np.int32)
    in_use += width * BYTES_PER_POSITION
    trails: list[Array] = []
    duplicates = []
    call("beam.expand", states, weights, board, level, -1, 1, children)
    for _ in range(bound - 1):
        trail = np.empty(min(width, budget.states_left), BEAM_CHILD)
        size = call("beam.select", states, level, children, seen, kept, trail)
        level, kept = kept, level
        trails.append(trail[:size])
        duplicates.append(int(states["duplicates"][0]))
        in_use += trail.nbytes
        budget.charge(size, size, in_use)
        if len(trail) == 0:
            budget.reached = "max_states"
        if size == 0:
            return None
        for first in range(0, size, PARENTS_PER_SLICE):
            if budget.is_spent("Shortening"):
                return None
            last = min(first + PARENTS_PER_SLICE, size)
            if call("beam.expand", states, weights, board, level, first, last, children):
                trails.append(children[:1])
                if recorder:
                    recorder.beam(trails, duplicates, weights)
                return _path(trails)
    return None


def _path(trails: list[Array]) -> Path:
    path, at = [], 0
    for trail in reversed(trails):
        home, at, _, move, onto = trail[at].item()
        path.append((0, move & CARD_MASK, onto, home))
    return path[::-1]
