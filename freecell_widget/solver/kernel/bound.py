"""The cards that must be lifted aside even with unlimited cells give a lower bound on steps.

A *blocker* covers a lower card of its own suit, and must always be lifted. The other cards can
wait for each other in circles, and the fewest lifts that break them all are tabulated for the cards
that have not moved, by the heights of their columns. `estimate` adds up these two. `can_clear`
also takes in the cards that have moved, with a small search that the table prunes.
"""

from .jit import count, entry, inline, lowest, mix, widen
from .memory import MAX_TRIES, TO_CELL, TO_HOME, Array, Record
from .position import CARDS, CLUBS, SUIT_MASK, TABLE_MASK, buried_part, first_card

# These masks change no index. They tell Numba that it is not negative, which spares a test.
STACK_MASK, INDEX_MASK = 4 * MAX_TRIES - 1, (1 << 31) - 1
MORE_THAN_ANY = 255  # No entry of the table of lifts is this large.


@entry
def tabulate(bounds: Array, sizes: Array, heights: Array, lifts: Array) -> None:
    """Fill `lifts` with the fewest cards to lift so that the rest go home, for all heights of
    the bound's piles.

    The table never overestimates. In any win these cards leave each column from the top down. A
    card that leaves while a lower one of its suit is still among them cannot go home, so it takes
    a step that counts. The table has the least such count over every order of leaving.
    """
    piles = bounds[0].piles
    for index in range(1, len(lifts)):
        # The heights count up like the digits of a number, of which `index` is the value.
        column = 0
        while heights[column] + 1 == sizes[column]:
            heights[column] = 0
            column += 1
        heights[column] += 1
        left = 0
        for column in range(len(sizes)):
            left |= piles[column, heights[column]]
        fewest, stride = MORE_THAN_ANY, 1
        for column in range(len(sizes)):
            if heights[column]:
                top = piles[column, heights[column]] ^ piles[column, heights[column] - 1]
                # The top card waits if a lower card of its suit is left, and must then be lifted.
                lower_of_its_suit = (top - 1) & CLUBS << (lowest(top) & SUIT_MASK)
                waits = left & lower_of_its_suit != 0
                fewest = min(fewest, lifts[index - stride] + waits)
            stride *= sizes[column]
        lifts[index] = fewest


@inline
def estimate(game: Record, bound: Record, lifts: Array, position: Record) -> int:
    """Return a lower bound on the steps still to make, not counting those home."""
    blockers, index = look_up(game, bound, position)
    return blockers + lifts[index]  # type: ignore[no-any-return]


@inline
def look_up(game: Record, bound: Record, position: Record) -> tuple[int, int]:
    """Return the number of blockers, and the index in the table of lifts."""
    blockers = index = 0
    for column in range(game.width):
        word = position.columns[column]
        buried = buried_part(word)
        blockers += bound.blockers[buried] + count(word & game.blocks[buried])
        index += bound.height[buried] * bound.stride[column]
    return blockers, index


@inline
def rise(game: Record, position: Record, reach: Array, child: Record) -> tuple[int, int]:
    """Return how much a macro move adds at least to the steps made plus the lifts still needed,
    and how many lifts it may add besides those of blockers.

    A step that takes a card off a column saves one lift at most. A step from a cell saves none,
    and a card that lands as a blocker needs a lift more. One that lands on any other card may.
    """
    is_on_card = widen(child.onto < TO_CELL)
    blocks = is_on_card & game.blocks[buried_part(reach[child.onto].word)] >> child.card
    from_cell = widen(child.onto != TO_HOME) & (position.cells | child.parked) >> child.card
    return from_cell + blocks, is_on_card - blocks


@inline
def can_clear(game: Record, bound: Record, lifts: Array, position: Record, steps: int) -> bool:
    """Return False only if more than `steps` cards must be lifted. In doubt, return True.

    With unlimited cells a lifted card is never in the way again, and sending a card home never
    hurts. So once all that can go has gone, a win must next dig out the lowest card of some suit,
    and trying the four suits covers every win. A branch is dropped only if its lifts so far, with
    the table's lower bound for the rest, exceed `steps`.
    """
    blockers, index = look_up(game, bound, position)
    left, moved = _order_cards(game, bound, position)
    stack, size = bound.stack, 1
    stack[0, 0], stack[0, 1], stack[0, 2] = left, index, steps - blockers
    bound.calls += 1
    for _ in range(MAX_TRIES):
        if size == 0:
            return False
        size -= 1
        top = stack[size & STACK_MASK]
        left, index, steps, before = top[0], top[1], top[2], 0
        while left != before:  # Send home all that can go.
            before = left
            for suit in range(4):
                card = first_card(before & CLUBS << suit)
                free = widen(bound.above[card] & before == 0)
                left &= ~(free << card)
                index -= bound.share[card] & -free
        if left & moved == 0:  # Only tabulated cards are left, so the table has said it all.
            return True
        # Digging in another order often leaves the same cards, whose branches have been made.
        met = bound.met[mix(left) >> 58 & TABLE_MASK]
        if met[0] == left and met[1] == bound.calls and met[2] >= steps:
            continue
        met[0], met[1], met[2] = left, bound.calls, steps
        lowest_cards = 0
        for suit in range(4):
            cards = left & CLUBS << suit
            lowest_cards |= cards & -cards
        for suit in range(4):
            card = first_card(left & CLUBS << suit)
            over = bound.above[card] & left
            gone = over | 1 << card
            lower = index - bound.share[card] * count(gone & ~moved)
            top = stack[size & STACK_MASK]
            top[0], top[1], top[2] = left & ~gone, lower, steps - count(over)
            # If another suit's lowest card is in the way, to dig that out first is no worse.
            is_first = (over != 0) & (over & lowest_cards == 0)
            size += is_first & (count(over) + lifts[lower & INDEX_MASK] <= steps)
    return True


@inline
def _order_cards(game: Record, bound: Record, position: Record) -> tuple[int, int]:
    """Fill `above` and `share`. Returns the cards that are not blockers, and those that moved."""
    left = moved = 0
    for column in range(game.width):
        word = position.columns[column]
        buried = buried_part(word)
        height, above = bound.height[buried], 0
        cards = word & CARDS & ~game.blocks[buried] & ~bound.piles[column, height]
        moved |= cards
        while cards:
            bound.above[lowest(cards) & TABLE_MASK], bound.share[lowest(cards) & TABLE_MASK] = (
                above,
                0,
            )
            above |= cards & -cards
            cards &= cards - 1
        for level in range(height, 0, -1):
            bit = bound.piles[column, level] ^ bound.piles[column, level - 1]
            bound.above[lowest(bit) & TABLE_MASK] = above
            bound.share[lowest(bit) & TABLE_MASK] = bound.stride[column]
            above |= bit
        left |= above
    return left, moved
