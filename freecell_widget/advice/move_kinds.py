"""These are the kinds of move that advice is about, read from the position."""

from ..model.board import Board
from ..model.move import Move
from ..model.rules import CELL_NAMES, HOME

LAST_CELL = "fills the last cell"
NO_WAY_OUT = "parks with no way out"
PARK = "parks with a way out"
KING = "king into the only empty column"
LAST_COLUMN = "fills the only empty column"
OVER_LOW = "long run over a low card"
EMPTIES = "empties a column"
HURRY = "unsafe card home"
SAFE = "safe card home"
UNPARK = "frees a cell"
OTHER = "other building"
LONG_RUN = 3


def move_kind(board: Board, move: Move) -> str:
    """Return the first of the kinds above that fits a legal move."""
    card, after = board.piles[move.source][-move.count], board.play(move)
    if move.target == HOME:
        return SAFE if board.is_safe(card) else HURRY
    if after.empty_columns > board.empty_columns:
        return EMPTIES
    if after.free_cells < board.free_cells:
        exposed = (column[-1] for column in after.columns if column)
        way_out = after.is_next(card) or any(board.rules.builds(card, top) for top in exposed)
        return LAST_CELL if after.free_cells == 0 else PARK if way_out else NO_WAY_OUT
    if after.empty_columns == 0 < board.empty_columns:
        return KING if card.rank == board.rules.ranks else LAST_COLUMN
    if move.target not in CELL_NAMES:
        run = after.run(move.target)
        beneath = after.piles[move.target][: -len(run)]
        if len(run) >= LONG_RUN and any(map(after.is_next, beneath)):
            return OVER_LOW
    return UNPARK if after.free_cells > board.free_cells else OTHER


def is_safe_move(board: Board, move: Move) -> bool:
    return move.target == HOME and board.is_safe(board.piles[move.source][-1])
