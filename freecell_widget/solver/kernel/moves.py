"""This module makes the moves of the game, runs included, but not those to the foundations.

A move is one integer: the card, its source and its target, which are columns or CELL. Moves that
differ only in which empty cell or column they use are made once.
"""

from .jit import count, inline, lowest
from .memory import CARD_MASK, TO_CELL, TO_EMPTY, Array, Record
from .position import BURIED, CARDS, COLUMN_MASK, put, takes, without

CELL = 15  # As a source or a target, this stands for any cell.
SOURCE_SHIFT, TARGET_SHIFT = 8, 12


@inline
def encode(card: int, source: int, target: int) -> int:
    return card | source << SOURCE_SHIFT | target << TARGET_SHIFT


@inline
def source_of(move: int) -> int:
    return move >> SOURCE_SHIFT & COLUMN_MASK


@inline
def target_of(move: int) -> int:
    return move >> TARGET_SHIFT & COLUMN_MASK


@inline
def run_limit(game: Record, position: Record, to_empty: int) -> int:
    """Return how many cards can move as one."""
    spare = game.width - count(position.tops) - to_empty if game.fillers == game.deck else 0
    return (game.cell_count - count(position.cells) + 1) << spare  # type: ignore[no-any-return]


@inline
def column_of(game: Record, position: Record, card_bit: int) -> int:
    """Return the column whose run holds the card, or CELL."""
    found = CELL
    for column in range(game.width):
        found = column if position.columns[column] & card_bit else found
    return found


@inline
def list_moves(game: Record, position: Record, longest: int, moves: Array) -> int:
    """Write the moves of at most `longest` cards, and return how many there are."""
    movable, empty, made = position.cells, -1, 0
    has_cell = count(position.cells) < game.cell_count
    for column in range(game.width):
        word = position.columns[column]
        movable |= word & CARDS
        empty = column if word == 0 else empty
        # Every move is written, and counted only if it is legal, which spares a branch.
        moves[made] = encode(lowest(word), column, CELL)
        made += has_cell & (word != 0)
    limit = min(run_limit(game, position, 0), longest)
    for target in range(game.width):
        word = position.columns[target]
        cards = takes(game, word & -word) & movable
        while cards:
            bit = cards & -cards
            source = column_of(game, position, bit)
            moves[made] = encode(lowest(bit), source, target)
            made += source == CELL or count(position.columns[source] & (bit - 1)) < limit
            cards ^= bit
    if empty >= 0:
        limit = min(run_limit(game, position, 1), longest)
        cards = movable & game.fillers
        while cards:
            bit = cards & -cards
            source = column_of(game, position, bit)
            word = 0 if source == CELL else position.columns[source]
            whole_column = word >> BURIED == 0 and bit <= word < 2 * bit
            moves[made] = encode(lowest(bit), source, empty)
            made += count(word & (bit - 1)) < limit and not whole_column
            cards ^= bit
    return made


@inline
def make(game: Record, position: Record, move: int) -> None:
    """Play a move in place."""
    cards, source, target = 1 << (move & CARD_MASK), source_of(move), target_of(move)
    if source == CELL:
        position.cells ^= cards
    else:
        word = position.columns[source]
        cards = word & (2 * cards - 1)  # The lower cards of its run lie on it and go along.
        put(position, source, without(game, word, cards))
    if target == CELL:
        position.cells |= cards
    else:
        put(position, target, position.columns[target] | cards)


@inline
def destination(position: Record, move: int) -> int:
    """Return the card on which the move lands, or TO_CELL or TO_EMPTY."""
    target = target_of(move)
    if target == CELL:
        return TO_CELL
    return lowest(position.columns[target]) if position.columns[target] else TO_EMPTY
