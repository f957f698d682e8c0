"""This module finds what kind of mistake each losing move of a game was."""

from ..model.tree import Node
from ..solver.result import Verdict
from .losing_move import losing_nodes
from .mistakes import named_fault
from .verdicts import Judge, distinct_moves

NO_VISIBLE_CAUSE = "No visible cause"


def kinds_of_mistake(end: Node, judge: Judge) -> list[str]:
    """Name the fault of each losing move in a tree. No move that keeps the win has that fault."""
    kinds = []
    for node in losing_nodes(end, judge):
        if node.parent and node.move:
            board = node.parent.board
            good = [m for m, b in distinct_moves(board).items() if judge(b) != Verdict.UNSOLVABLE]
            kinds.append(named_fault(board, node.move, good)[0] or NO_VISIBLE_CAUSE)
    return kinds
