"""A key holds a position exactly in 128 bits, whatever the order of its columns and cells.

Each card has two bits. It is where it started or home (00), on the first or the second of the two
cards that take it (01, 10), or loose (11): in a cell or at the bottom of a column. Beside those
stand the heights of the foundations, and for each loose card which of the two it is.

The position must be settled. Then no ace is in a run or a cell, so aces need no bits; and a king
lies on nothing, so it needs one. That makes 48 + 44 + 16 + 20 bits.
"""

from .jit import count, inline
from .memory import Record
from .position import BURIED, CARDS, CLUBS, RANK, takes

WHOLE_RANK = 0b1111  # A club times this is all four cards of its rank.
KINGS = WHOLE_RANK << 12 * RANK
FIRST_SUITS = CLUBS * 0b0011  # Clubs and diamonds are the first of each colour.
HEIGHTS_SHIFT, HEIGHT_MASK = 48, 15  # The low word ends in four bits for each foundation.
IN_CELL_SHIFT = 44  # The high word ends in a bit for each loose card.


@inline
def pack(game: Record, position: Record) -> tuple[int, int]:
    """Return the two words of the key."""
    first = second = clean = 0
    for column in range(game.width):
        word = position.columns[column]
        run = word & CARDS
        # A card lies on a club or a diamond if the run has one of those in the rank above it,
        # and on a heart or a spade likewise.
        first |= run & ((run >> 4 | run >> 5) & CLUBS) * WHOLE_RANK
        second |= run & ((run >> 6 | run >> 7) & CLUBS) * WHOLE_RANK
        clean |= run if word >> BURIED == 0 else 0
    loose = position.cells | clean & ~(first | second)
    in_cell, cells = 0, position.cells
    while cells:
        in_cell |= 1 << count(loose & (cells & -cells) - 1)
        cells &= cells - 1
    heights = 0
    for suit in range(4):
        heights |= count(position.home & CLUBS << suit) << 4 * suit
    low = (first | loose) >> RANK | heights << HEIGHTS_SHIFT
    return low, ((second | loose) & ~KINGS) >> RANK | in_cell << IN_CELL_SHIFT


@inline
def unpack(game: Record, low: int, high: int, position: Record) -> None:
    """Rebuild the position. Columns without a buried part may come out in another order."""
    first, second = low << RANK & CARDS, high << RANK & CARDS >> RANK
    loose = first & (second | KINGS)
    first, second = first ^ loose, second & ~loose
    home = cells = 0
    for suit in range(4):
        height = low >> HEIGHTS_SHIFT + 4 * suit & HEIGHT_MASK
        home |= CLUBS << suit & (1 << RANK * height) - 1
    rest, in_cell = loose, high >> IN_CELL_SHIFT
    while rest:
        cells |= rest & -rest if in_cell & 1 else 0
        rest, in_cell = rest & rest - 1, in_cell >> 1
    gone, bases, tops = home | first | second | loose, loose ^ cells, 0
    for column in range(game.width):
        buried = game.start.columns[column] >> BURIED
        # A part is still buried if the card that was dealt on it has not moved.
        while buried and gone >> game.head[buried] & 1:
            buried = game.reveal[buried] >> BURIED
        card = 1 << game.head[buried] if buried else bases & -bases
        bases &= ~card
        word = buried << BURIED
        while card:  # Follow the run from its highest card down.
            word |= card
            card = takes(game, card) & (first if card & FIRST_SUITS else second)
        position.columns[column] = word
        tops |= word & -word
    position.cells, position.home, position.tops = cells, home, tops
