"""This module says how hard a board is, and why."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from ..model.arguments import whole_number
from ..model.board import Board
from ..model.dealing import as_board
from ..model.english import counted
from ..model.line import Line
from ..solver.solve import solve
from . import catalog
from .features import Features, features
from .levels import MAX_STATES, MOST_CELLS, Bounds, Level, grade


def difficulty(board: Board | int, *, max_states: int = MAX_STATES) -> Difficulty:
    """Return the fewest free cells that solve a board or a deal, and the level that this gives it.

    FreeCell deals up to 32,000 are looked up. Any other board is graded on first use, with at most
    `max_states` states for each number of cells. Cards that are in cells count as cells needed.

    >>> difficulty(1)
    <Difficulty: Hard. It can be won with 3 free cells, and not with 2.>
    >>> difficulty(2).level == "easy", difficulty(2).cells
    (True, 1)
    """
    return Difficulty(as_board(board), whole_number(max_states, "max_states", 1))


class Difficulty:
    """A Difficulty is what `difficulty` returns.

    Each attribute is worked out when it is first used.

    >>> fc.difficulty(617).cells
    4
    """

    def __init__(self, board: Board, max_states: int) -> None:
        self.board, self._max_states = board, max_states

    @cached_property
    def bounds(self) -> Bounds:
        """The fewest cells is proved to lie between `low` and `high` of this pair.

        `high` may be None.
        """
        return catalog.look_up(self.board) or grade(self.board, self._max_states)

    @property
    def cells(self) -> int | None:
        """This is the fewest free cells that solve the board, or None when only bounds are
        proved.
        """
        return self.bounds.cells

    @property
    def level(self) -> Level:
        """The level is one of "easy", "normal", "hard", "unsolvable" and "unknown"."""
        return self.bounds.level(self.board.rules.cells)

    @property
    def features(self) -> Features:
        """The features are `ace_depth`, `two_depth`, `covering`, `blocking`, `under_kings` and
        `in_sequence`.
        """
        return features(self.board)

    @cached_property
    def solution(self) -> Line | None:
        """This is a short solution with all of the game's cells, or None if none was found."""
        if self.level == Level.UNSOLVABLE:
            return None
        return solve(self.board, max_states=self._max_states).solution

    @property
    def summary(self) -> str:
        """The summary says what is proved."""
        low, high = self.bounds
        is_bounded = low > sum(card is not None for card in self.board.cells)
        sentences = []
        if high is None:
            if is_bounded:
                sentences.append(f"It cannot be won with {counted(low - 1, 'free cell')}.")
            if low <= MOST_CELLS:
                sentences.append("The search for a win ran out.")
        else:
            too_few = f", and not with {low - 1}" if is_bounded else ""
            sentences.append(f"It can be won with {counted(high, 'free cell')}{too_few}.")
            if low < high:
                sentences.append(f"The search with {high - 1} ran out.")
        return " ".join(sentences)

    def __repr__(self) -> str:
        return f"<Difficulty: {self.level.capitalize()}. {self.summary}>"

    def _repr_html_(self) -> Any:
        from ..viz.display import difficulty_html

        return difficulty_html(self)
