"""A complete search stores each position once, with its parent, in a queue by priority.

A node takes 24 bytes, and the hash table 4 bytes a slot. A slot holds a node's index and, in the
bits to spare, part of its hash. Positions are equal only when their full keys are.
"""

from .jit import copy, count, entry, inline, mix, prefetch, widen
from .keys import pack, unpack
from .macros import find_reachable, list_children
from .memory import EXPANDED, MAX_CHILDREN, SEARCH_BUCKETS, TO_HOME, Array, Record
from .position import load, settle

SLOT_BITS = 0xFFFFFFFF
FRACTION_BITS = 31  # The top bits of a hash are read as a fraction of the table's length.
FRACTION_MASK = (1 << FRACTION_BITS) - 1


@inline
def begin(search: Record, board: Array, nodes: Array, table: Array) -> None:
    """Store the start position, settled, and leave it in `search.position`."""
    game, position = search.game, search.position
    load(game, board)
    copy(position, game.start)
    settle(game, position, 0)
    low, high = pack(game, position)
    add(search, nodes, table, find(search, nodes, table, low, high), low, high, 0)


@inline
def _hash(low: int, high: int) -> int:
    return mix(mix(mix(low) ^ high))


@inline
def _slot(table: Array, hashed: int) -> int:
    return (hashed >> 64 - FRACTION_BITS & FRACTION_MASK) * len(table) >> FRACTION_BITS


@inline
def find(search: Record, nodes: Array, table: Array, low: int, high: int) -> int:
    """Return the slot that holds this position, or the empty one where it belongs."""
    hashed = _hash(low, high)
    slot, tag_mask = _slot(table, hashed), SLOT_BITS ^ search.index_mask
    while table[slot]:
        if (table[slot] ^ hashed) & tag_mask == 0:
            node = nodes[table[slot] & search.index_mask]
            if node.low == low and node.high == high:
                break
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@inline
def add(
    search: Record, nodes: Array, table: Array, slot: int, low: int, high: int, parent: int
) -> int:
    """Store a position at the slot that `find` gave, and return its index."""
    search.stored += 1
    node = nodes[search.stored]
    node.low, node.high, node.parent = low, high, parent
    table[slot] = _hash(low, high) & ~search.index_mask | search.stored
    return search.stored  # type: ignore[no-any-return]


@inline
def push(search: Record, nodes: Array, index: int, priority: int) -> None:
    """Queue a node. Of equal priorities the newest comes out first."""
    bucket = min(max(priority, 0), SEARCH_BUCKETS - 1)
    nodes[index].link, search.heads[bucket] = search.heads[bucket], index
    search.best = min(search.best, bucket)


@inline
def peek(search: Record) -> int:
    """Return the index of the best queued node, or 0."""
    while search.best < SEARCH_BUCKETS - 1 and search.heads[search.best] == 0:
        search.best += 1
    return widen(search.heads[search.best])


@inline
def close(search: Record, node: Record) -> None:
    """Take the best node from the queue, as it is expanded."""
    search.heads[search.best] = node.link
    search.expanded += 1
    node.link = EXPANDED | search.expanded


@inline
def expand(search: Record, node: Record, reach: Array, children: Array) -> int:
    """Write the children of a node, and return how many there are."""
    unpack(search.game, node.low, node.high, search.position)
    return list_children(search.game, search.position, reach, children)


@inline
def fetch_key(search: Record, child: Record, table: Array) -> None:
    """Give a child its key, and start loading its slot, which is seldom in cache."""
    child.low, child.high = pack(search.game, child.position)
    prefetch(table, _slot(table, _hash(child.low, child.high)))


@entry
def reindex(searches: Array, nodes: Array, table: Array, first: int, last: int) -> None:
    """Enter `nodes[first:last]` in a new table."""
    search = searches[0]
    for index in range(first, last):
        ahead, node = nodes[min(index + 16, last - 1)], nodes[index]
        prefetch(table, _slot(table, _hash(ahead.low, ahead.high)))
        slot = find(search, nodes, table, node.low, node.high)
        table[slot] = _hash(node.low, node.high) & ~search.index_mask | index


@entry
def replay(
    searches: Array, nodes: Array, chain: Array, reach: Array, children: Array, path: Array
) -> None:
    """Write the macro moves along a chain of node indices, finding each again from the keys."""
    search = searches[0]
    game = search.game
    for at in range(len(chain)):
        node, row = nodes[chain[at]], path[at]
        if at == 0:
            unpack(game, node.low, node.high, search.position)
            row.home = search.position.home
            continue
        fewest = MAX_CHILDREN
        for index in range(expand(search, nodes[chain[at - 1]], reach, children)):
            child = children[index]
            if pack(game, child.position) == (node.low, node.high) and count_steps(child) < fewest:
                fewest = count_steps(child)
                row.parked, row.card, row.onto = child.parked, child.card, child.onto
                row.home = child.position.home


@inline
def count_steps(child: Record) -> int:
    """Return the steps of the macro move that made a child, not counting those home."""
    return count(child.parked) + (child.onto != TO_HOME)  # type: ignore[no-any-return]


@entry
def gather(searches: Array, nodes: Array, reach: Array, first: int, last: int, sums: Array) -> None:
    """Add to `sums[0]` what the positions of `nodes[first:last]` reach, with any parks."""
    game, position, reached = searches[0].game, searches[0].position, sums[0]
    for index in range(first, last):
        unpack(game, nodes[index].low, nodes[index].high, position)
        free = game.cell_count - count(position.cells)
        exposable, _ = find_reachable(game, position, free, 0, reach)
        reached.uncovered |= exposable | position.cells | position.home
        reached.home |= position.home
        reached.most_home = max(reached.most_home, count(position.home))
