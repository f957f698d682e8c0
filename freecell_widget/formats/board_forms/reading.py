"""A reading is one way to understand a board's text. `formats/boards.py` chooses among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from ...model.board import Board
from ...model.cards import SUITS, Card
from ...model.errors import InvalidBoardError
from ...model.rules import CELL_NAMES, EIGHT_OFF, FREECELL, SEAHAVEN, Rules

Columns = list[list[Card]]
Places = list[Card | None]

FORMS = (
    "The forms read are a column a line, rows as on screen, a deck on one line, and what Freecell "
    "Solver, Patsolve, Solvitaire and KPat write."
)
LAYOUTS = {
    "columns": "a column a line",
    "rows": "rows, as on screen",
    "screen": "a whole screen, with the cells and foundations on top",
    "patsolve": "a column a line, with the cells on the last line",
    "deck": "a deck, dealt from left to right",
}


@dataclass(frozen=True)
class Reading:
    """A reading says where the cards are.

    Attributes:
        layout: a key of LAYOUTS, or the name of a form that leaves no choice.
        home: the cards on the foundations, which are either all of a suit or only its top card.
        assumes: whether it supplies something that the text does not show, such as a last column.
        is_guess: whether the short rows might belong to other columns. Such a reading never wins.
    """

    layout: str
    columns: Columns
    cells: Places
    home: Sequence[Card] = ()
    assumes: bool = False
    is_guess: bool = False

    @property
    def is_fresh(self) -> bool:
        """This is True if all the cards lie in columns, as if just dealt more than one row deep."""
        is_dealt = has_dealt_shape(self.columns) and len(self.columns[0]) > 1
        return is_dealt and not (self.home or any(self.cells))

    def board(self, rules: Rules | None) -> Board:
        """Return the board, or raise InvalidBoardError if the cards do not make one."""
        foundations = foundations_of(self.home)
        rules = rules or _guess_rules(self.columns, self.cells, foundations)
        return Board(self.columns, cells=self.cells, foundations=foundations, rules=rules)


def foundations_of(home: Iterable[Card]) -> list[int]:
    """Return the rank at home in each suit."""
    cards = sorted(home)
    ranks = [[card.rank for card in cards if card.suit == suit] for suit in SUITS]
    for suit, listed in zip(SUITS, ranks, strict=True):
        if len(listed) > 1 and listed != list(range(1, len(listed) + 1)):
            raise InvalidBoardError(
                f"The foundation of {suit} is given twice: give its top card, or all of its cards."
            )
    return [max(listed, default=0) for listed in ranks]


def padded(columns: Columns, count: int) -> Columns:
    return columns + [[] for _ in range(count - len(columns))]


def has_dealt_shape(columns: Sequence[Sequence[Card]]) -> bool:
    """Return whether the lengths are those of cards dealt from left to right."""
    sizes = list(map(len, columns))
    return bool(sizes) and sizes == sorted(sizes, reverse=True) and sizes[0] - sizes[-1] <= 1


def into_cells(cards: list[Card], rules: Rules | None, columns: Columns) -> Places:
    """Place cards whose cells the text does not name: where a deal puts them, if it could have."""
    is_seahaven = list(map(len, columns)) == [5] * SEAHAVEN.columns
    names = (rules or (SEAHAVEN if is_seahaven else FREECELL)).dealt_cells
    if not cards or len(names) != len(cards):
        return [*cards]
    dealt = dict(zip(names, cards, strict=True))
    return [dealt.get(name) for name in CELL_NAMES[: CELL_NAMES.index(max(names)) + 1]]


def dealt_depths(rules: Rules) -> list[int]:
    """Return how many cards a deal puts in each column."""
    dealt = 4 * rules.ranks - len(rules.dealt_cells)
    return [len(range(column, dealt, rules.columns)) for column in range(rules.columns)]


def is_reachable(board: Board, rules: Rules) -> bool:
    """Return whether nothing but a run lies beyond any column's dealt depth, as play requires."""
    return all(
        rules.builds(card, under)
        for column, depth in zip(board.columns, dealt_depths(rules), strict=True)
        for under, card in pairwise(column[max(depth - 1, 0) :])
    )


def could_be_reachable(board: Board, rules: Rules) -> bool:
    """Return whether the same might be true if the short rows belonged to other columns."""
    depths = dealt_depths(rules)
    rows = [[column[at] for column in board.columns if at < len(column)] for at in range(52)]
    return all(
        sum(not any(rules.builds(card, under) for under in above) for card in row)
        <= sum(depth > at for depth in depths)
        for at, (above, row) in enumerate(pairwise(rows), 1)
    )


def _guess_rules(columns: Columns, cells: Places, foundations: list[int]) -> Rules:
    if not 4 <= len(columns) <= 10:
        raise InvalidBoardError(
            f"A board has 4 to 10 columns, and this has {len(columns)}. {FORMS}"
        )
    sizes, held = set(map(len, columns)), sum(card is not None for card in cells)
    if (len(columns), sizes, held) == (10, {5}, 2) and not any(cells[4:]):
        return SEAHAVEN
    if (len(columns), sizes, held) == (8, {6}, 4) and 4 < len(cells) <= 8:
        return EIGHT_OFF
    cards = [card for card in chain(cells, *columns) if card]
    ranks = max(1, *foundations, *(card.rank for card in cards))
    # Only a whole short deck is one: otherwise cards are missing from a full deck.
    ranks = ranks if len(set(cards)) + sum(foundations) >= 4 * ranks - 1 else 13
    return Rules(columns=len(columns), cells=min(max(len(cells), 4), 10), ranks=ranks)
