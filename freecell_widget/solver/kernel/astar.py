"""A* finds the fewest single-card steps. Each card goes home once, so those steps are left out."""

from .bound import can_clear, estimate
from .jit import entry, prefetch, widen
from .keys import unpack
from .macros import list_children
from .memory import EXHAUSTED, FULL, ROOT, RUNNING, SOLVED, Array
from .nodes import add, begin, close, count_steps, fetch_key, find, peek, push


@entry
def astar(
    searches: Array,
    nodes: Array,
    table: Array,
    reach: Array,
    children: Array,
    depths: Array,
    bounds: Array,
    lifts: Array,
    board: Array,
    work: int,
) -> int:
    """Look for a win of fewer than `search.bound` steps, for about `work` children.

    `search.best` is a proved lower bound throughout.
    """
    search, bound = searches[0], bounds[0]
    game = search.game
    if search.stored == 0:
        begin(search, board, nodes, table)
        depths[ROOT] = 0
        search.best = search.bound
        push(search, nodes, ROOT, estimate(game, bound, lifts, search.position))
    while work > 0:
        at = peek(search)
        if at == 0 or search.best >= search.bound:
            return EXHAUSTED
        node = nodes[at]
        prefetch(nodes, widen(node.link))  # A node that has waited is seldom in cache.
        prefetch(depths, widen(node.link))
        unpack(game, node.low, node.high, search.position)
        work -= 8
        if depths[at] < 0:  # It was reached again by a shorter path, which has its own node.
            search.heads[search.best] = node.link
            continue
        # The better bound is slow, so a node meets it only when its turn has come. If it proves
        # that no win of `search.best` steps passes here, the node waits for the next length.
        if not can_clear(game, bound, lifts, search.position, search.best - depths[at]):
            search.heads[search.best] = node.link
            push(search, nodes, at, search.best + 1)
            continue
        if search.position.home == game.deck:
            search.goal = at
            return SOLVED
        made = list_children(game, search.position, reach, children)
        if search.stored + made > search.room:
            return FULL
        close(search, node)
        work -= made
        kept = 0
        for index in range(made):
            child = children[index]
            total = depths[at] + count_steps(child) + estimate(game, bound, lifts, child.position)
            # The estimate is never too high, so any other child cannot beat the known win.
            if total < search.bound:
                children[kept] = child
                fetch_key(search, children[kept], table)
                kept += 1
        for index in range(kept):
            child = children[index]
            depth = depths[at] + count_steps(child)
            slot = find(search, nodes, table, child.low, child.high)
            if table[slot]:
                old = table[slot] & search.index_mask
                if depths[old] <= depth:  # Whatever follows is as short by way of the old node.
                    continue
                depths[old] = -1
            new = add(search, nodes, table, slot, child.low, child.high, at)
            depths[new] = depth
            total = depth + estimate(game, bound, lifts, child.position)
            # No win is shorter than `search.best`, so the child need not go before that length.
            push(search, nodes, new, max(total, search.best))
    return RUNNING
