"""An answer says whether a position can still be won, to somebody who plays it in another app."""

from __future__ import annotations

import random
import threading
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..model.board import Board
from ..model.dealing import deal
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.setup import Setup
from ..screenshots import microsoft_number
from ..solver.obstacle import Obstacle
from ..solver.result import Result, Verdict
from ..solver.solve import solve
from .autoplay import line_for_any_app
from .grader import Grader
from .losing_move import verdicts_along
from .mistakes import Mistake
from .routes import route, stray_card
from .verdicts import Judge

SECONDS = 30  # The verdict may take this long, and so may all that is proved after it.
GUESSES = 20


class WayBack(NamedTuple):
    """This is what an earlier position of the same game shows about a lost one.

    Attributes:
        verdict: that of the earlier position.
        route: moves that lead from there to the lost position, if any were found. They need not be
            the player's own.
        at: the last of the route's boards that is proved winnable.
        mistake: the route's move from that board, if it is proved to lose.
    """

    earlier: Board
    verdict: Verdict
    route: Line | None = None
    at: int = 0
    mistake: Mistake | None = None

    @property
    def board(self) -> Board | None:
        """This is the latest position that is known to be winnable."""
        if self.verdict != Verdict.SOLVED:
            return None
        return self.route.boards[self.at] if self.route and self.at else self.earlier


@dataclass(frozen=True)
class Answer:
    """`board` has a number if it is a fresh deal of Microsoft's.

    Attributes:
        setup: the position as it was given, with the cards that are doubted or guessed.
        plan: a win, or None.
        guesses: the verdicts on this and other layouts of the guessed cards.
    """

    setup: Setup
    board: Board
    verdict: Verdict
    plan: Line | None
    obstacle: Obstacle | None
    guesses: Counter[Verdict]
    way_back: WayBack | None = None


def answer(
    setup: Setup, known: Iterable[Board] = (), cancel: threading.Event | None = None
) -> Answer:
    """Answer for a whole position. If it is lost, look for a way back to one of those `known`."""
    board = numbered(setup.as_drawn())
    result = solve(board, goal="natural", seconds=SECONDS, cancel=cancel, progress=False)
    return answer_of(setup, result, known, cancel)


def answer_of(
    setup: Setup, result: Result, known: Iterable[Board] = (), cancel: threading.Event | None = None
) -> Answer:
    """Answer from a search. Only a natural line is fitted to other apps."""
    board, plan, judge = result.board, result.solution, Judge(cancel=cancel)
    if plan and result.goal == "natural":
        plan = line_for_any_app(plan, judge)
    obstacle, back = None, None
    if result.verdict == Verdict.UNSOLVABLE:
        obstacle = Judge(None, cancel, seconds=SECONDS).obstacle(board)
        candidates = (other for other in known if not why_not_earlier(other, board))
        backs = (way_back(other, board, cancel) for other in candidates)
        back = next((found for found in backs if found.route), None)
    guesses = Counter([result.verdict])
    if len(setup.guessed) > 1:
        rng, quick = random.Random(0), judge.quick()
        guesses.update(quick(setup.reshuffled(rng).as_drawn()) for _ in range(GUESSES - 1))
    return Answer(setup, board, result.verdict, plan, obstacle, guesses, back)


def numbered(board: Board) -> Board:
    """Return the board, with its number if it is a fresh deal of Microsoft's."""
    number = microsoft_number(board) if board.number is None else None
    return board if number is None else deal(number, rules=board.rules)


def why_not_earlier(earlier: Board, later: Board) -> str | None:
    """Return why play cannot have led from one position to another, if that is plain to see."""
    if earlier.rules != later.rules:
        return f"That is a position of {earlier.rules.name}, and this one of {later.rules.name}."
    if earlier == later:
        return "That is the same position."
    if (card := stray_card(earlier, later)) is None:
        return None
    start = "that position" if earlier.number is None else f"deal {earlier.number}"
    return (
        f"This game did not come from {start}: no play from there puts the {card.label} where it "
        "is now."
    )


def way_back(earlier: Board, lost: Board, cancel: threading.Event | None = None) -> WayBack:
    """Find the latest winnable position on a way from an earlier position to a lost one."""
    if reason := why_not_earlier(earlier, lost):
        raise FreeCellError(reason)
    earlier = numbered(earlier)
    verdict = Judge(None, cancel, seconds=SECONDS)(earlier)
    line = route(earlier, lost, cancel) if verdict == Verdict.SOLVED else None
    if line is None:
        return WayBack(earlier, verdict)
    judge = Judge(cancel=cancel, seconds=SECONDS)
    verdicts = verdicts_along(line.boards, judge)
    at, mistake = max(verdicts.count(Verdict.SOLVED) - 1, 0), None
    if verdicts[at : at + 2] == [Verdict.SOLVED, Verdict.UNSOLVABLE]:
        mistake = Grader(line.boards[at], judge.quick(), "club").mistake(line.moves[at])
    return WayBack(earlier, verdict, line, at, mistake)
