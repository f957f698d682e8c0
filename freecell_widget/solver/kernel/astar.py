"""A* finds the fewest single-card steps. Each card goes home once, so those steps are left out."""

from .bound import can_clear, estimate, look_up, rise
from .jit import entry, prefetch, widen
from .keys import unpack
from .macros import list_children
from .memory import EXHAUSTED, FULL, ROOT, RUNNING, SOLVED, Array
from .nodes import add, begin, close, count_steps, fetch_key, find, peek, push

# Above its depth a node has its doubts, which are how often the better bound may still put it back.
# They only spare time, since a node that is expanded early proves no less.
DOUBTS_SHIFT, MANY_DOUBTS = 12, 7
DEPTH_MASK = (1 << DOUBTS_SHIFT) - 1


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
        depths[ROOT] = MANY_DOUBTS << DOUBTS_SHIFT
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
        depth, doubts = depths[at] & DEPTH_MASK, depths[at] >> DOUBTS_SHIFT
        # The better bound is slow, so a node meets it only when its turn has come. If it proves
        # that no win of `search.best` steps passes here, the node waits for the next length.
        if doubts and not can_clear(game, bound, lifts, search.position, search.best - depth):
            depths[at] -= (doubts < MANY_DOUBTS) << DOUBTS_SHIFT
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
        kept, blockers_before = 0, look_up(game, bound, search.position)[0]
        for index in range(made):
            child = children[index]
            steps = count_steps(child)
            blockers, heights = look_up(game, bound, child.position)
            certain, possible = rise(game, search.position, reach, child)
            # Even with unlimited cells, no win through the parent is shorter than `search.best`.
            child.least = max(depth + steps + blockers + lifts[heights], search.best + certain)
            child.most = search.best + steps + blockers - blockers_before + possible
            if child.least < search.bound:  # Any other child cannot beat the known win.
                children[kept] = child
                fetch_key(search, children[kept], table)
                kept += 1
        for index in range(kept):
            child = children[index]
            child_depth = depth + count_steps(child)
            slot = find(search, nodes, table, child.low, child.high)
            if table[slot]:
                old = table[slot] & search.index_mask
                if depths[old] & DEPTH_MASK <= child_depth:
                    continue  # Whatever follows is as short by way of the old node.
                depths[old] = -1
            new = add(search, nodes, table, slot, child.low, child.high, at)
            doubts = min(max(child.most - child.least, 0), MANY_DOUBTS)
            depths[new] = child_depth | doubts << DOUBTS_SHIFT
            push(search, nodes, new, child.least)
    return RUNNING
