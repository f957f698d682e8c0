"""The score says how far a position looks from a win. It is a weighted sum, and lower is better.

What buried cards add never changes, so it is summed once for each buried part. Scoring a position
then takes a few instructions a column.
"""

from .jit import count, highest, inline, lowest
from .memory import Record
from .position import BURIED, CARDS, CLUBS, buried_part, first_card, hosts, needed, takes

# Entry n has the cards whose rank, counted from 0, has bit n. Four counts then sum the ranks.
RANK_BITS = tuple(sum(15 << 4 * rank for rank in range(13) if rank >> bit & 1) for bit in range(4))


@inline
def prepare(game: Record, weights: Record) -> None:
    """Sum what each buried part, and the card that lies on it, adds to the score."""
    for column in range(game.width):
        buried = game.start.columns[column] >> BURIED
        while buried:
            own = _own_cost(game, weights, buried)
            game.cost[buried] = 0
            above = game.start.columns[column] >> BURIED
            while above != game.reveal[buried] >> BURIED:
                game.cost[above] += own
                above = game.reveal[above] >> BURIED
            buried = above


@inline
def _own_cost(game: Record, w: Record, buried: int) -> int:
    card, below, word = game.head[buried], game.cards[buried], game.reveal[buried]
    bit, rank = 1 << card, card >> 2
    cost = (
        w.break_
        + w.break_rank_ * rank
        + w.break_covers_ * (game.outranks[buried] >> card & 1)
        + w.break_gap_ * max(rank - (lowest(below) >> 2), 0)
        + w.break_lower_ * count(below & ((1 << 4 * rank) - 1))
        + w.break_blocks_ * (game.blocks[buried] >> card & 1)
        + w.break_hosts_ * count(hosts(game, bit) & below)
        + w.break_guests_ * count(takes(game, bit) & below)
        + w.break_rise_ * (rank > (buried - 1) >> 2)
    )
    run, under = word & CARDS, word >> BURIED
    if under:
        cost += w.run_ * count(run)
        cost += w.run_covers_ * count(run & game.outranks[under])
        cost += w.run_blocks_ * count(run & game.blocks[under])
    else:
        cost += w.base_ * (highest(game.deck) - highest(run) >> 2)
    return cost  # type: ignore[no-any-return]


@inline
def score(game: Record, w: Record, position: Record) -> int:
    """Return the score of a position."""
    home, cells, tops = position.home, position.cells, position.tops
    wanted = needed(home)
    first, second = wanted & -wanted, wanted << 4
    total = runs = on_buried = covers = blocks = heads = short = 0
    depth = first_depth = second_depth = 0
    king = highest(game.deck)
    for column in range(game.width):
        word = position.columns[column]
        buried, run = buried_part(word), word & CARDS
        below = game.cards[buried]
        height = count(run | below)
        total += game.cost[buried]
        runs |= run
        on_buried |= run if buried else 0
        covers |= run & game.outranks[buried]
        blocks |= run & game.blocks[buried]
        short += king - highest(run) >> 2 if (buried == 0) & (run != 0) else 0
        heads |= 1 << game.head[buried] if buried else 0
        depth += height * count(below & wanted)
        first_depth += height if below & first else 0
        second_depth += height * count(below & second)
    # The depths so far are whole columns, so the cards beneath each needed card come off.
    hidden = game.deck & ~(home | cells | runs)
    for suit in range(4):
        cards = hidden & CLUBS << suit
        depth -= game.level[first_card(cards & wanted)]
        second_depth -= game.level[first_card(cards & second)]
    first_depth -= game.level[first_card(hidden & first)]
    ranks = 0
    for bit in range(4):
        ranks += count(cells & RANK_BITS[bit]) << bit
    free, empty, fits = game.cell_count - count(cells), game.width - count(tops), takes(game, tops)
    room = free + empty
    return (  # type: ignore[no-any-return]
        total
        + w.run_ * count(on_buried)
        + w.run_covers_ * count(covers)
        + w.run_blocks_ * count(blocks)
        + w.clean_base_ * short
        + w.next_depth_ * depth
        + w.first_depth_ * first_depth
        + w.second_depth_ * second_depth
        + w.next_buried_ * count(hidden & wanted)
        + w.left_ * count(game.deck ^ home)
        + w.cell_ * count(cells)
        + w.cell_rank_ * ranks
        + w.cell_fits_ * count(cells & fits)
        + w.cell_pairs_ * count(cells & takes(game, cells))
        + w.head_fits_ * count(heads & fits)
        + w.free_0_ * (free == 0)
        + w.free_1_ * (free == 1)
        + w.free_2_ * (free == 2)
        + w.empty_0_ * (empty == 0)
        + w.empty_1_ * (empty == 1)
        + w.empty_2_ * (empty == 2)
        + w.room_0_ * (room == 0)
        + w.room_1_ * (room == 1)
        + w.room_2_ * (room == 2)
        + w.room_3_ * (room == 3)
    )
