"""The complete searches make macro moves: one card to a column or home, after the parks it needs.

Parking a card in a cell can always wait until the next move that uses its column or the card
itself. Until then the card is in nobody's way, and its cell stays free for longer, so waiting
loses no win and costs no step. Every win, and every shortest win, can therefore be written as
these macro moves: park the cards over a card and over its destination, then move it. Positions
that merely have other cards parked, which are most of all positions, are then never made.
"""

from .jit import copy, count, inline, lowest
from .memory import TO_EMPTY, TO_HOME, Array, Record
from .moves import CELL
from .position import CARDS, hosts, needed, put, safe, settle, without

GROUND = 52  # The bit GROUND + column stands for the ground under that column.


@inline
def list_children(game: Record, position: Record, reach: Array, children: Array) -> int:
    """Write the settled children of a settled position, and return how many there are."""
    free = game.cell_count - count(position.cells)
    wanted = needed(position.home)
    # Once a safe card that is next has been exposed, sending it home is as good as anything else
    # (see `safe`). So it is never parked, moved elsewhere or built on.
    leaving = wanted & safe(game, position.home)
    exposable, grounds = find_reachable(game, position, free, leaving, reach)
    cards, made = exposable | position.cells, 0
    while cards:
        bit = cards & -cards
        cards ^= bit
        card = lowest(bit)
        source = reach[card]
        if bit & position.cells:
            source.column, source.word, source.parked = CELL, 0, 0
        targets = hosts(game, bit) & exposable & ~leaving | (grounds if bit & game.fillers else 0)
        targets = (0 if bit & leaving else targets) | (1 << TO_HOME if bit & wanted else 0)
        while targets:
            onto = lowest(targets)
            targets &= targets - 1
            target = reach[onto]
            parked = source.parked if onto == TO_HOME else source.parked | target.parked
            if onto != TO_HOME and target.column == source.column:
                # Within one column the card must be among those parked off its destination, and
                # must not be the last of them, which would only put it back where it was.
                if not target.parked & bit or target.parked == source.parked | bit:
                    continue
            elif onto != TO_HOME and onto >= GROUND and source.word == bit:
                continue  # From one ground to another, it would only reorder the columns.
            if count(parked) > free:
                continue
            record, child = children[made], children[made].position
            made += 1
            copy(child, position)
            record.parked, record.card = parked, card
            record.onto = TO_EMPTY if GROUND <= onto < TO_HOME else onto
            child.cells = (position.cells | parked) & ~bit
            if source.column != CELL:
                put(child, source.column, without(game, source.word, bit))
            if onto == TO_HOME:
                child.home |= bit
            else:
                put(child, target.column, target.word | bit)
            settle(game, child, 0)
    return made


@inline
def find_reachable(
    game: Record, position: Record, free: int, stops: int, reach: Array
) -> tuple[int, int]:
    """Return the cards that `free` parks can expose, and the columns that they can empty."""
    exposable = grounds = empty = 0
    for column in range(game.width):
        word, parked = position.columns[column], 0
        empty = 1 << GROUND + column if word == 0 else empty
        for _ in range(free + 1):
            bit = word & -word if word else 1 << GROUND + column
            entry = reach[lowest(bit)]
            entry.column, entry.word, entry.parked = column, word, parked
            exposable |= bit & CARDS
            grounds |= bit & ~CARDS
            if word == 0 or bit & stops:
                break
            word, parked = without(game, word, bit), parked | bit
    # Empty columns are all alike, so one will do. While there is one, the parks that would empty
    # another can wait until that second column is needed.
    return exposable, empty if empty else grounds
