"""This module describes a line to a view that steps through it."""

from typing import Literal

from ..advice.captions import captions
from ..advice.review import Review
from ..advice.wording import comment, happening
from ..model.arguments import whole_number
from ..model.board import Board, title
from ..model.errors import FreeCellError
from ..model.line import Line, turns
from ..model.move import Move
from ..model.notation import notation
from .frames import Gauges, LineFrame, LineMove
from .positions import card_move, piles

ShownGoal = Literal["natural", "short", "both"]


def line_frame(
    line: Line, review: Review | None = None, goal: ShownGoal | None = None
) -> LineFrame:
    """Return the start, the stages, and each move with its sentence and a run's single steps."""
    moves, (stages, texts) = [], captions(line, review)
    for (board, move, after), text in zip(turns(line), texts, strict=True):
        entry = _line_move(board, move, after, text)
        if move.count > 1:
            say = happening if review else comment
            steps = turns(Line(board, move).expand())
            entry["steps"] = [_line_move(*turn, say(*turn[:2])) for turn in steps]
        moves.append(entry)
    return {
        **_gauges(line.start),
        "title": title(line.start),
        "piles": piles(line.start),
        "moves": moves,
        "stages": [{"start": stage.start, "text": stage.text} for stage in stages],
        "goal": goal,
        "won": line.end.is_won,
        "review": None,
    }


def prefix(line: Line, index: int, step: int) -> Line:
    """Return the first `index` moves, and `step` single steps of the next."""
    index, step = whole_number(index, "index", 0, len(line.moves)), whole_number(step, "step", 0)
    steps = Line(line.boards[index], line.moves[index : index + 1]).expand().moves
    if step >= max(len(steps), 1):
        raise FreeCellError("The line has no such position.")
    return Line(line.start, line.moves[:index] + steps[:step])


def _line_move(board: Board, move: Move, after: Board, text: str) -> LineMove:
    return {
        **card_move(board, move),
        **_gauges(after),
        "text": text,
        "notation": notation(board, move),
        "steps": [],
    }


def _gauges(board: Board) -> Gauges:
    return {"home": sum(board.foundations), "room": board.free_cells + board.empty_columns}
