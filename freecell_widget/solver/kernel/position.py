"""A position is a few sets of cards, and a set of cards is the bits of an integer.

Bit 4 * (rank - 1) + suit is a card, with the suits in the order ♣ ♦ ♥ ♠. So a rank is four bits,
low bits are low ranks, and a shift by four moves every card of a set up or down one rank.

Cards are only ever added to a column in sequence. So a column is always some of the start
position, which is *buried*, and one *run* on top of it. One word holds both. Bits 0 to 51 are the
run as a set, and bits 56 to 61 are the number of the buried part, which is its top card plus one.
Tables in the GAME record give the rest of a buried part from that number.

For example, take the column 9♦ 2♣ 8♠ 7♥, with the 7♥ exposed:

    the buried part is 9♦ 2♣    the 2♣ is card 4, so the number of the part is 5
    the run is 8♠ 7♥            these are cards 31 and 26
    the word is                 5 << 56 | 1 << 31 | 1 << 26

The exposed card is the lowest bit, `word & -word`, because a run descends. When the run has gone,
`game.reveal[5]` is the next word: the run 2♣ on the buried part 9♦, which is 34 << 56 | 1 << 4.
An empty column is zero. A position is *settled* when no safe card can go home.
"""

from .jit import count, inline, lowest, mix, widen
from .memory import END_OF_PILE, HEADER, Array, Record

RANK = 4  # A shift by this many bits changes the rank by one.
CARDS = (1 << 52) - 1
ACES, UP_TO_TWOS, UP_TO_THREES = 0xF, 0xFF, 0xFFF
CLUBS = CARDS // ACES  # Shifted left by a suit, this is every card of that suit.
RED, BLACK = 0b0110, 0b1001  # A club times one of these is both cards of that rank and colour.
SUIT_MASK = 3  # The low two bits of a card's number are its suit.
BURIED = 56  # This is the shift of the buried part's number, which is 0 if nothing is buried.
# These masks change no index. They tell Numba that it is not negative, which spares a test.
TABLE_MASK, COLUMN_MASK = 63, 15
HASH_SHIFT = 40  # The high bits of a hash are the well-mixed ones.
NO_CARD = -1 << 63  # This bit stands in for the lowest card of an empty set.


@inline
def load(game: Record, board: Array) -> None:
    """Fill `game` from bytes: columns, cells, ranks, by suit, kings only, cards dealt to cells,
    and then the piles.
    """
    start = game.start
    game.width, game.cell_count, game.by_suit = board[0], board[1], board[3]
    game.deck = (1 << RANK * widen(board[2])) - 1
    game.fillers = game.deck & ~(game.deck >> RANK) if board[4] else game.deck
    start.cells = start.tops = seen = 0
    at = HEADER
    for column in range(game.width):
        word = below = blocks = 0
        while board[at] != END_OF_PILE:
            card = widen(board[at])
            if word and not takes(game, word & -word) >> card & 1:
                # This card is out of sequence, so all that is beneath it is a buried part.
                buried = lowest(word) + 1
                game.cards[buried], game.reveal[buried], game.head[buried] = below, word, card
                game.outranks[buried] = CARDS & ~ACES << (lowest(below) & ~SUIT_MASK)
                game.blocks[buried] = CARDS & blocks
                word = buried << BURIED
            game.level[card] = count(below)
            word |= 1 << card
            below |= 1 << card
            blocks |= CLUBS << card << RANK  # These are the higher cards of its suit.
            at += 1
        start.columns[column] = word
        start.tops |= word & -word
        seen |= below
        at += 1
    while board[at] != END_OF_PILE:
        start.cells |= 1 << widen(board[at])
        at += 1
    start.home = game.deck & ~(seen | start.cells)


@inline
def buried_part(word: int) -> int:
    """Return the number of a column's buried part."""
    return word >> BURIED & TABLE_MASK


@inline
def first_card(cards: int) -> int:
    """Return the lowest card of a set as an index, or 63, which is no card, for an empty set."""
    return lowest(cards | NO_CARD) & TABLE_MASK


@inline
def takes(game: Record, cards: int) -> int:
    """Return the cards that may lie on one of `cards`."""
    return _matching_suits(game, cards >> RANK)


@inline
def hosts(game: Record, cards: int) -> int:
    """Return the cards on which one of `cards` may lie."""
    return _matching_suits(game, cards << RANK & CARDS)


@inline
def _matching_suits(game: Record, cards: int) -> int:
    """Return the cards of the same ranks whose suits may be their neighbours in a run."""
    if game.by_suit:
        return cards
    # Each colour is gathered on the clubs' bit of its rank, and spread to the other colour.
    black, red = (cards | cards >> 3) & CLUBS, (cards >> 1 | cards >> 2) & CLUBS
    return black * RED | red * BLACK


@inline
def needed(home: int) -> int:
    """Return the card that each foundation needs next."""
    return (home << RANK | ACES) & ~home & CARDS


@inline
def safe(game: Record, home: int) -> int:
    """Return the cards that can go home, when they are next, without losing or lengthening a win.

    In a column a card is of use only as a place for a card one rank lower. If columns build by
    suit, that card is home already. Otherwise a card of rank N is safe in two cases:

    1. Both opposite-colour cards of rank N - 1 are home, so nothing can be put on it.
    2. Both opposite-colour cards of rank N - 2 are home, and both same-colour cards of rank N - 3.
       Where a win puts an N - 1 on it, that card can go home instead. Where it then puts an N - 2
       on that card, the N - 2 can go home too. Nothing is left that could lie on the N - 2.

    Each such step home takes the place of a step of the win, so the win gets no longer. Ranks
    below the ace count as home.
    """
    if game.by_suit:
        return CARDS
    # These have the clubs' bit of each rank at which both cards of the colour are home.
    red, black = home >> 1 & home >> 2 & CLUBS, home & home >> 3 & CLUBS
    opposite = red * BLACK | black * RED
    same = (red * RED | black * BLACK) & CARDS >> 3 * RANK
    second_case = (opposite << 2 * RANK | UP_TO_TWOS) & (same << 3 * RANK | UP_TO_THREES)
    return opposite << RANK | second_case


@inline
def without(game: Record, word: int, cards: int) -> int:
    """Return the column after `cards` have left its run."""
    rest, revealed = word ^ cards, game.reveal[buried_part(word)]
    return rest if rest & CARDS else revealed


@inline
def put(position: Record, column: int, word: int) -> None:
    """Replace a column."""
    old = position.columns[column & COLUMN_MASK]
    position.tops ^= (old & -old) ^ (word & -word)
    position.columns[column & COLUMN_MASK] = word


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
    """Return the cards that can go home now."""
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
    """Return a hash that ignores the order of the columns. Proofs compare full keys instead."""
    total = position.cells
    for column in range(game.width):
        total ^= mix(mix(position.columns[column]))
    return mix(total)


@inline
def layout(game: Record, position: Record) -> int:
    """Return a hash of the buried parts alone, which positions that differ only in their runs
    share.
    """
    total = 0
    for column in range(game.width):
        total |= 1 << buried_part(position.columns[column])
    return mix(mix(total | 1))
