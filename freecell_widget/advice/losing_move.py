"""This module finds where a game was lost, for hints, reviews and puzzles alike."""

from collections.abc import Callable, Sequence

from ..model.board import Board
from ..solver.result import Verdict


def verdicts_along(boards: Sequence[Board], judge: Callable[[Board], Verdict]) -> list[Verdict]:
    """Return a verdict for each of the positions that a game went through.

    Whatever comes before a winnable position is winnable, and whatever follows a lost one is lost,
    so the search bisects. It starts near the end, where proofs are cheap.
    """
    verdicts = [Verdict.UNKNOWN] * len(boards)
    undecided, reach = list(range(len(boards))), 1
    while undecided:
        middle = max(len(undecided) - reach, len(undecided) // 2)
        at = undecided.pop(middle)
        verdict = judge(boards[at])
        if verdict == Verdict.SOLVED:
            verdicts[: at + 1] = [verdict] * (at + 1)
            del undecided[:middle]
        elif verdict == Verdict.UNSOLVABLE:
            verdicts[at:] = [verdict] * (len(boards) - at)
            del undecided[middle:]
        reach *= 2
    return verdicts


def losing_move(verdicts: Sequence[Verdict]) -> int | None:
    """Return the index of the move from a winnable position to a lost one, if that is proved."""
    winnable = verdicts.count(Verdict.SOLVED)
    is_proved = 0 < winnable < len(verdicts) and verdicts[winnable] == Verdict.UNSOLVABLE
    return winnable - 1 if is_proved else None
