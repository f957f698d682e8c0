"""These functions read a finished search for a trace."""

from .bound import look_up
from .jit import copy, count, entry
from .keys import pack, unpack
from .memory import Array
from .moves import make
from .nodes import count_steps, expand, find
from .position import load, settle
from .score import prepare, score


@entry
def scores(games: Array, weights: Array, board: Array, positions: Array, values: Array) -> None:
    """Score positions that were reached from `board`, or if there are none the board itself."""
    game = games[0]
    load(game, board)
    prepare(game, weights[0])
    values[0] = score(game, weights[0], game.start)
    for index in range(len(positions)):
        values[index] = score(game, weights[0], positions[index])


@entry
def estimates(searches: Array, bounds: Array, lifts: Array, positions: Array, terms: Array) -> None:
    """Write the three parts of A*'s estimate: cards not home, blockers, and lifts that break
    circles.
    """
    game = searches[0].game
    for index in range(len(positions)):
        blockers, at = look_up(game, bounds[0], positions[index])
        terms[3 * index] = count(game.deck ^ positions[index].home)
        terms[3 * index + 1], terms[3 * index + 2] = blockers, lifts[at]


@entry
def beam_positions(games: Array, board: Array, trail: Array, positions: Array) -> None:
    """Write the positions of a beam, from its moves. A parent of -1 is the board."""
    game = games[0]
    load(game, board)
    for index in range(len(trail)):
        child, position = trail[index], positions[index]
        copy(position, game.start if child.parent < 0 else positions[child.parent])
        if child.move >= 0:
            make(game, position, child.move)
        settle(game, position, child.home)


@entry
def describe_nodes(
    searches: Array,
    nodes: Array,
    table: Array,
    reach: Array,
    children: Array,
    chosen: Array,
    positions: Array,
    path: Array,
    repeats: Array,
    repeated: Array,
) -> None:
    """For chosen nodes: the position, the move to it, and its children that others had reached.

    Those children are counted in `repeats`, and are listed in `repeated` as far as that has room.
    """
    search, listed = searches[0], 0
    game = search.game
    for index in range(len(chosen)):
        node, row = nodes[chosen[index]], path[index]
        unpack(game, node.low, node.high, positions[index])
        row.home, fewest = positions[index].home, 99
        for at in range(expand(search, nodes[node.parent], reach, children) if node.parent else 0):
            child = children[at]
            if pack(game, child.position) == (node.low, node.high) and count_steps(child) < fewest:
                row.parked, row.card, row.onto = child.parked, child.card, child.onto
                fewest = count_steps(child)
        for at in range(expand(search, node, reach, children)):
            low, high = pack(game, children[at].position)
            known = table[find(search, nodes, table, low, high)] & search.index_mask
            if known != 0 and nodes[known].parent != chosen[index]:
                repeats[index] += 1
                if listed < len(repeated):
                    repeated[listed] = known
                    listed += 1
