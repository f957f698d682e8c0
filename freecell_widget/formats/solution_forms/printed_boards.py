"""Freecell Solver prints a board after each move, and often nothing else."""

import re
from functools import partial

from ...model.board import Board, after_move, canonical_key
from ...model.errors import IllegalMoveError, refused_as
from ...model.move import Move
from ...model.rules import Rules
from ..board_forms.structured import SOLVER_TOP_ROW
from ..boards import understand
from ..card_names import is_card
from .written import Lines, Written, check_count

_PART_OF_A_BOARD = re.compile(r"\s*(?::|freecells:|fc:|rules:|(?:--+ *)+$)", re.I)
# These are the other lines of its dbm solver.
_DBM_LINE = re.compile(
    r"Success!|END|(?:Column|Freecell) \d+ -> (?:Column|Freecell|Foundation) \d+"
)


def split_boards(lines: Lines) -> tuple[list[Lines], Lines]:
    """Return the lines of each board in a text, and the lines that are not blank or of a board."""
    boards: list[Lines] = []
    others: Lines = []
    is_in_board = is_screen = False
    for number, line in lines:
        is_labelled = line.lstrip().lower().startswith(("foundations:", "founds:"))
        if is_labelled or SOLVER_TOP_ROW.search(line):
            boards.append([])
            check_count(len(boards) - 1)
            is_in_board, is_screen = True, not is_labelled
        elif line and not _PART_OF_A_BOARD.match(line):
            is_in_board = is_in_board and is_screen and all(map(is_card, line.split()))
        if is_in_board:
            boards[-1].append((number, line))
        elif line and not _PART_OF_A_BOARD.match(line) and not _DBM_LINE.fullmatch(line.strip()):
            others.append((number, line))
    return boards, others


def check_start(first: Lines, start: Board) -> None:
    if canonical_key(_board(first, start.rules)) != canonical_key(start):
        raise IllegalMoveError(
            f"Line {first[0][0]}: this solution starts from another position than the one given."
        )


def moves_between(boards: list[Lines]) -> list[Written]:
    """Return a written move for each board after the first."""
    return [Written(f"line {lines[0][0]}", partial(_moves_to, lines)) for lines in boards[1:]]


def guided_by(written: list[Written], boards: list[Lines]) -> list[Written]:
    """Return the same moves, with the board after each to decide what it means."""

    def narrowed(move: Written, lines: Lines, board: Board) -> list[Move]:
        meanings = move.meanings(board)
        if len(meanings) == 1:
            return meanings
        return [meaning for meaning in _moves_to(lines, board) if meaning in meanings] or meanings

    pairs = zip(written, boards[1:], strict=True)
    return [Written(move.text, partial(narrowed, move, lines)) for move, lines in pairs]


def _moves_to(lines: Lines, board: Board) -> list[Move]:
    wanted = _board(lines, board.rules)
    outcomes = {move: after_move(board, move) for move in board.legal_moves()}
    # Some of its solvers sort the columns and the cells before they print them.
    found = [move for move, after in outcomes.items() if after == wanted] or [
        move for move, after in outcomes.items() if canonical_key(after) == canonical_key(wanted)
    ]
    if not found:
        raise IllegalMoveError("No legal move leads to this board from the one before.")
    return found[:1]


def _board(lines: Lines, rules: Rules) -> Board:
    with refused_as(IllegalMoveError, f"The board at line {lines[0][0]} is wrong. "):
        return understand("\n".join(line for _, line in lines), layout="columns", rules=rules).board
