"""A line as the browser steps through it. It has all that is needed, so no kernel is."""

from ..advice.review import Review
from ..advice.wording import comment
from ..model.arguments import whole_number
from ..model.board import Board, title
from ..model.line import Line, turns
from ..model.move import Move
from ..model.notation import notation
from . import frames
from .frames import Json


def script(line: Line) -> Json:
    """The start, and each move with its sentence and, for a run, its single steps."""
    moves = []
    for board, move, after in turns(line):
        entry = _entry(board, move, after)
        if move.count > 1:
            entry["parts"] = [_entry(*turn) for turn in turns(Line(board, move).expand())]
        moves.append(entry)
    start = line.start
    return {
        "title": title(start),
        "piles": frames.piles(start),
        "moves": moves,
        "won": line.end.is_won,
        **_gauges(start),
    }


def review_script(review: Review) -> Json:
    """A game's script with the review's marks, and for each position its verdict and distance."""
    notes = {str(note.index): {"kind": note.kind, "text": note.text} for note in review.notes}
    outlook = {"verdicts": list(map(str, review.verdicts)), "toGo": list(review.to_go)}
    about = {"summary": review.summary, "notes": notes, "first": first_of_interest(review)}
    return script(review.line) | {"review": outlook | about}


def first_of_interest(review: Review) -> int:
    """Where a review opens: just before the losing move, or else before its first remark."""
    first = review.notes[0].index if review.notes else 0
    return first if review.losing_move is None else review.losing_move


def prefix(line: Line, index: object, part: object) -> Line:
    """The first `index` moves, and `part` single steps of the next, as a browser asks for them."""
    index, part = whole_number(index, "index", 0, len(line.moves)), whole_number(part, "part", 0)
    steps = Line(line.boards[index], line.moves[index : index + 1]).expand().moves
    if part >= max(len(steps), 1):
        raise ValueError("The line has no such position.")
    return Line(line.start, line.moves[:index] + steps[:part])


def _entry(board: Board, move: Move, after: Board) -> Json:
    words = {"text": comment(board, move), "notation": notation(board, move)}
    return frames.step(board, move) | words | _gauges(after)


def _gauges(board: Board) -> Json:
    return {"home": sum(board.foundations), "room": board.free_cells + board.empty_columns}
