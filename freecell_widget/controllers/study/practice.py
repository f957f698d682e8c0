"""In practice the reader guesses the moves of a study. Nothing is added to it."""

import threading
from itertools import takewhile

from ...advice.mistakes import consequence
from ...advice.move_kinds import is_safe_move
from ...advice.verdicts import Judge
from ...model.board import Board, canonical_key
from ...model.move import Move
from ...model.rules import HOME
from ...model.tree import Node, main_line
from ...solver.result import Verdict
from .analysis import MAX_STATES
from .frames import PracticeFrame

BAD_MARKS, GOOD_MARKS = ("?", "??", "?!"), ("!", "!!")


def answers(node: Node) -> list[Node]:
    """Return the first variation that is not marked as bad, and any other that is marked good."""
    sound = [child for child in node.variations if child.mark not in BAD_MARKS]
    return sound[:1] + [child for child in sound[1:] if child.mark in GOOD_MARKS]


def next_question(node: Node) -> Node:
    """Go past the moves that nobody need guess: safe ones home, the finish, and sheer mistakes."""
    while node.variations:
        rest = list(takewhile(lambda n: n.move and n.move.target == HOME, main_line(node)))
        if rest and rest[-1].board.is_won:
            return rest[-1]
        wanted = (answers(node) or node.variations)[0]
        if answers(node) and wanted.move and not is_safe_move(node.board, wanted.move):
            break
        node = wanted
    return node


def matching(node: Node, move: Move) -> Node | None:
    """Return the variation that a move is, whichever empty cell or column it uses."""
    key = canonical_key(node.board.play(move))
    alike = (
        child for child in (*answers(node), *node.variations) if canonical_key(child.board) == key
    )
    return next(alike, None)


def question(node: Node, praise: str = "") -> PracticeFrame:
    text = "Find the next move." if node.variations else "That is the end of the line."
    text = f"{praise} {text}".strip()
    return {"kind": "correct" if praise else "open", "text": text, "isOver": not node.variations}


def verdict_on(after: Board, remark: str, is_bad: bool, cancel: threading.Event) -> PracticeFrame:
    """Answer a guess that is not the study's move. `remark` is what the study says of it."""
    judge = Judge(MAX_STATES, cancel)
    verdict = judge(after)
    if verdict == Verdict.UNSOLVABLE:
        obstacle = None if remark else judge.obstacle(after)
        text = f"The game cannot be won after that. {consequence(obstacle) if obstacle else remark}"
    elif is_bad:
        text = f"The study marks that as a mistake. {remark}"
    elif verdict == Verdict.SOLVED:
        text = f"That keeps the win too, but the study goes another way. {remark}"
    else:
        text = f"The study goes another way. {remark}"
    is_wrong = is_bad or verdict == Verdict.UNSOLVABLE
    return {"kind": "wrong" if is_wrong else "other", "text": text.strip(), "isOver": False}
