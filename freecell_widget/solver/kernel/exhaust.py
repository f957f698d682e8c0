"""The complete search is best-first. It finds a win, or proves that there is none."""

from .jit import entry, highest
from .memory import EXHAUSTED, FULL, ROOT, RUNNING, SEARCH_BUCKETS, SEARCH_LAYOUTS, SOLVED, Array
from .nodes import add, begin, close, expand, fetch_key, find, peek, push
from .position import HASH_SHIFT, layout
from .score import prepare, score

GRAIN = 4  # Scores that differ only in this many low bits share a bucket.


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
        search.bound = score(game, w, search.position) - (SEARCH_BUCKETS // 4 << GRAIN)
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
            if table[slot]:  # The full keys are equal, so this position is searched already.
                continue
            new = add(search, nodes, table, slot, child.low, child.high, at)
            if child.position.home == game.deck:
                search.goal = new
                return SOLVED
            # Positions over much-seen buried parts wait, so that no dead end holds the search.
            # This changes only the order: every stored position is expanded in the end.
            layout_slot = layout(game, child.position) >> HASH_SHIFT & SEARCH_LAYOUTS - 1
            search.visits[layout_slot] += 1
            log_visits = highest(search.visits[layout_slot])
            value = score(game, w, child.position) + (w.visit_ * log_visits * log_visits >> 2)
            push(search, nodes, new, value - search.bound >> GRAIN)
    return RUNNING
