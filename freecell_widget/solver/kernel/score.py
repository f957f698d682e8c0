"""The score says how far a position looks from a win. It is a weighted sum, and lower is better.

What buried cards add never changes, so it is summed once for each buried part. Scoring a position
then takes a few instructions a column.
"""

from .jit import count, highest, inline, lowest
from .memory import CARD_MASK, MAX_COLUMNS, Record
from .moves import CELL, source_of, target_of
from .position import (
    BURIED,
    CARDS,
    CLUBS,
    COLUMN_MASK,
    RANK,
    TABLE_MASK,
    buried_part,
    first_card,
    hosts,
    needed,
    takes,
    without,
)

UNSETTLED = 1 << 62  # No score is this large.
# Entry n has the cards whose rank, counted from 0, has bit n. Four counts then sum the ranks.
RANK_BITS = tuple(sum(15 << 4 * rank for rank in range(13) if rank >> bit & 1) for bit in range(4))


@inline
def prepare(game: Record, weights: Record) -> None:
    """Sum what each buried part, and the card that lies on it, adds to the score."""
    game.of_base[0] = weights.clean_base_
    for buried in range(1, len(game.of_run)):
        game.of_run[buried] = weights.run_
    for parked in range(game.cell_count + 1):
        for filled in range(game.width + 1):
            free, empty = game.cell_count - parked, game.width - filled
            game.crowding[parked, filled] = _crowding(weights, parked, free, empty)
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
    wanted = needed(position.home)
    total = heads = hidden = 0
    for column in range(game.width):
        word = position.columns[column]
        total += _column_cost(game, w, word, wanted)
        heads |= _head(game, word)
        hidden |= game.cards[buried_part(word)]
    total += _hidden_cost(game, w, hidden, wanted) + w.left_ * count(game.deck ^ position.home)
    room = _room_cost(game, w, position.cells, position.tops, heads)
    return total + room  # type: ignore[no-any-return]


@inline
def split(game: Record, w: Record, position: Record, parts: Record) -> None:
    """Note the parts of a position's score, for `score_after` and `rescore`."""
    wanted = needed(position.home)
    total = heads = hidden = 0
    for column in range(game.width):
        word = position.columns[column]
        parts.columns[column] = _column_cost(game, w, word, wanted)
        total += parts.columns[column]
        heads |= _head(game, word)
        hidden |= game.cards[buried_part(word)]
    parts.total = total + w.left_ * count(game.deck ^ position.home)
    parts.heads, parts.hidden = heads, hidden
    parts.of_hidden = _hidden_cost(game, w, hidden, wanted)


@inline
def score_after(
    game: Record, w: Record, position: Record, parts: Record, move: int
) -> tuple[int, int]:
    """Return the score and the heads after a move. It is UNSETTLED if that lets a card go home.

    This looks at two columns at most, and so takes a third as long as making and scoring the move.
    """
    wanted, cells, tops = needed(position.home), position.cells, position.tops
    total, heads, of_hidden = parts.total, parts.heads, parts.of_hidden
    cards, source, target = 1 << (move & CARD_MASK), source_of(move), target_of(move)
    if source == CELL:
        cells ^= cards
    else:
        old = position.columns[source]
        cards = old & (2 * cards - 1)
        new = without(game, old, cards)
        tops ^= (old & -old) ^ (new & -new)
        total += _column_cost(game, w, new, wanted) - parts.columns[source]
        heads ^= _head(game, old) ^ _head(game, new)
        uncovered = new & parts.hidden & (wanted | wanted << RANK)
        if uncovered:
            of_hidden = _hidden_cost(game, w, parts.hidden ^ uncovered, wanted)
    if target == CELL:
        cells |= cards
    else:
        old = position.columns[target]
        tops ^= (old & -old) ^ (cards & -cards)
        total += _column_cost(game, w, old | cards, wanted) - parts.columns[target]
    ready = wanted & (tops | cells)
    if ready & ~(position.tops | position.cells):
        return UNSETTLED, heads
    total += w.held_ if ready else 0
    return total + of_hidden + _room_cost(game, w, cells, tops, heads), heads


