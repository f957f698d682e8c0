"""This module finds where a game was lost, for hints, reviews and puzzles alike."""

from collections.abc import Callable, Sequence

from ..model.board import Board
from ..model.tree import Node, path_to, walk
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


def losing_nodes(end: Node, judge: Callable[[Board], Verdict]) -> list[Node]:
    """Return each node of a tree whose move is proved to lose, those on the way to `end` first."""
    leaves = [node for node in walk(path_to(end)[0]) if not node.variations]
    found: dict[Node, None] = {}
    for leaf in [end, *reversed(leaves)]:
        nodes = path_to(leaf)
        if not found.keys().isdisjoint(nodes):
            continue
        at = losing_move(verdicts_along([node.board for node in nodes], judge))
        if at is not None:
            found[nodes[at + 1]] = None
    return list(found)
