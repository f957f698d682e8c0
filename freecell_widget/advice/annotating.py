"""This module writes a review into a chapter of a study."""

from ..formats.studies.chapter import Chapter
from ..model.board import title
from ..model.line import Line
from ..model.tree import Node, add_line, path_to
from .candidates import first_plan
from .notes import Note
from .verdicts import Judge

MARKS = {"losing": "??", "risky": "?", "only": "!", "detour": "?!"}


def annotated(line: Line, summary: str, notes: list[Note], judge: Judge) -> Chapter:
    """Return the line with marks and reasons, and with better lines and best tries beside it."""
    root = Node(line.start)
    nodes = path_to(add_line(root, line))
    root.comment = summary
    for note in notes:
        before, node = nodes[note.index], nodes[note.index + 1]
        node.mark, node.highlight = MARKS[note.kind], note.shut_in
        node.comment = f"{node.comment} {note.text}".strip()
        for move in note.better:
            before.arrows = [
                *before.arrows,
                (before.board.piles[move.source][-move.count], move.target),
            ]
            if plan := first_plan(before.board, move, judge):
                add_line(before, plan[0])
                before.add_variation(move).comment = f"This is better. {plan[1]}"
        if note.kind == "detour" and (shorter := judge.solution(before.board, "short")):
            add_line(
                before, shorter
            ).comment = f"This wins in {before.move_count + shorter.move_count} moves."
        # A best try that went on from the game's last move would seem to be part of the game.
        rest = line.moves[note.index + 1 :]
        if note.best_try and note.best_try.moves[: len(rest)] != rest:
            end = add_line(node, note.best_try)
            if end not in nodes:
                end.comment = "This is the best try, and it does not win either."
    return Chapter(root, {"Title": f"Review of {title(line.start)}"})
