"""This module has what a search returns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..model.board import Board
from ..model.dealing import as_board
from ..model.line import Line, length
from .budget import Budget, Stats
from .limits import DEFAULT_MEMORY, Limits
from .obstacle import Obstacle, find_obstacle

if TYPE_CHECKING:
    from .macro_moves import Path
    from .trace import Trace


class Verdict(StrEnum):
    """SOLVED and UNSOLVABLE are proved. UNKNOWN means that a limit ended the search.

    >>> fc.solve(11982).verdict == Verdict.UNSOLVABLE == "unsolvable"
    True
    """

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"


@dataclass(eq=False, repr=False)
class Result:
    """A Result is what `solve` and `search` return. Only they make one.

    Attributes:
        goal: what was asked for, or for `search` the algorithm.
        verdict: "solved", "unsolvable" or "unknown".
        stats: what it cost.
        limit: the limit that cut it short ("max_states", "seconds", "memory" or "cancel"), or None.
        lower_bound: with the goal "optimal", the steps that any solution is proved to need.
        move_count: the solution's length by the game's count, or None.
        trace: the search's Trace, if one was asked for.

    >>> result = fc.solve(11982, max_states=100)
    >>> str(result.verdict), result.limit, result.solution
    ('unknown', 'max_states', None)
    """

    _start: Board | int
    goal: str
    verdict: Verdict
    stats: Stats
    _: KW_ONLY
    limit: str | None = None
    lower_bound: int | None = None
    move_count: int | None = None
    trace: Trace | None = None
    _path: Callable[[], Path] | None = field(default=None, init=False)
    _solution: Line | None = field(default=None, init=False)

    @cached_property
    def board(self) -> Board:
        """This is where the search started."""
        return as_board(self._start)

    @property
    def solution(self) -> Line | None:
        """This is the winning Line, or None. It is worked out on first use."""
        if self._solution is None and self._path:
            from .paths import decode

            self._solution = decode(self.board, self._path())
        return self._solution

    @cached_property
    def obstacle(self) -> Obstacle | None:
        """This says what stands in the way of a win, or is None unless the board is unsolvable.

        Its first use repeats the proof, and gives None if there is no longer the memory for that.
        """
        if self.verdict != Verdict.UNSOLVABLE:
            return None
        memory = 2 * peak if (peak := self.stats.peak_memory) > DEFAULT_MEMORY // 2 else None
        return find_obstacle(self.board, Budget(Limits(None, None, memory, None), Stats()))

    @property
    def is_optimal(self) -> bool:
        """This is True if the solution is proved to have the fewest single-card steps."""
        return self.solution is not None and self.solution.step_count == self.lower_bound

    @property
    def summary(self) -> str:
        """The summary gives the verdict in a sentence or two."""
        ended = _ENDINGS.get(self.limit or "", "the search ended")
        if self.verdict == Verdict.UNSOLVABLE:
            return "Unsolvable: every line was tried, and none wins."
        if self.solution is None:
            bound = f" Any win needs {self.lower_bound} steps." if self.lower_bound else ""
            return f"Unknown: {ended} before a win or a proof was found.{bound}"
        solved = f"Solved in {length(self.solution)}"
        if self.is_optimal:
            return f"{solved}, proved to be the fewest steps."
        if self.lower_bound is not None:
            return f"{solved}. At least {self.lower_bound} steps are needed; then {ended}."
        return f"{solved}."

    def __repr__(self) -> str:
        return f"<Result: {self.summary}>"

    def _repr_html_(self) -> Any:
        from ..viz.display import result_html

        return result_html(self)


def set_solution(result: Result, line: Line) -> None:
    """Make a result a solved one, with this winning line."""
    result.verdict, result._solution, result.move_count = Verdict.SOLVED, line, line.move_count


_ENDINGS = {
    "max_states": "the limit on states was reached",
    "seconds": "the time ran out",
    "memory": "the memory limit was reached",
    "cancel": "the search was cancelled",
}
