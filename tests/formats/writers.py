"""These functions write a board as people and other programs do."""

import json
from functools import partial
from itertools import product, zip_longest

from freecell_widget.formats.board_forms.structured import as_json

SEPARATORS = [" ", "  ", ",", ", ", ";", "\t", " | "]
GAPS = ["-", "--", "..", "__", "xx", "  "]


def headings(board):
    return str(board).splitlines()[:2]


def join(places, between, gap, pads=True):
    """Write one line. Unless it `pads`, the line ends with its last card."""
    places = list(places)
    while not pads and places and places[-1] is None:
        places.pop()
    gap = "" if gap.isspace() and between.strip(" ") else gap
    return between.join(str(card or gap) for card in places)


def in_rows(board, between, gap, pads, prefix=""):
    grid = zip_longest(*board.columns)
    return [*headings(board), *(prefix + join(row, between, gap, pads) for row in grid)]


def as_screen(board, between, gap, pads):
    home = [f"{'A23456789TJQK'[rank - 1]}{suit}" if rank else None for suit, rank in _home(board)]
    top = join([*board.cells, *home], between, gap, pads)
    return [top, "", *in_rows(board, between, gap, pads)[2:]]


def in_columns(board, between, empty, label=""):
    lines = [between.join(map(str, column)) or empty for column in board.columns]
    return [*headings(board), *(label.format(n) + line for n, line in enumerate(lines, 1))]


def in_piles(board, between):
    home = [f"{'A23456789TJQK'[rank - 1]}{suit}" if rank else "" for suit, rank in _home(board)]
    kinds = {"F": home, "O": [card or "" for card in board.cells]}
    piles = [f"{kind}{n}: {c}" for kind, cards in kinds.items() for n, c in enumerate(cards, 1)]
    return piles + in_columns(board, between, "", "C{}: ")[2:]


def _home(board):
    return zip("CDHS", board.foundations, strict=True)


def _writers(write, **choices):
    """Return a writer for each mix of the choices."""
    mixes = [dict(zip(choices, mix, strict=True)) for mix in product(*choices.values())]
    return [partial(write, **mix) for mix in mixes]


_GRID = {"between": SEPARATORS, "gap": GAPS, "pads": [True, False]}
WRITERS = {
    "rows": _writers(in_rows, **_GRID),
    "rows behind colons": _writers(in_rows, **_GRID, prefix=[": "]),
    "screen": _writers(as_screen, **_GRID),
    "bare columns": _writers(in_columns, between=SEPARATORS, empty=["", "-"]),
    "labelled columns": _writers(
        in_columns, between=SEPARATORS, empty=["", "-"], label=[": ", "{}. ", "Column {}: "]
    ),
    "piles": _writers(in_piles, between=SEPARATORS),
    "json": [lambda board: [json.dumps(as_json(board))]],
}
