"""The dive is a greedy search for any win, small enough to stay in cache.

It digs: having lifted a card off a column it goes on lifting, each depth being a child. It sends
every card home at once. It skips moves, so when it fails nothing is proved.
"""

import numpy as np

from .dealing import shuffle
from .jit import copy, count, entry, highest, inline, lowest, merged, widen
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
from .position import BURIED, CARDS, HASH_SHIFT, fingerprint, hosts, layout, load, settle, takes
from .score import prepare, rescore, score, split

GRAIN = 4  # Scores that differ only in this many low bits share a bucket.
LAST_BUCKET = DIVE_BUCKETS - 1


@entry
def dive(
    states: Array, weights: Array, board: Array, nodes: Array, path: Array, attempts: Array
) -> None:
    """Make each attempt. `board` has the rules, and is left with the cards of the last."""
    state = states[0]
    for attempt in attempts:
        if attempt.deal:
            shuffle(attempt.deal, board, state.moves)
        win = _search(state, weights[0], board, nodes)
        attempt.length = _write_path(nodes, win, path) if win >= 0 else 0
        attempt.expanded, attempt.stored = state.expanded, state.stored


@merged
def _search(state: Record, w: Record, board: Array, nodes: Array) -> int:
    """Return the index of a node that is won, or -1."""
    game = state.game
    load(game, board)
    prepare(game, w)
    for index in range(DIVE_SEEN):
        state.seen[index] = 0
    for index in range(DIVE_BUCKETS):
        state.heads[index] = 0
    for index in range(DIVE_LAYOUTS):
        state.visits[index] = 0
    root = nodes[0].position
    copy(root, game.start)
    settle(game, root, CARDS)
    state.stored, state.expanded = 1, 0
    if root.home == game.deck:
        return 0
    floor = score(game, w, root) - (DIVE_BUCKETS * 3 // 4 << GRAIN)
    at, best = 0, DIVE_BUCKETS
    while True:
        node = nodes[at]
        layout_slot = layout(game, node.position) >> HASH_SHIFT & DIVE_LAYOUTS - 1
        # Reshuffling the same runs rarely helps, so each visit puts the rest further back.
        delay = state.visits[layout_slot] * max(w.visit_, 0) >> GRAIN
        due = min(node.bucket + delay, LAST_BUCKET)
        if at and due > best:
            node.link, state.heads[due] = state.heads[due], at
        elif _is_new(state, node.position):
            state.visits[layout_slot] += 1
            state.expanded += 1
            node.link = -2 * state.expanded
            first = state.stored
            if not _expand(state, nodes, at):
                return -1
            split(game, w, node.position, state.parts)
            for index in range(first, state.stored):
                child = nodes[index]
                if child.position.home == game.deck:
                    return index
                if child.bucket != LAST_BUCKET:
                    if child.position.home == node.position.home:
                        value = rescore(game, w, node.position, state.parts, child.position)
                    else:
                        value = score(game, w, child.position)
                    child.bucket = min(max(value - floor >> GRAIN, 0), LAST_BUCKET)
                child.link, state.heads[child.bucket] = state.heads[child.bucket], index
                best = min(best, child.bucket)
        else:
            node.link = -2 * state.expanded - 1
        while best < DIVE_BUCKETS and state.heads[best] == 0:
            best += 1
        if best == DIVE_BUCKETS:
            return -1
        at = state.heads[best]
        state.heads[best] = nodes[at].link


@inline
def _is_new(state: Record, position: Record) -> bool:
    hashed = fingerprint(state.game, position)
    slot = hashed >> HASH_SHIFT & DIVE_SEEN - 1
    old, state.seen[slot] = state.seen[slot], np.int32(hashed)
    return bool(old != np.int32(hashed))


@inline
def _expand(state: Record, nodes: Array, at: int) -> bool:
    game, node = state.game, nodes[at].position
    free, fits = game.cell_count - count(node.cells), takes(game, node.tops)
    for index in range(list_moves(game, node, 13, state.moves)):
        move, parent = widen(state.moves[index]), at
        source, target = source_of(move), target_of(move)
        digging = source != CELL and target == CELL
        run = 0 if source == CELL else node.columns[source] & CARDS
        if digging:
            move = _lift(game, node, source)
            if target_of(move) == CELL and node.columns[source] == run:
                continue  # To park cards that bury nothing seldom helps.
        elif node.columns[target] == 0 and fits >> (move & CARD_MASK) & 1:
            continue  # The card has a better place than an empty column.
        elif source != CELL and node.columns[target] and free:
            continue  # The dig of that column makes this move.
        elif run >= 2 << (move & CARD_MASK):
            continue  # To split a run seldom helps.
        while move >= 0:
            if state.stored == state.limit:
                return False
            new = nodes[state.stored]
            child, before = new.position, nodes[parent].position
            copy(child, before)
            new.parent, new.move, new.onto = parent, move, destination(child, move)
            new.link, new.made = 0, state.expanded
            make(game, child, move)
            settle(game, child, CARDS)
            is_step = target_of(move) == CELL
            move = -1
            if digging and child.home == node.home:
                is_step |= (child.columns[source] ^ before.columns[source]) >> BURIED == 0
                move = _lift(game, child, source)
            # A dig is seldom best stopped after a park or within a run, so that is not even scored.
            new.bucket = LAST_BUCKET if is_step & (move >= 0) else 0
            parent = state.stored
            state.stored += 1
    return True


@inline
def _lift(game: Record, position: Record, column: int) -> int:
    """Return the natural way to take cards off a column: onto a card if they fit, or else to a
    cell if the whole run has room there.
    """
    word = position.columns[column]
    fitting = word & takes(game, position.tops & ~word)
    if fitting:
        card = highest(fitting)
        if count(word & ((1 << card) - 1)) < run_limit(game, position, 0):
            host = hosts(game, 1 << card) & position.tops
            return encode(card, column, column_of(game, position, host))
    if word and count(position.cells | word & CARDS) <= game.cell_count:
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
