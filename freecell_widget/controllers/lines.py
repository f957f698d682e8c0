"""This module describes a line, or the review of one, to a view that steps through it."""

from ..advice.review import Review
from ..advice.wording import comment
from ..model.arguments import whole_number
from ..model.board import Board, title
from ..model.line import Line, turns
from ..model.move import Move
from ..model.notation import notation
from .frames import Gauges, LineFrame, LineMove, ReviewFrame
from .positions import card_move, piles


def line_frame(line: Line, review: Review | None = None) -> LineFrame:
    """Return the start, and each move with its sentence and, for a run, its single steps."""
    moves = []
    for board, move, after in turns(line):
        entry = _line_move(board, move, after)
        if move.count > 1:
            entry["steps"] = [_line_move(*turn) for turn in turns(Line(board, move).expand())]
        moves.append(entry)
    return {
        **_gauges(line.start),
        "title": title(line.start),
        "piles": piles(line.start),
        "moves": moves,
        "won": line.end.is_won,
        "review": _review_frame(review) if review else None,
    }


def prefix(line: Line, index: int, step: int) -> Line:
    """Return the first `index` moves, and `step` single steps of the next."""
    index, step = whole_number(index, "index", 0, len(line.moves)), whole_number(step, "step", 0)
    steps = Line(line.boards[index], line.moves[index : index + 1]).expand().moves
    if step >= max(len(steps), 1):
        raise ValueError("The line has no such position.")
    return Line(line.start, line.moves[:index] + steps[:step])


def _review_frame(review: Review) -> ReviewFrame:
    # A review opens just before the losing move, or else before its first remark.
    first_note = review.notes[0].index if review.notes else 0
    return {
        "summary": review.summary,
        "notes": {str(note.index): {"kind": note.kind, "text": note.text} for note in review.notes},
        "verdicts": list(map(str, review.verdicts)),
        "toGo": list(review.to_go),
        "first": first_note if review.losing_move is None else review.losing_move,
    }


def _line_move(board: Board, move: Move, after: Board) -> LineMove:
    return {
        **card_move(board, move),
        **_gauges(after),
        "text": comment(board, move),
        "notation": notation(board, move),
        "steps": [],
    }


def _gauges(board: Board) -> Gauges:
    return {"home": sum(board.foundations), "room": board.free_cells + board.empty_columns}
