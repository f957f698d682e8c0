"""A lower bound on steps: the cards that must be lifted aside even with unlimited cells.

A *blocker* covers a lower card of its own suit, and must always be lifted. The other cards can
wait for each other in circles, and the fewest lifts that break them all are tabulated for the cards
that have not moved, by the heights of their columns. `estimate` adds up these two. `can_clear`
also takes in the cards that have moved, with a small search that the table prunes.
"""

import numpy as np

from .jit import Array, Record, count, entry, inline, lowest
from .position import CARDS, CLUBS, MAX_COLUMNS, buried_part

MAX_TRIES = 128
BOUND = np.dtype(
    [
        ("blockers", np.int64, (64,)),  # buried: how many it has
        ("height", np.int64, (64,)),  # buried: its tabulated cards, with the one on it
        ("stride", np.int64, (MAX_COLUMNS,)),  # what one card of a column adds to a table index
        ("piles", np.int64, (MAX_COLUMNS, 53)),  # the lowest n tabulated cards of a column
        ("above", np.int64, (64,)),  # card: those over it
        ("share", np.int64, (64,)),  # card: what it adds to the table index
        ("stack", np.int64, (4 * MAX_TRIES, 3)),
    ]
)


@entry
def tabulate(piles: Array, sizes: Array, heights: Array, lifts: Array) -> None:
    """For every choice of heights of `piles`, the fewest cards to lift so that the rest go home.

    `piles[column, height]` is the set of the lowest `height` cards of a column.
    """
    for index in range(1, len(lifts)):
        column = 0
        while heights[column] + 1 == sizes[column]:
            heights[column] = 0
            column += 1
        heights[column] += 1
        left = 0
        for column in range(len(sizes)):
            left |= piles[column, heights[column]]
        fewest, stride = 255, 1
        for column in range(len(sizes)):
            if heights[column]:
                top = piles[column, heights[column]] ^ piles[column, heights[column] - 1]
                waits = left & (top - 1) & CLUBS << (lowest(top) & 3) != 0
                fewest = min(fewest, lifts[index - stride] + waits)
            stride *= sizes[column]
        lifts[index] = fewest


@inline
def estimate(game: Record, bound: Record, lifts: Array, position: Record) -> int:
    """A lower bound on the steps still to make, but for those home."""
    blockers, index = look_up(game, bound, position)
    return blockers + lifts[index]  # type: ignore[no-any-return]


@inline
def look_up(game: Record, bound: Record, position: Record) -> tuple[int, int]:
    """The number of blockers, and the index in the table of lifts."""
    blockers = index = 0
    for column in range(game.width):
        word = position.columns[column]
        buried = buried_part(word)
        blockers += bound.blockers[buried] + count(word & game.blocks[buried])
        index += bound.height[buried] * bound.stride[column]
    return blockers, index


@inline
def can_clear(game: Record, bound: Record, lifts: Array, position: Record, steps: int) -> bool:
    """False if more than `steps` cards must be lifted. In doubt it is True."""
    blockers, index = look_up(game, bound, position)
    left, moved = _stack_up(game, bound, position)
    stack, size = bound.stack, 1
    stack[0, 0], stack[0, 1], stack[0, 2] = left, index, steps - blockers
    for _ in range(MAX_TRIES):
        if size == 0:
            return False
        size -= 1
        left, index, steps, before = stack[size, 0], stack[size, 1], stack[size, 2], 0
        while left != before:
            before = left
            for suit in range(4):
                card = lowest(left & CLUBS << suit | 1 << 63) & 63
                free = bound.above[card] & left == 0
                left &= ~(free << card)
                index -= bound.share[card] if free else 0
        if left & moved == 0:
            return True
        for suit in range(4):
            over = bound.above[lowest(left & CLUBS << suit | 1 << 63) & 63] & left
            rest, lower = over, index
            while rest:
                lower -= bound.share[lowest(rest) & 63]
                rest &= rest - 1
            if over and count(over) + lifts[lower] <= steps:
                stack[size, 0], stack[size, 1] = left ^ over, lower
                stack[size, 2] = steps - count(over)
                size += 1
    return True


@inline
def _stack_up(game: Record, bound: Record, position: Record) -> tuple[int, int]:
    """Fill `above` and `share`. Returns the cards that are not blockers, and those that moved."""
    left = moved = 0
    for column in range(game.width):
        word = position.columns[column]
        buried = buried_part(word)
        height, above = bound.height[buried], 0
        cards = word & CARDS & ~game.blocks[buried] & ~bound.piles[column, height]
        moved |= cards
        while cards:
            bound.above[lowest(cards) & 63], bound.share[lowest(cards) & 63] = above, 0
            above |= cards & -cards
            cards &= cards - 1
        for level in range(height, 0, -1):
            bit = bound.piles[column, level] ^ bound.piles[column, level - 1]
            bound.above[lowest(bit) & 63] = above
            bound.share[lowest(bit) & 63] = bound.stride[column]
            above |= bit
        left |= above
    return left, moved
