"""The candidates of a position are its best few moves, each with a line and its plan."""

from collections.abc import Hashable
from typing import NamedTuple

from ..model.board import Board, canonical_key
from ..model.english import capitalized
from ..model.line import Line, moves_home
from ..model.move import Move
from ..solver.result import Verdict
from .move_grades import grade_moves
from .move_kinds import is_safe_move
from .plans import stages_of
from .verdicts import Judge, distinct_moves

MOST_CANDIDATES = 3
LEAST_MOVES = 3  # A plan has stages until it has this many moves.


class Candidate(NamedTuple):
    """`line` begins a proved win, and `chance` is the simulated player's after its first move."""

    line: Line
    plan: str
    chance: float


def candidates(board: Board, judge: Judge) -> list[Candidate]:
    """Return the best winning moves.

    A safe move home comes first, and then the natural one unless it is risky, since small
    differences of chance are noise. The others follow by their chances.
    """
    graded, natural = grade_moves(board, judge), judge.solution(board, "natural")
    first = [move for move, _ in moves_home(board)][:1]
    first += [m for m in (natural.moves[:1] if natural else ()) if graded[m].grade != "risky"]
    others = [move for move in distinct_moves(board) if not is_safe_move(board, move)]
    others.sort(key=lambda move: graded[move].chance.merit, reverse=True)
    moves: dict[Hashable, Move] = {}
    for move in first + others:
        moves.setdefault(canonical_key(board.play(move)), move)
    found = []
    for move in moves.values():
        if graded[move].verdict == Verdict.SOLVED and (plan := first_plan(board, move, judge)):
            found.append(Candidate(*plan, graded[move].chance.value))
        if len(found) == MOST_CANDIDATES or judge.is_cancelled:
            break
    return found


def first_plan(board: Board, move: Move, judge: Judge) -> tuple[Line, str] | None:
    """Return the first stages of a natural win that begins with a move, and their aims."""
    rest = judge.solution(board.play(move), "natural")
    if rest is None:
        return None
    whole, aims = Line(board, [move, *rest.moves]), list[str]()
    for stage in stages_of(whole):
        aims.append(stage.aim.clause(whole.boards[stage.start]))
        line = Line(board, whole.moves[: stage.stop])
        if line.move_count >= LEAST_MOVES:
            break
    return line, capitalized(", then ".join(aims)) + "."
