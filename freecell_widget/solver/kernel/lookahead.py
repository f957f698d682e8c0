"""A player who looks ahead keeps a few lines in mind, and is bound by the moves already made.

This is a beam search with two differences. A line pays for its habits, such as crowding the cells.
And only the lines that agree with the best one up to `horizon` moves ago are kept.
"""

from .jit import copy, count, entry, inline, merged, mix, widen
from .memory import CARD_MASK, TO_CELL, Array, Record
from .moves import CELL, destination, list_moves, make, run_limit, source_of
from .position import CARDS, buried_part, fingerprint, load, needed, playable, settle
from .score import prepare, score

LONGEST_RUN = 13
NEVER = 1 << 60
ERROR_BITS = 7


@entry
def play(
    players: Array,
    weights: Array,
    board: Array,
    level: Array,
    kept: Array,
    trail: Array,
    seen: Array,
    outcomes: Array,
) -> None:
    """Play one game with each set of weights. `trail` is left with the moves of the last."""
    player = players[0]
    load(player.game, board)
    for run in range(len(outcomes)):
        prepare(player.game, weights[run])
        for slot in range(len(seen)):
            seen[slot] = -1  # A won position has the hash 0.
        _play_game(player, weights[run], level, kept, trail, seen, outcomes[run])


@merged
def _play_game(
    player: Record, w: Record, level: Array, kept: Array, trail: Array, seen: Array, outcome: Record
) -> None:
    game, start, width = player.game, level[0], len(level)
    copy(start.position, game.start)
    settle(game, start.position, 0)
    start.cost, start.focus, trail[0].home = 0, CELL, start.position.home
    start.hash = fingerprint(game, start.position)
    outcome.won, outcome.depth = start.position.home == game.deck, 0
    size, record = 1, NEVER
    for depth in range(1, len(trail) // width):
        if outcome.won or depth - outcome.depth > player.patience:
            break
        player.size = 0
        for at in range(size):
            seen[_slot(seen, level[at].hash)] = level[at].hash
        for at in range(size):
            _expand(player, w, level[at], at, kept, seen)
        if player.size == 0:
            break
        size = _commit(player, depth, kept, level, trail)
        if _remaining(game, level[0].position) < record:
            record, outcome.depth = _remaining(game, level[0].position), depth
            outcome.won = level[0].position.home == game.deck
        if run_limit(game, level[0].position, 0) >= player.comfort:
            size = 1
        if depth <= player.horizon + 1:
            first = trail[width + _ancestor(trail, width, depth, 0, depth - 1)]
            outcome.first_card, outcome.first_onto = first.card, first.onto


@inline
def _remaining(game: Record, position: Record) -> int:
    """Count the cards that are not home, and the buried ones again. Progress lowers this."""
    buried = 0
    for column in range(game.width):
        buried |= game.cards[buried_part(position.columns[column])]
    return count(game.deck ^ position.home) + count(buried)


@inline
def _slot(seen: Array, hashed: int) -> int:
    return hashed >> 32 & len(seen) - 1


@merged
def _expand(player: Record, w: Record, parent: Record, at: int, kept: Array, seen: Array) -> None:
    """Consider each move, with the safe cards sent home, and again with all that can go."""
    game, child = player.game, player.child
    position = child.position
    moves = list_moves(game, parent.position, LONGEST_RUN, player.moves)
    # The move -1 only sends cards home, which an earlier one may have held back.
    for index in range(-1 if playable(parent.position) else 0, moves):
        copy(position, parent.position)
        child.parent, child.cost, child.focus, child.card = at, parent.cost, parent.focus, -1
        if index >= 0:
            move = widen(player.moves[index])
            child.card, child.onto = move & CARD_MASK, destination(position, move)
            if player.is_tidy and child.onto >= TO_CELL and _breaks_run(position, move):
                continue
            make(game, position, move)
            if source_of(move) != CELL:
                child.focus = source_of(move)
                child.cost += player.switching * (child.focus != parent.focus)
        cost, wanted = child.cost, 0 if index >= 0 else CARDS
        while True:
            settle(game, position, wanted)
            held = count(position.cells)
            child.cost = cost + player.crowding * max(held + 2 - max(game.cell_count, 2), 0)
            is_won = position.home == game.deck
            child.value = child.cost + (-NEVER if is_won else score(game, w, position))
            if player.blur:
                child.value += player.blur * _error(w, position) >> ERROR_BITS
            if player.size < len(kept) or child.value < kept[player.worst].value:
                _keep(player, kept, seen)
            if not playable(position):
                break
            wanted = CARDS


@inline
def _breaks_run(position: Record, move: int) -> bool:
    """Return whether a move leaves part of a run behind, in which no card is next to go home."""
    if source_of(move) == CELL:
        return False
    rest = position.columns[source_of(move)] & CARDS & -2 << (move & CARD_MASK)
    return rest != 0 and rest & needed(position.home) == 0  # type: ignore[no-any-return]


@inline
def _error(w: Record, position: Record) -> int:
    """Return a signed number of ERROR_BITS bits, which the weights and the exposed cards fix."""
    return mix(mix(mix(mix(w.break_) + w.cell_) + position.tops)) >> 63 - ERROR_BITS


@inline
def _keep(player: Record, kept: Array, seen: Array) -> None:
    """Put the child in the place of its dearer twin, in a free place, or in that of the worst."""
    child = player.child
    child.hash = fingerprint(player.game, child.position)
    if seen[_slot(seen, child.hash)] == child.hash:
        return
    place = player.size if player.size < len(kept) else player.worst
    for at in range(player.size):
        if kept[at].hash == child.hash:
            if kept[at].value <= child.value:
                return
            place = at
    kept[place] = child
    player.size = max(player.size, place + 1)
    worst = 0
    for at in range(player.size):
        worst = at if kept[at].value > kept[worst].value else worst
    player.worst = worst


@inline
def _commit(player: Record, depth: int, kept: Array, level: Array, trail: Array) -> int:
    """Make a level of the best prospect, and then of those that begin as it does."""
    width, best, size = len(level), 0, 0
    for at in range(player.size):
        best = at if kept[at].value < kept[best].value else best
    steps = player.horizon - 1 if depth > player.horizon else -1
    root = _ancestor(trail, width, depth - 1, kept[best].parent, steps)
    for offset in range(player.size):
        prospect = kept[(best + offset) % player.size]
        if steps < 0 or _ancestor(trail, width, depth - 1, prospect.parent, steps) == root:
            level[size] = prospect
            played = trail[depth * width + size]
            played.home, played.parent = prospect.position.home, prospect.parent
            played.card, played.onto = prospect.card, prospect.onto
            size += 1
    return size


@inline
def _ancestor(trail: Array, width: int, depth: int, slot: int, steps: int) -> int:
    for step in range(steps):
        slot = widen(trail[(depth - step) * width + slot].parent)
    return slot
