"""A note is a review's remark on one move. This module writes those on bad moves."""

from dataclasses import dataclass
from typing import Literal

from ..model.board import Board
from ..model.cards import Card
from ..model.line import Line
from ..model.move import Move
from ..solver.chance import Chance
from ..solver.result import Verdict
from .mistakes import consequence, lesson_for, visible_fault
from .move_grades import Graded, good_moves, grade_moves
from .plans import stages_of
from .tips import TITLES
from .verdicts import Judge, distinct_moves
from .wording import clause

MOST_ARROWS = 3


@dataclass(frozen=True, kw_only=True)
class Note:
    """A note is a remark on `line.moves[index]`.

    Attributes:
        cost: for a detour, its extra moves.
        better: up to three better moves, the best first.
        shut_in: the cards that can never be uncovered after a losing move.
        best_try: the first moves of the line that gets furthest after a losing move.
    """

    index: int
    kind: Literal["losing", "only", "detour", "risky"]
    text: str
    cost: int | None = None
    lesson: str | None = None
    better: tuple[Move, ...] = ()
    shut_in: tuple[Card, ...] = ()
    best_try: Line | None = None


def losing_note(line: Line, at: int, judge: Judge) -> Note:
    from ..solver.natural import best_try  # NumPy loads here.

    board, move, after = line.boards[at], line.moves[at], line.boards[at + 1]
    graded = grade_moves(board, judge)
    good = good_moves(board, graded, move)
    proved = [other for other in good if graded[other].verdict == Verdict.SOLVED]
    better = _clearly_good(proved, graded)
    obstacle, lesson = judge.obstacle(after), lesson_for(board, move, good)
    parts = [
        "This loses.",
        visible_fault(board, move, good),
        consequence(obstacle) if obstacle else "",
    ]
    if better:
        parts.append(f"To keep the win, {_advice(board, better[0], judge)}.")
    if lesson:
        parts.append(f"See the lesson “{TITLES[lesson]}”.")
    attempt = best_try(after)
    return Note(
        index=at,
        kind="losing",
        text=" ".join(filter(None, parts)),
        lesson=lesson,
        better=better,
        shut_in=obstacle.cards if obstacle else (),
        best_try=attempt if attempt.moves else None,
    )


def risky_note(line: Line, at: int, before: Chance, after: Chance, judge: Judge) -> Note | None:
    """Return the note on a fall in the chance, unless no move was clearly better."""
    board, move = line.boards[at], line.moves[at]
    graded = grade_moves(board, judge)
    good = good_moves(board, graded, move)
    better = _clearly_good([m for m in good if after.is_clearly_below(graded[m].chance)], graded)
    if not better:
        return None
    chance = graded[better[0]].chance.value
    parts = [
        f"This can still be won, but a simulated player's chance falls from {before.value:.0%} "
        f"to {after.value:.0%}.",
        visible_fault(board, move, good),
        _narrowing(line.boards[at + 1], board.play(better[0]), judge),
        f"The chance is {chance:.0%} if you {_advice(board, better[0], judge)}.",
    ]
    return Note(index=at, kind="risky", text=" ".join(filter(None, parts)), better=better)


def _narrowing(after: Board, after_best: Board, judge: Judge) -> str:
    """Say how many replies are proved to lose, if they are many, and few after the best move."""
    ours, theirs = ([judge(b) for b in distinct_moves(one).values()] for one in (after, after_best))
    lost = ours.count(Verdict.UNSOLVABLE)
    if 3 * lost < len(ours) or lost < 2 or 3 * theirs.count(Verdict.SOLVED) <= 2 * len(theirs):
        return ""
    return f"After it, {lost} of the {len(ours)} possible moves lose."


def _clearly_good(moves: list[Move], graded: dict[Move, Graded]) -> tuple[Move, ...]:
    return tuple(m for m in moves if m == moves[0] or graded[m].grade != "risky")[:MOST_ARROWS]


def _advice(board: Board, move: Move, judge: Judge) -> str:
    """Return a move, and the aim with which a natural line goes on from it."""
    rest = judge.solution(board.play(move), "natural")
    if rest is None:
        return clause(board, move)
    first = stages_of(Line(board, [move, *rest.moves]))[0]
    if first.aim.kind in ("place", "win"):
        return clause(board, move)
    return f"{clause(board, move)}, with the plan to {first.aim.clause(board)}"
