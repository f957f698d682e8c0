"""A written move has no meaning until there is a board to play it on."""

from collections.abc import Callable
from typing import NamedTuple

from ...model.board import Board
from ...model.errors import InvalidMoveError
from ...model.move import Move

MAX_MOVES = 10_000

Lines = list[tuple[int, str]]  # Each line comes with its number.


class Written(NamedTuple):
    """`meanings` gives the moves that the text may mean on a board, the likeliest first."""

    text: str
    meanings: Callable[[Board], list[Move]]


def check_count(count: int) -> None:
    if count > MAX_MOVES:
        raise InvalidMoveError(f"There are too many moves: the limit is {MAX_MOVES:,}.")
