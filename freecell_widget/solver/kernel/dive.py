"""The dive is a greedy search for any win, small enough to stay in cache.

It digs: having lifted a card off a column it goes on lifting, each depth being a child. It sends
every card home at once. It skips moves, so when it fails nothing is proved.
"""

import numpy as np

from .jit import count, entry, highest, inline, lowest, widen
from .memory import CARD_MASK, DIVE_BUCKETS, DIVE_LAYOUTS, DIVE_SEEN, Array, Record
from .moves import (
    CELL,
    column_of,
    destination,
    encode,
    list_moves,
    make,
    run_limit,
    source_of,
    target_of,
)
from .position import CARDS, copy, fingerprint, hosts, layout, load, settle, takes
from .score import prepare, score

GRAIN = 4  # Scores that differ only in this many low bits share a bucket.
HASH_SHIFT = 40  # The high bits of a hash are the well-mixed ones.


@entry
def dive(states: Array, weights: Array, board: Array, nodes: Array, limit: int, path: Array) -> int:
    """Search with at most `limit` nodes. Returns the length of the path written, or -1."""
    state, w = states[0], weights[0]
    game = state.game
    load(game, board)
    prepare(game, w)
    for index in range(DIVE_SEEN):
        state.seen[index] = state.heads[index % DIVE_BUCKETS] = state.visits[
            index % DIVE_LAYOUTS
        ] = 0
    root = nodes[0].position
    copy(root, game.start)
    settle(game, root, CARDS)
    state.stored, state.expanded = 1, 0
    if root.home == game.deck:
        return _write_path(nodes, 0, path)
    floor = score(game, w, root) - (DIVE_BUCKETS * 3 // 4 << GRAIN)
    at, best = 0, DIVE_BUCKETS
    while True:
        node = nodes[at]
        hashed = fingerprint(game, node.position)
        layout_slot = layout(game, node.position) >> HASH_SHIFT & DIVE_LAYOUTS - 1
        # Reshuffling the same runs rarely helps, so each visit puts the rest further back.
        due = min(
            node.bucket + (state.visits[layout_slot] * max(w.visit_, 0) >> GRAIN), DIVE_BUCKETS - 1
        )
        if at and due > best:
            node.link, state.heads[due] = state.heads[due], at
        elif state.seen[hashed >> HASH_SHIFT & DIVE_SEEN - 1] != np.int32(hashed):
            state.seen[hashed >> HASH_SHIFT & DIVE_SEEN - 1] = np.int32(hashed)
            state.visits[layout_slot] += 1
            state.expanded += 1
            node.link = -2 * state.expanded
            first = state.stored
            if not _expand(state, nodes, at, limit):
                return -1
            for index in range(first, state.stored):
                child = nodes[index]
                if child.position.home == game.deck:
                    return _write_path(nodes, index, path)
                bucket = min(
                    max(score(game, w, child.position) - floor >> GRAIN, 0), DIVE_BUCKETS - 1
                )
                child.bucket, child.link, state.heads[bucket] = bucket, state.heads[bucket], index
                best = min(best, bucket)
        else:
            node.link = -2 * state.expanded - 1
        while best < DIVE_BUCKETS and state.heads[best] == 0:
            best += 1
        if best == DIVE_BUCKETS:
            return -1
        at = state.heads[best]
        state.heads[best] = nodes[at].link


@inline
def _expand(state: Record, nodes: Array, at: int, limit: int) -> bool:
    game, node = state.game, nodes[at].position
    for index in range(list_moves(game, node, 13, state.moves)):
        move, parent = widen(state.moves[index]), at
        source, target = source_of(move), target_of(move)
        digging = source != CELL and target == CELL
        if digging:
            move = _lift(game, node, source)
        elif source != CELL and node.columns[target] and count(node.cells) < game.cell_count:
            continue  # The dig of that column makes this move.
        while move >= 0:
            if state.stored == limit:
                return False
            new = nodes[state.stored]
            child = new.position
            copy(child, nodes[parent].position)
            new.parent, new.move, new.onto = parent, move, destination(child, move)
            new.link, new.made = 0, state.expanded
            make(game, child, move)
            settle(game, child, CARDS)
            parent = state.stored
            state.stored += 1
            move = _lift(game, child, source) if digging and child.home == node.home else -1
    return True


@inline
def _lift(game: Record, position: Record, column: int) -> int:
    """Return the natural way to take cards off a column: onto a card if they fit, or else to a
    cell.
    """
    word = position.columns[column]
    fitting = word & takes(game, position.tops & ~word)
    if fitting:
        card = highest(fitting)
        if count(word & ((1 << card) - 1)) < run_limit(game, position, 0):
            host = hosts(game, 1 << card) & position.tops
            return encode(card, column, column_of(game, position, host))
    if word and count(position.cells) < game.cell_count:
        return encode(lowest(word), column, CELL)
    return -1


@inline
def _write_path(nodes: Array, at: int, path: Array) -> int:
    """Write the path from its end backwards. The last row holds only what is home at the start."""
    length = 0
    while True:
        row, node = path[length], nodes[at]
        row.parked, row.card, row.onto = 0, node.move & CARD_MASK, node.onto
        row.home = node.position.home
        length += 1
        if at == 0:
            return length
        at = node.parent
