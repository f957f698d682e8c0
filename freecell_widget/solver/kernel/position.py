"""Positions as bit sets. Bit 4 * (rank - 1) + suit is a card, so low bits are low ranks.

Cards are only ever added to a column in sequence. So a column is always some of the start
position, which is *buried*, and one *run* on top of it. One word holds both: the run as a set,
and above it the number of the buried part. An empty column is zero, and the exposed card is the
word's lowest bit.
"""

import numpy as np

from .jit import Array, Record, count, inline, lowest, mix, widen

MAX_COLUMNS = 10
CARDS = (1 << 52) - 1
BURIED = 56  # the shift of the buried part's number: its top card plus one, or 0 for nothing
ACES = 0xF
CLUBS = CARDS // 0xF
RED, BLACK = 0b0110, 0b1001
END = 63  # closes a pile in the bytes that describe a board

POSITION = np.dtype(
    [
        ("columns", np.int64, (MAX_COLUMNS,)),
        ("cells", np.int64),
        ("home", np.int64),
        ("tops", np.int64),  # the exposed cards of the columns
    ]
)

# What stays the same throughout a search. Tables marked "buried" are indexed by that number.
GAME = np.dtype(
    [
        ("start", POSITION),
        ("width", np.int64),
        ("cell_count", np.int64),
        ("deck", np.int64),
        ("by_suit", np.int64),
        ("fillers", np.int64),  # the cards that may fill an empty column
        ("cards", np.int64, (64,)),  # buried: its cards
        ("reveal", np.int64, (64,)),  # buried: the column once the run on it has gone
        ("head", np.int64, (64,)),  # buried: the card that lies on it
        ("outranks", np.int64, (64,)),  # buried: the cards that outrank one of it
        ("blocks", np.int64, (64,)),  # buried: the cards that outrank one of it in their suit
        ("level", np.int64, (64,)),  # card: how many lie beneath it at the start
        ("cost", np.int64, (64,)),  # buried: its part of the score
    ]
)


@inline
def load(game: Record, board: Array) -> None:
    """Fill `game` from bytes: columns, cells, ranks, by suit, kings only, then the piles."""
    start = game.start
    game.width, game.cell_count, game.by_suit = board[0], board[1], board[3]
    game.deck = (1 << 4 * widen(board[2])) - 1
    game.fillers = game.deck & ~(game.deck >> 4) if board[4] else game.deck
    start.cells = start.tops = seen = 0
    at = 5
    for column in range(game.width):
        word = below = blocks = 0
        while board[at] != END:
            card = widen(board[at])
            if word and not takes(game, word & -word) >> card & 1:
                buried = lowest(word) + 1
                game.cards[buried], game.reveal[buried], game.head[buried] = below, word, card
                game.outranks[buried] = CARDS & (-16 << (lowest(below) & ~3))
                game.blocks[buried] = CARDS & blocks
                word = buried << BURIED
            game.level[card] = count(below)
            word |= 1 << card
            below |= 1 << card
            blocks |= CLUBS << card << 4
            at += 1
        start.columns[column] = word
        start.tops |= word & -word
        seen |= below
        at += 1
    while board[at] != END:
        start.cells |= 1 << widen(board[at])
        at += 1
    start.home = game.deck & ~(seen | start.cells)


@inline
def buried_part(word: int) -> int:
    """The number of a column's buried part. The mask spares Numba a test for a negative index."""
    return word >> BURIED & 63


@inline
def takes(game: Record, cards: int) -> int:
    """The cards that may lie on one of `cards`."""
    return _fellows(game, cards >> 4)


@inline
def hosts(game: Record, cards: int) -> int:
    """The cards on which one of `cards` may lie."""
    return _fellows(game, cards << 4 & CARDS)


@inline
def _fellows(game: Record, cards: int) -> int:
    if game.by_suit:
        return cards
    return ((cards | cards >> 3) & CLUBS) * RED | ((cards >> 1 | cards >> 2) & CLUBS) * BLACK


@inline
def needed(home: int) -> int:
    """The card that each foundation needs next."""
    return (home << 4 | ACES) & ~home & CARDS


@inline
def safe(game: Record, home: int) -> int:
    """The cards that no win needs in the columns: whatever would lie on them can go home too."""
    if game.by_suit:
        return CARDS
    red, black = home >> 1 & home >> 2 & CLUBS, home & home >> 3 & CLUBS
    opposite, same = red * BLACK | black * RED, (red * RED | black * BLACK) & CARDS >> 12
    return opposite << 4 | (opposite << 8 | 0xFF) & (same << 12 | 0xFFF)


@inline
def without(game: Record, word: int, cards: int) -> int:
    """The column after `cards` have left its run."""
    rest, revealed = word ^ cards, game.reveal[buried_part(word)]
    return rest if rest & CARDS else revealed


@inline
def put(position: Record, column: int, word: int) -> None:
    """Replace a column."""
    old = position.columns[column & 15]
    position.tops ^= (old & -old) ^ (word & -word)
    position.columns[column & 15] = word


@inline
def send_home(game: Record, position: Record, cards: int) -> None:
    """Move exposed cards to the foundations."""
    position.home |= cards
    position.cells &= ~cards
    for column in range(game.width):
        word = position.columns[column]
        if word & cards:
            put(position, column, without(game, word, word & cards))


@inline
def playable(position: Record) -> int:
    """The cards that can go home now."""
    return needed(position.home) & (position.tops | position.cells)  # type: ignore[no-any-return]


@inline
def settle(game: Record, position: Record, wanted: int) -> None:
    """Send home all that is safe, and those of `wanted` that can go."""
    while True:
        ready = playable(position)
        if ready:
            ready &= wanted | safe(game, position.home)
        if not ready:
            return
        send_home(game, position, ready)


@inline
def fingerprint(game: Record, position: Record) -> int:
    """A hash that ignores the order of the columns. Proofs compare full keys instead."""
    total = position.cells
    for column in range(game.width):
        total ^= mix(mix(position.columns[column]))
    return mix(total)


@inline
def layout(game: Record, position: Record) -> int:
    """A hash of the buried parts alone, which positions that differ only in their runs share."""
    total = 0
    for column in range(game.width):
        total |= 1 << buried_part(position.columns[column])
    return mix(mix(total | 1))


@inline
def copy(position: Record, other: Record) -> None:
    """Make `position` equal to `other`."""
    for column in range(MAX_COLUMNS):
        position.columns[column] = other.columns[column]
    position.cells, position.home, position.tops = other.cells, other.home, other.tops
