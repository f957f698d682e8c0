"""A complete best-first search: it finds a win, or proves that there is none."""

from .jit import Array, entry, highest
from .position import layout
from .score import prepare, score
from .store import (
    BUCKETS,
    EXHAUSTED,
    FULL,
    LAYOUTS,
    ROOT,
    RUNNING,
    SOLVED,
    add,
    begin,
    close,
    expand,
    fetch_key,
    find,
    peek,
    push,
)

GRAIN = 4  # scores that differ only in this many low bits share a bucket


@entry
def exhaust(
    searches: Array,
    nodes: Array,
    table: Array,
    reach: Array,
    children: Array,
    weights: Array,
    board: Array,
    work: int,
) -> int:
    """Go on for about `work` children, and return how the search stands."""
    search, w = searches[0], weights[0]
    game = search.game
    if search.stored == 0:
        begin(search, board, nodes, table)
        prepare(game, w)
        search.bound = score(game, w, search.position) - (BUCKETS // 4 << GRAIN)
        push(search, nodes, ROOT, 0)
        if search.position.home == game.deck:
            search.goal = ROOT
            return SOLVED
    while work > 0:
        at = peek(search)
        if at == 0:
            return EXHAUSTED
        made = expand(search, nodes[at], reach, children)
        if search.stored + made > search.room:
            return FULL
        close(search, nodes[at])
        work -= made + 1
        for index in range(made):
            fetch_key(search, children[index], table)
        for index in range(made):
            child = children[index]
            slot = find(search, nodes, table, child.low, child.high)
            if table[slot]:
                continue
            new = add(search, nodes, table, slot, child.low, child.high, at)
            if child.position.home == game.deck:
                search.goal = new
                return SOLVED
            # Positions over much-seen buried parts wait, so that no dead end holds the search.
            kind = layout(game, child.position) >> 40 & LAYOUTS - 1
            search.visits[kind] += 1
            wear = highest(search.visits[kind])
            value = score(game, w, child.position) + (w.visit_ * wear * wear >> 2)
            push(search, nodes, new, value - search.bound >> GRAIN)
    return RUNNING