@inline
def rescore(game: Record, w: Record, position: Record, parts: Record, child: Record) -> int:
    """Return the score of a position that has the same cards home, from the columns that differ."""
    wanted, changed = needed(position.home), 0
    total, heads, hidden, of_hidden = parts.total, parts.heads, parts.hidden, parts.of_hidden
    for column in range(MAX_COLUMNS):
        changed |= (position.columns[column] != child.columns[column]) << column
    while changed:
        column = lowest(changed) & COLUMN_MASK
        changed &= changed - 1
        old, new = position.columns[column], child.columns[column]
        total += _column_cost(game, w, new, wanted) - parts.columns[column]
        heads ^= _head(game, old) ^ _head(game, new)
        hidden ^= game.cards[buried_part(old)] ^ game.cards[buried_part(new)]
    if (hidden ^ parts.hidden) & (wanted | wanted << RANK):
        of_hidden = _hidden_cost(game, w, hidden, wanted)
    room = _room_cost(game, w, child.cells, child.tops, heads)
    return total + of_hidden + room  # type: ignore[no-any-return]


@inline
def heads_of(game: Record, position: Record) -> int:
    """Return the cards that lie on the buried parts, and so tell which those are."""
    heads = 0
    for column in range(game.width):
        heads |= _head(game, position.columns[column])
    return heads


@inline
def _head(game: Record, word: int) -> int:
    """Return the card that lies on a column's buried part, as a set."""
    return (word >> BURIED != 0) << (game.head[buried_part(word)] & TABLE_MASK)  # type: ignore[no-any-return]


@inline
def _column_cost(game: Record, w: Record, word: int, wanted: int) -> int:
    """A buried card that is wanted counts as deep as its whole column. See `_hidden_cost`."""
    buried, run = buried_part(word), word & CARDS
    below = game.cards[buried]
    for_each_card = (
        w.next_depth_ * count(below & wanted)
        + w.first_depth_ * count(below & wanted & -wanted)
        + w.second_depth_ * count(below & wanted << RANK)
    )
    short = highest(game.deck) - highest(run if run else game.deck) >> 2
    return (  # type: ignore[no-any-return]
        game.cost[buried]
        + for_each_card * count(run | below)
        + w.run_covers_ * count(run & game.outranks[buried])
        + w.run_blocks_ * count(run & game.blocks[buried])
        + game.of_run[buried] * count(run)
        + game.of_base[buried] * short
    )


@inline
def _hidden_cost(game: Record, w: Record, hidden: int, wanted: int) -> int:
    """The cards beneath each buried card that is wanted come off its depth."""
    beneath = beneath_second = 0
    for suit in range(4):
        cards = hidden & CLUBS << suit
        beneath += game.level[first_card(cards & wanted)]
        beneath_second += game.level[first_card(cards & wanted << RANK)]
    return (  # type: ignore[no-any-return]
        w.next_buried_ * count(hidden & wanted)
        - w.next_depth_ * beneath
        - w.first_depth_ * game.level[first_card(hidden & wanted & -wanted)]
        - w.second_depth_ * beneath_second
    )


@inline
def _room_cost(game: Record, w: Record, cells: int, tops: int, heads: int) -> int:
    ranks = 0
    for bit in range(4):
        ranks += count(cells & RANK_BITS[bit]) << bit
    fits = takes(game, tops)
    return (  # type: ignore[no-any-return]
        game.crowding[count(cells), count(tops)]
        + w.cell_rank_ * ranks
        + w.cell_fits_ * count(cells & fits)
        + w.cell_pairs_ * count(cells & takes(game, cells))
        + w.head_fits_ * count(heads & fits)
    )


@inline
def _crowding(w: Record, parked: int, free: int, empty: int) -> int:
    room = free + empty
    return (  # type: ignore[no-any-return]
        w.cell_ * parked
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
