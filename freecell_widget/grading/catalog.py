"""The catalog has the fewest cells of FreeCell deals 1 to 32,000, as `scripts/make_catalog.py`
proved them.

catalog.json has a digit for each deal, a hundred to a row. A "?" has its bounds under "undecided".
"""

import json
from functools import cache
from importlib.resources import files

from ..model.board import Board
from ..model.rules import FREECELL
from .levels import Bounds, Level

SIZE = 32_000


@cache
def entries() -> tuple[Bounds, ...]:
    """Return the bounds of every deal, deal 1 first."""
    data = json.loads(files(__package__).joinpath("catalog.json").read_text("utf-8"))
    exact = {str(cells): Bounds(cells, cells) for cells in range(10)}
    return tuple(
        exact.get(digit) or Bounds(*data["undecided"][str(number)])
        for number, digit in enumerate("".join(data["cells"]), 1)
    )


def look_up(board: Board) -> Bounds | None:
    """Return the board's bounds, if it is one of these deals."""
    if board.number is None or board.number > SIZE or board.rules != FREECELL:
        return None
    return entries()[board.number - 1]


@cache
def deals_of(level: Level) -> tuple[int, ...]:
    """Return the numbers of the deals that are proved to be of this level."""
    levels = {bounds: bounds.level(FREECELL.cells) for bounds in set(entries())}
    return tuple(number for number, bounds in enumerate(entries(), 1) if levels[bounds] == level)
