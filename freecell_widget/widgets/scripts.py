"""A line as the browser steps through it. It has all that is needed, so no kernel is."""

from ..analysis.commentary import comment
from ..model.board import Board
from ..model.line import Line, notation
from ..model.move import Move
from . import frames
from .frames import Json


def script(line: Line) -> Json:
    """The start, and each move with its sentence and, for a run, its single steps."""
    moves = []
    for board, move, after in zip(line.boards, line.moves, line.boards[1:], strict=False):
        entry = _entry(board, move, after)
        if move.count > 1:
            steps = Line(board, move).expand()
            entry["parts"] = list(map(_entry, steps.boards, steps.moves, steps.boards[1:]))
        moves.append(entry)
    start = line.start
    return {
        "title": start.rules.name + ("" if start.number is None else f", deal {start.number}"),
        "piles": frames.piles(start),
        "moves": moves,
        "won": line.end.is_won,
        **_gauges(start),
    }


def prefix(line: Line, index: int, part: int) -> Line:
    """The first `index` moves, and `part` single steps of the next."""
    steps = Line(line.boards[index], line.moves[index : index + 1]).expand().moves
    if not 0 <= part < max(len(steps), 1):
        raise ValueError("The line has no such position.")
    return Line(line.start, line.moves[:index] + steps[:part])


def _entry(board: Board, move: Move, after: Board) -> Json:
    words = {"text": comment(board, move), "notation": notation(board, move)}
    return frames.step(board, move) | words | _gauges(after)


def _gauges(board: Board) -> Json:
    return {"home": sum(board.foundations), "room": board.free_cells + board.empty_columns}
