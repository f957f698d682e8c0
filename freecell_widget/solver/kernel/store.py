"""The memory of a complete search: each position once, with its parent, in a queue by priority.

A node takes 24 bytes, and the hash table 4 bytes a slot. A slot holds a node's index and, in the
bits to spare, part of its hash. Positions are equal only when their full keys are.
"""

import numpy as np

from ..steps import TO_HOME
from .jit import Array, Record, count, entry, inline, mix, prefetch, widen
from .keys import pack, unpack
from .macros import MAX_CHILDREN, list_children
from .position import GAME, POSITION, copy, load, settle

BUCKETS = 4096
LAYOUTS = 1 << 16
EXPANDED = 1 << 31  # marks a link that is no longer needed, and says when the node was expanded
ROOT = 1  # index 0 means no node
RUNNING, SOLVED, EXHAUSTED, FULL = range(4)

NODE = np.dtype([("low", np.int64), ("high", np.int64), ("parent", np.uint32), ("link", np.uint32)])
SEARCH = np.dtype(
    [
        ("game", GAME),
        ("position", POSITION),
        ("stored", np.int64),  # also the index of the newest node
        ("expanded", np.int64),
        ("room", np.int64),  # how many nodes there may be before Python makes more room
        ("index_mask", np.int64),
        ("best", np.int64),  # no bucket below this one has a node
        ("bound", np.int64),
        ("goal", np.int64),
        ("heads", np.uint32, (BUCKETS,)),
        ("visits", np.uint32, (LAYOUTS,)),
    ]
)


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
def _slot(table: Array, mark: int) -> int:
    return (mark >> 33 & 0x7FFFFFFF) * len(table) >> 31


@inline
def find(search: Record, nodes: Array, table: Array, low: int, high: int) -> int:
    """The slot that holds this position, or the empty one where it belongs."""
    mark = _hash(low, high)
    slot, tag_mask = _slot(table, mark), 0xFFFFFFFF ^ search.index_mask
    while table[slot]:
        if (table[slot] ^ mark) & tag_mask == 0:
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
    bucket = min(max(priority, 0), BUCKETS - 1)
    nodes[index].link, search.heads[bucket] = search.heads[bucket], index
    search.best = min(search.best, bucket)


@inline
def peek(search: Record) -> int:
    """The index of the best queued node, or 0."""
    while search.best < BUCKETS - 1 and search.heads[search.best] == 0:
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
    """Write the steps along a chain of node indices, finding each move again from the keys."""
    search = searches[0]
    game = search.game
    for at in range(len(chain)):
        node, step = nodes[chain[at]], path[at]
        if at == 0:
            unpack(game, node.low, node.high, search.position)
            step.home = search.position.home
            continue
        fewest = MAX_CHILDREN
        for index in range(expand(search, nodes[chain[at - 1]], reach, children)):
            child = children[index]
            if pack(game, child.position) == (node.low, node.high) and steps(child) < fewest:
                fewest = steps(child)
                step.parked, step.card, step.onto = child.parked, child.card, child.onto
                step.home = child.position.home


@inline
def steps(child: Record) -> int:
    """The steps of the macro move that made a child, but for those home."""
    return count(child.parked) + (child.onto != TO_HOME)  # type: ignore[no-any-return]
