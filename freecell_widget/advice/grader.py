"""A grader says of each move of a position whether it is good, and if it is not, why."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import Literal

from ..jobs.turns import checkpoint
from ..model.board import Board, after_move, canonical_key
from ..model.line import Line
from ..model.move import Move
from ..model.shortcuts import as_one_run, can_wait, without_move
from ..model.symmetry import normal_form
from ..solver.chance import FIRST_RUNS, LEAST_FALL, RUNS, Chance, chance_of
from ..solver.players import PlayerName
from ..solver.result import Verdict
from .blocks import REACH, broken_plan, cost_of
from .causes import Cause
from .mistakes import Mistake
from .parks import bad_park
from .verdicts import Judge, distinct_moves

Grade = Literal["best", "fine", "risky", "losing", "unknown"]

CUT_OFF = 0.2  # A risky move's chance is more than this below the best.
LEAST_GAIN = 0.1  # The move that it is compared with is at least this much better.
MOST_PLANS, STYLES = 6, 3
RISKY_REACH = 5  # A block that comes later in a plan is too far off to blame a winning move for.
SOON = 4  # A move that takes up room should be needed within this many.
PLAIN_ENOUGH = 1.0  # A cause of this cost ends the search for a plainer one.
CHANCE_COST = 8  # A plan's cost goes up by this much for all of the chance that it gives away.


class Grader:
    """A grader works out only what it is asked. Its chances are from `runs` simulated games."""

    def __init__(self, board: Board, judge: Judge, player: PlayerName, runs: int = RUNS) -> None:
        self.board, self.judge, self.player, self._runs = board, judge, player, runs
        self._plans: dict[tuple[Move, int], Line | None] = {}
        self._causes: dict[Move, Cause | None] = {}

    @cached_property
    def distinct(self) -> dict[Move, Board]:
        return distinct_moves(self.board)

    @cached_property
    def verdicts(self) -> dict[Move, Verdict]:
        return self.judge.moves(self.board)

    @cached_property
    def bar(self) -> float:
        """This is the chance of the position itself."""
        return chance_of(self.board, self.player, self._runs).value

    def chance(self, move: Move) -> Chance:
        if self.verdicts[move] == Verdict.UNSOLVABLE or self.judge.is_cancelled:
            return Chance()
        return chance_of(after_move(self.board, move), self.player, self._runs)

    def has_point(self, move: Move) -> bool:
        """Return whether a win is found that begins with the move, and cannot do without it."""
        return next(self._wins_that_need(move, STYLES), None) is not None

    def _wins_that_need(self, move: Move, styles: int) -> Iterator[Line]:
        for style in range(styles):
            if (move, style) not in self._plans:
                rest = self.judge.plan(after_move(self.board, move), style)
                line = rest and Line(self.board, [move, *rest.moves])
                is_needed = line and not (without_move(line, 0) or as_one_run(line, 0))
                self._plans[move, style] = line if is_needed else None
            yield from filter(None, [self._plans[move, style]])

    @cached_property
    def _by_chance(self) -> list[Move]:
        def merit(move: Move) -> tuple[object, ...]:
            return *self.chance(move).merit, normal_form(self.distinct[move]).board.columns

        return sorted(filter(self._wins, self.distinct), key=merit, reverse=True)

    @cached_property
    def best(self) -> Move | None:
        """This move has the best chance of those that have a point."""
        return next(filter(self.has_point, self._by_chance), None)

    def good_plans(self, styles: int = 1) -> Iterator[Line]:
        """Yield wins that begin with moves within the cut-off, the best first.

        One that takes up room before it needs to is left out, unless there is no other.
        """
        if self.best is None:
            return
        least, has_any = self.chance(self.best).value - CUT_OFF, False
        for move in self._by_chance[self._by_chance.index(self.best) :]:
            if self.chance(move).value < least:
                break
            for line in self._wins_that_need(move, styles):
                if _room(line.boards[1]) >= _room(self.board) or not can_wait(line, SOON):
                    has_any = True
                    yield line
        if not has_any:
            yield next(self._wins_that_need(self.best, STYLES))

    def cause(self, move: Move) -> Cause | None:
        """Return the plainest way in which a move breaks the plan of a clearly better one."""
        if move not in self._causes:
            self._causes[move] = self._find_cause(move)
            checkpoint()
        return self._causes[move]

    def mistake(self, move: Move) -> Mistake | None:
        """Return what is wrong with a move. One that may win must have a cause."""
        cause, is_losing = self.cause(move), self.verdicts[move] == Verdict.UNSOLVABLE
        line = cause.line if cause else next(self.good_plans(), None) if is_losing else None
        if line is None:
            return None
        chances = self.chance(move).value, self.chance(line.moves[0]).value
        return Mistake(move, line, cause, None if is_losing else chances)

    def grade(self, move: Move) -> Grade:
        if self.verdicts[move] == Verdict.UNSOLVABLE:
            return "losing"
        if not self._wins(move):
            return "unknown"
        if self._is_risky(move):
            return "risky"
        key = canonical_key(after_move(self.board, move))
        if self.best is None or key == canonical_key(self.board) or not self.chance(move).wins:
            return "fine"
        is_as_good = self.chance(move) == self.chance(self.best) and self.has_point(move)
        return "best" if is_as_good else "fine"

    def _wins(self, move: Move) -> bool:
        """A simulated win is a real one, even if the search for a verdict ran out."""
        return self.verdicts[move] == Verdict.SOLVED or bool(self.chance(move).wins)

    def _is_low(self, move: Move) -> bool:
        chance = self.chance(move).value
        return (
            chance < self.bar - LEAST_FALL
            and self.best is not None
            and chance < self.chance(self.best).value - CUT_OFF
        )

    def _is_risky(self, move: Move) -> bool:
        """A low move without a cause is fine, and so then is every move that is no worse."""
        chance = self.chance(move).value
        no_better = (m for m in self.distinct if self._wins(m) and self.chance(m).value <= chance)
        return self._is_low(move) and all(map(self.cause, [move, *no_better]))

    def _find_cause(self, move: Move) -> Cause | None:
        is_losing = self.verdicts[move] == Verdict.UNSOLVABLE
        least = 0 if is_losing else self.chance(move).value + LEAST_GAIN
        found: list[tuple[float, Cause]] = []
        if self.best is None:
            return None
        plans = islice(self.good_plans(), MOST_PLANS)
        other_styles = takewhile(lambda _: not found, islice(self.good_plans(STYLES), MOST_PLANS))
        for line in chain(plans, other_styles):
            chance = self.chance(line.moves[0]).value
            if any(cost <= PLAIN_ENOUGH for cost, _ in found):
                break
            if chance < least:
                continue
            given_away = CHANCE_COST * (self.chance(self.best).value - chance)
            reach = REACH if is_losing else RISKY_REACH
            causes = filter(None, (broken_plan(move, line, reach), bad_park(move, line)))
            found += [(cost_of(cause) + given_away, cause) for cause in causes]
        return min(found, key=lambda pair: pair[0])[1] if found else None


def _room(board: Board) -> int:
    return board.free_cells + board.empty_columns


def risk_of(board: Board, move: Move, judge: Judge, player: PlayerName) -> Grader | None:
    """Return the position's grader if the move is risky. A few games clear most moves."""
    after = after_move(board, move)
    if chance_of(after, player, FIRST_RUNS).value == 1:
        return None
    chance = chance_of(after, player).value
    if chance >= 1 - CUT_OFF or chance >= chance_of(board, player).value - LEAST_FALL:
        return None
    if not any(
        all(chance_of(other, player, runs).value > chance + CUT_OFF for runs in (FIRST_RUNS, RUNS))
        for other in distinct_moves(board).values()
    ):
        return None
    grader = Grader(board, judge, player)
    return grader if grader.grade(move) == "risky" else None
