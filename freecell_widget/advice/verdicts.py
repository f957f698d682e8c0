"""This module proves which moves keep a win."""

from __future__ import annotations

import math
import threading
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Literal

from ..jobs.turns import checkpoint
from ..model.board import Board, after_move, canonical_key
from ..model.line import Line
from ..model.move import Move
from ..model.shortcuts import tightened
from ..model.symmetry import normal_form
from ..solver.budget import Budget, Stats
from ..solver.limits import Limits
from ..solver.obstacle import Obstacle, find_obstacle
from ..solver.result import Verdict
from ..solver.solve import Mode, solve

MAX_STATES = 500_000
QUICK_STATES = 20_000  # This finds nearly every win, but few proofs.
BEAM_STATES = 50_000  # These improve a win, on top of those that find it.
PLAN_MOVES = 12  # So many moves of a plan are cleared of needless ones.
OUTLOOKS: dict[Verdict, Literal["winning", "losing", "unknown"]] = {
    Verdict.SOLVED: "winning",
    Verdict.UNSOLVABLE: "losing",
    Verdict.UNKNOWN: "unknown",
}


def distinct_moves(board: Board) -> dict[Move, Board]:
    """Return the legal moves that change something, with where they lead. Like moves count once."""
    found = {canonical_key(board)}
    moves: dict[Move, Board] = {}
    for move in board.legal_moves():
        after = after_move(board, move)
        if (key := canonical_key(after)) not in found:
            found.add(key)
            moves[move] = after
    return moves


@lru_cache(maxsize=256)
def _quick_plan(board: Board, style: int) -> Line | None:
    from ..solver.quick_line import quick_line  # NumPy loads here.

    checkpoint()
    line = quick_line(board, style)
    return line and tightened(line, PLAN_MOVES)


class Judge:
    """A judge gives verdicts on the positions of one game, and searches for each only once.

    Args:
        max_states: the limit of each search, or None.
        cancel: an event after which every new verdict is unknown.
        seconds: the time for all searches together.
        known: verdicts by `canonical_key`, from earlier searches.
    """

    def __init__(
        self,
        max_states: int | None = MAX_STATES,
        cancel: threading.Event | None = None,
        *,
        seconds: float = math.inf,
        known: Mapping[Hashable, Verdict] | None = None,
    ) -> None:
        self._max_states, self._cancel, self._seconds_left = max_states, cancel, seconds
        self._known = dict(known or {})
        self._obstacles: dict[Hashable, Obstacle | None] = {}

    def __call__(self, board: Board) -> Verdict:
        key = canonical_key(board)
        if key not in self._known:
            if self._seconds_left <= 0 or self.is_cancelled:
                return Verdict.UNKNOWN
            checkpoint()
            result = solve(
                normal_form(board).board,
                goal="fast",
                max_states=self._max_states,
                seconds=self._seconds_left,
                cancel=self._cancel,
                progress=False,
            )
            self._known[key] = result.verdict
            self._seconds_left -= result.stats.seconds
        return self._known[key]

    @property
    def is_cancelled(self) -> bool:
        return self._cancel is not None and self._cancel.is_set()

    def quick(self) -> Judge:
        """Return a judge that knows all that this one does, and spends little on a new proof."""
        return Judge(QUICK_STATES, self._cancel, known=self._known)

    def solution(self, board: Board, mode: Mode) -> Line | None:
        """Return a win, for which the search may store some more states than a verdict takes."""
        limit = None if self._max_states is None else self._max_states + BEAM_STATES
        return solve(
            board, goal=mode, max_states=limit, cancel=self._cancel, progress=False
        ).solution

    def plan(self, board: Board, style: int = 0) -> Line | None:
        """Return a natural win, quickly. It is the same whatever the suits and piles are called."""
        if self.is_cancelled:
            return None
        normal = normal_form(board)
        line = _quick_plan(normal.board, style)
        if line is None and (short := self.solution(normal.board, "short")):
            line = tightened(short, PLAN_MOVES)
        return line and normal.original_line(board, line)

    def obstacle(self, board: Board) -> Obstacle | None:
        """Return the obstacle of a lost board, within the limits of one search."""
        key = canonical_key(board)
        if key not in self._obstacles and self._seconds_left > 0:
            limits = Limits(self._max_states, self._seconds_left, cancel=self._cancel)
            self._obstacles[key] = find_obstacle(board, Budget(limits, Stats()))
        return self._obstacles.get(key)

    def moves(self, board: Board) -> dict[Move, Verdict]:
        """Return the verdict after each legal move. From a lost position every move is lost."""
        lost = self(board) == Verdict.UNSOLVABLE
        return {
            m: Verdict.UNSOLVABLE if lost else self(after_move(board, m))
            for m in board.legal_moves()
        }
