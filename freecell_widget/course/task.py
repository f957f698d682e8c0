"""A task is a position with something to achieve. Lessons and puzzles are both tasks."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, compress
from typing import Any, Literal, NamedTuple

from ..advice.losing_move import verdicts_along
from ..advice.mistakes import consequence, visible_fault
from ..advice.verdicts import QUICK_STATES, Judge, canonical_key, distinct_moves
from ..advice.wording import clause
from ..formats.task_file import SavedTask
from ..model.arguments import one_of, shown, whole_number
from ..model.board import Board
from ..model.cards import Card, card_list
from ..model.dealing import as_board
from ..model.english import counted
from ..model.line import Line
from ..model.move import Move
from ..model.rules import HOME
from ..solver.result import Verdict
from ..solver.solve import solve

GOALS = ("keep", "empty", "home", "win")
MOST_MOVES = 4  # This limits the goals that are searched exhaustively.
MAX_POSITIONS = 6_000
MAX_STATES = 2_000_000
MAX_TEXT = 5_000


class Feedback(NamedTuple):
    """Feedback answers an attempt, and is true only if that was correct.

    "open" means that it is not over.
    """

    kind: Literal["correct", "wrong", "open", "unknown"]
    text: str

    def __bool__(self) -> bool:
        return self.kind == "correct"


class TooManyPositionsError(Exception):
    """The exhaustive search ran out."""


@dataclass(frozen=True, kw_only=True)
class Task(SavedTask):
    """A task is checked for a solution when it is made, and judges attempts at it."""

    solution: Line = field(init=False, compare=False)

    def __post_init__(self) -> None:
        one_of(self.goal, "goal", GOALS)
        for name in ("title", "text", "played"):
            value = getattr(self, name)
            if not isinstance(value, str) or len(value) > MAX_TEXT:
                raise ValueError(f"{name} must be text of at most {MAX_TEXT:,} characters.")
        if self.goal in ("empty", "home"):
            what = f'For the goal "{self.goal}", max_moves'
            object.__setattr__(self, "max_moves", whole_number(self.max_moves, what, 1, MOST_MOVES))
        elif self.max_moves is not None:
            raise ValueError('max_moves is only for the goals "empty" and "home".')
        if self.goal == "home" and not self.highlight:
            raise ValueError(
                'The goal "home" needs highlight=, the cards of which one must go home.'
            )
        if self.board.is_won or (self.goal != "keep" and self._is_met(self.board)):
            raise ValueError("The goal is met before any move is made.")
        Line(self.board, self.played)
        object.__setattr__(self, "solution", self._solve())

    @property
    def instruction(self) -> str:
        within = f" in {counted(self.max_moves or 0, 'move')}."
        cards = " or the ".join(card.label for card in self.highlight)
        return {
            "keep": "Find a move that keeps the win.",
            "empty": f"Empty {'another' if self.board.empty_columns else 'a'} column{within}",
            "home": f"Send the {cards} home{within}",
            "win": "Win the game.",
        }[self.goal]

    def check(self, attempt: Line, cancel: threading.Event | None = None) -> Feedback:
        """Judge moves made from the board. Whatever meets the goal is correct."""
        if canonical_key(attempt.end) == canonical_key(self.board) and not self.max_moves:
            return Feedback("open", "That changes nothing yet." if attempt.moves else "")
        if self.max_moves is not None:
            return self._check_count(attempt, self.max_moves - attempt.move_count)
        judge = Judge(MAX_STATES, cancel)
        verdict = judge(attempt.end)
        if verdict == Verdict.UNKNOWN:
            return Feedback("unknown", "It is not known whether that wins: the search ran out.")
        if verdict == Verdict.SOLVED and self.goal == "win":
            return Feedback("correct", "You won.") if attempt.end.is_won else Feedback("open", "")
        if verdict == Verdict.SOLVED:
            return Feedback("correct", "Right: the game can still be won from here.")
        at = verdicts_along(attempt.boards, judge).index(Verdict.UNSOLVABLE) - 1
        board, move = attempt.boards[at], attempt.moves[at]
        is_last = at + 1 == len(attempt.moves)
        blamed = "That loses." if is_last else f"It is lost after you {clause(board, move)}."
        quick = Judge(QUICK_STATES, cancel)
        good = [
            m
            for m, b in distinct_moves(board).items()
            if quick(b) != Verdict.UNSOLVABLE and m != move
        ]
        obstacle = judge.obstacle(attempt.boards[at + 1])
        follows = consequence(obstacle) if obstacle else "No line wins from there."
        parts = blamed, visible_fault(board, move, good), follows
        return Feedback("wrong", " ".join(filter(None, parts)))

    def _check_count(self, attempt: Line, left: int) -> Feedback:
        counts = accumulate((move.target != HOME for move in attempt.moves), initial=0)
        met = next(compress(counts, map(self._is_met, attempt.boards)), None)
        if met is not None and met <= (self.max_moves or 0):
            return Feedback("correct", f"Right, in {counted(met, 'move')}.")
        try:
            if left >= 0 and self._search(attempt.end, left) is not None:
                text = f"{counted(left, 'move')} left." if left else "Now send home what can go."
                return Feedback("open", text if attempt.moves else "")
        except TooManyPositionsError:
            return Feedback("unknown", "It is not known whether it can still be done.")
        end = attempt.end
        if left < 0:
            return Feedback(
                "wrong", f"That is {attempt.move_count} moves, and you have {self.max_moves}."
            )
        if self.goal == "empty":
            shortest = min(filter(None, map(len, end.columns)))
            why = f"the shortest column has {counted(shortest, 'card')}"
        else:
            card = min(self.highlight, key=end.depth)
            why = f"the {card.label} is under {counted(end.depth(card), 'card')}"
        room = f"{counted(left, 'move')} left and {counted(end.free_cells, 'free cell')}"
        return Feedback("wrong", f"Not that way: {why}, with {room}.")

    def _is_met(self, board: Board) -> bool:
        if self.goal == "empty":
            return board.empty_columns > self.board.empty_columns
        return any(map(board.is_home, self.highlight)) if self.goal == "home" else board.is_won

    def _solve(self) -> Line:
        if self.max_moves is None:
            result = solve(self.board, max_states=MAX_STATES, progress=False)
            if result.solution is None:
                raise ValueError(f"No solution was found for this task. {result.summary}")
            return result.solution
        try:
            # An answer that keeps the game alive makes the better demonstration.
            found = self._search(self.board, self.max_moves, Judge(QUICK_STATES))
            found = found or self._search(self.board, self.max_moves)
        except TooManyPositionsError:
            raise ValueError(
                "There are too many ways to play this to check it: allow fewer moves."
            ) from None
        if found is None:
            raise ValueError(
                f"This task has no solution. {self.instruction[:-1]}: every way was tried."
            )
        return Line(self.board, found)

    def _search(self, start: Board, most: int, judge: Judge | None = None) -> list[Move] | None:
        """Search breadth-first, with moves home being free.

        If a judge is given, the end must be winnable.
        """
        frontier: deque[Any] = deque([(start, 0, [])])
        fewest = {canonical_key(start): 0}
        for _ in range(MAX_POSITIONS):
            if not frontier:
                return None
            board, used, moves = frontier.popleft()
            for move, after in distinct_moves(board).items():
                cost = used + (move.target != HOME)
                if cost > most or fewest.get(canonical_key(after), most + 1) <= cost:
                    continue
                fewest[canonical_key(after)] = cost
                if self._is_met(after):
                    if judge is None or judge(after) == Verdict.SOLVED:
                        return [*moves, move]
                elif cost < most or any(after.is_next(p[-1]) for p in after.piles.values() if p):
                    add = frontier.append if cost > used else frontier.appendleft
                    add((after, cost, [*moves, move]))
        raise TooManyPositionsError


Cards = str | Card | Iterable[str | Card]


def own_task(
    board: Board | int, text: str, goal: str, max_moves: int | None, highlight: Cards, title: str
) -> Task:
    """Return the task that a teacher describes."""
    if not isinstance(highlight, Card | Iterable):
        raise ValueError(f'highlight must be cards, such as "AC 2C", not {shown(highlight)}.')
    cards = tuple(map(Card, card_list(highlight)))
    start = as_board(board)
    return Task(
        board=start, goal=goal, title=title, text=text, max_moves=max_moves, highlight=cards
    )
