"""This module finds the fewest free cells that solve a board, and the level that follows from
it.
"""

import threading
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from ..model.arguments import one_of
from ..model.board import Board
from ..model.rules import CELL_NAMES
from ..solver.result import Verdict
from ..solver.solve import solve

MAX_STATES = 5_000_000  # This is the default limit for each number of cells.
MOST_CELLS = len(CELL_NAMES)
LIKELIEST_CELLS = 2


class Level(StrEnum):
    """Easy needs 0 or 1 cells, Normal 2, Hard more, and Unsolvable more than the game has.

    >>> fc.difficulty(617).level == Level.HARD == "hard"
    True
    """

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


PLAYABLE = (Level.EASY, Level.NORMAL, Level.HARD)


def playable_level(level: object) -> Level:
    """Return the level that a user names, in capitals or not."""
    return Level(one_of(level.lower() if isinstance(level, str) else level, "level", PLAYABLE))


class Bounds(NamedTuple):
    """Fewer than `low` cells are proved too few, and `high` cells are proved enough, unless it
    is None.
    """

    low: int
    high: int | None

    @property
    def cells(self) -> int | None:
        return self.low if self.low == self.high else None

    def level(self, available: int) -> Level:
        """Return the level in a game with this many cells, if the bounds settle it."""
        if self.low > available:
            return Level.UNSOLVABLE
        if self.high is None or self.high > available:
            return Level.UNKNOWN
        if self.high <= 1:
            return Level.EASY
        if self.low >= 3:
            return Level.HARD
        return Level.NORMAL if self.cells == 2 else Level.UNKNOWN


def grade(
    board: Board,
    max_states: int | None = MAX_STATES,
    memory: int | None = None,
    cancel: threading.Event | None = None,
) -> Bounds:
    """Solve the board with more and with fewer cells, until both bounds meet or searches fail."""
    held = [card for card in board.cells if card]

    def verdict(cells: int) -> Verdict:
        rules = replace(board.rules, cells=cells, dealt_cells="")
        tight = Board(board.columns, cells=held, foundations=board.foundations, rules=rules)
        return solve(
            tight, goal="fast", max_states=max_states, memory=memory, cancel=cancel, progress=False
        ).verdict

    low, high, first = len(held), None, max(len(held), LIKELIEST_CELLS)
    for cells in range(first, MOST_CELLS + 1):
        found = verdict(cells)
        if found == Verdict.SOLVED:
            high = cells
            break
        low = cells + 1 if found == Verdict.UNSOLVABLE else low
    for cells in range(first - 1, low - 1, -1):
        found = verdict(cells)
        if found == Verdict.UNSOLVABLE:
            return Bounds(cells + 1, high)
        high = cells if found == Verdict.SOLVED else high
    return Bounds(low, high)
