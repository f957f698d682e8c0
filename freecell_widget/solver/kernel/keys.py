"""A position as 128 bits, exactly, whatever the order of its columns and cells.

Each card has two bits. It is where it started or home (00), on the first or the second of the two
cards that take it (01, 10), or loose (11): in a cell or at the bottom of a column. Beside those
stand the heights of the foundations, and for each loose card which of the two it is.

The position must be settled. Then no ace is in a run or a cell, so aces need no bits; and a king
lies on nothing, so it needs one. That makes 48 + 44 + 16 + 20 bits.
"""

from .jit import Record, count, inline
from .position import BURIED, CARDS, CLUBS, takes

KINGS = 15 << 48
FIRST_SUITS = CLUBS * 0b0011


@inline
def pack(game: Record, position: Record) -> tuple[int, int]:
    """The two words of the key."""
    first = second = clean = 0
    for column in range(game.width):
        word = position.columns[column]
        run = word & CARDS
        first |= run & ((run >> 4 | run >> 5) & CLUBS) * 15
        second |= run & ((run >> 6 | run >> 7) & CLUBS) * 15
        clean |= run if word >> BURIED == 0 else 0
    loose = position.cells | clean & ~(first | second)
    in_cell, cells = 0, position.cells
    while cells:
        in_cell |= 1 << count(loose & (cells & -cells) - 1)
        cells &= cells - 1
    heights = 0
    for suit in range(4):
        heights |= count(position.home & CLUBS << suit) << 4 * suit
    return (first | loose) >> 4 | heights << 48, ((second | loose) & ~KINGS) >> 4 | in_cell << 44


@inline
def unpack(game: Record, low: int, high: int, position: Record) -> None:
    """Rebuild the position. Columns without a buried part may come out in another order."""
    first, second = low << 4 & CARDS, high << 4 & CARDS >> 4
    loose = first & (second | KINGS)
    first, second = first ^ loose, second & ~loose
    home = cells = 0
    for suit in range(4):
        home |= CLUBS << suit & (1 << 4 * (low >> 48 + 4 * suit & 15)) - 1
    rest, in_cell = loose, high >> 44
    while rest:
        cells |= rest & -rest if in_cell & 1 else 0
        rest, in_cell = rest & rest - 1, in_cell >> 1
    gone, bases, tops = home | first | second | loose, loose ^ cells, 0
    for column in range(game.width):
        buried = game.start.columns[column] >> BURIED
        while buried and gone >> game.head[buried] & 1:
            buried = game.reveal[buried] >> BURIED
        card = 1 << game.head[buried] if buried else bases & -bases
        bases &= ~card
        word = buried << BURIED
        while card:
            word |= card
            card = takes(game, card) & (first if card & FIRST_SUITS else second)
        position.columns[column] = word
        tops |= word & -word
    position.cells, position.home, position.tops = cells, home, tops
