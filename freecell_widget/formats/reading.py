"""Boards and lines in the text forms that this package writes."""

import re
from itertools import chain

from ..model.board import Board
from ..model.cards import RANKS, SUITS, Card
from ..model.errors import InvalidBoardError, InvalidMoveError, shown
from ..model.line import Line
from ..model.rules import Rules

MAX_BOARD_CHARACTERS = 100_000
MAX_LINE_CHARACTERS = 200_000
_FOUNDATION = re.compile(f"([{SUITS}])-(10|[0{RANKS}])")


def read_board(text: str, rules: Rules | None = None) -> Board:
    """Read a board in Freecell Solver's form, which `str(board)` writes.

    The text does not say how columns build. Without `rules` it is FreeCell, with as many columns
    and ranks as the text has, and four cells unless it lists more.

    >>> from freecell_widget import deal
    >>> read_board(str(deal(617))) == deal(617)
    True
    """
    headers: dict[str, list[str]] = {}
    columns: list[list[Card]] = []
    cells: list[Card | None] = []
    foundations = [0, 0, 0, 0]
    for number, line in enumerate(_lines(text, MAX_BOARD_CHARACTERS, InvalidBoardError), 1):
        label, _, rest = line.rpartition(":")
        label, words = label.strip().lower(), rest.upper().split()
        try:
            if label in headers:
                raise InvalidBoardError(f"{shown(label)} is given twice.")
            if label in ("foundations", "founds"):
                headers["foundations"] = headers["founds"] = words
                foundations = _foundations(words)
            elif label in ("freecells", "fc"):
                headers["freecells"] = headers["fc"] = words
                cells = [None if word == "-" else Card(word) for word in words]
            elif label:
                raise InvalidBoardError(
                    f'{shown(label)} is not a heading: expected "Foundations:", "Freecells:" '
                    "or the cards of a column."
                )
            elif line.strip():
                columns.append([Card(word) for word in words])
        except InvalidBoardError as error:
            raise InvalidBoardError(f"Line {number}: {error}") from None
    if rules is None:
        if not 4 <= len(columns) <= 10:
            raise InvalidBoardError(
                f"A board has 4 to 10 columns, one on each line, but this has {len(columns)}."
            )
        ranks = [card.rank for card in chain(cells, *columns) if card] + foundations
        rules = Rules(columns=len(columns), cells=min(max(len(cells), 4), 10), ranks=max(*ranks, 1))
    return Board(columns, cells=cells, foundations=foundations, rules=rules)


def read_line(text: str, board: Board | int) -> Line:
    """Read moves in standard notation, every move home written, and play them from `board`.

    >>> read_line("6a 6b 6h", 1).move_count
    2
    """
    return Line(board, " ".join(_lines(text, MAX_LINE_CHARACTERS, InvalidMoveError)))


def _lines(text: object, limit: int, error: type[ValueError]) -> list[str]:
    if not isinstance(text, str):
        raise error(f"Expected text, not {shown(text)}.")
    if len(text) > limit:
        raise error(f"The text has {len(text):,} characters, and the limit is {limit:,}.")
    return [line.partition("#")[0] for line in text.removeprefix("\ufeff").splitlines()]


def _foundations(words: list[str]) -> list[int]:
    ranks: dict[str, int] = {}
    for word in words:
        match = _FOUNDATION.fullmatch(word)
        if match is None:
            raise InvalidBoardError(
                f'{shown(word)} is not a foundation: write the suit and its top rank, as in "H-4".'
            )
        if match[1] in ranks:
            raise InvalidBoardError(f"The foundation {match[1]} is given twice.")
        ranks[match[1]] = ("0" + RANKS).index(match[2].replace("10", "T"))
    return [ranks.get(suit, 0) for suit in SUITS]
