"""The beam search finds short wins: at each move count it keeps the most promising positions.

Cards go home for free, so a move has several outcomes: with everything sent home, and with one
card held back for each that might still be wanted in the columns. A card stays held until another
can go home.

Positions with the same buried parts share their fate, so the more of them a level has, the further
back the next one is put. Until a child is built, its `onto` has a hash of those parts.
"""

import numpy as np

from .jit import copy, entry, highest, inline, mix, widen
from .memory import BEAM_BUCKETS, BEAM_LAYOUTS, Array, Record
from .moves import destination, list_moves, make
from .position import CARDS, HASH_SHIFT, fingerprint, load, safe, settle
from .score import UNSETTLED, heads_of, prepare, score, score_after, split

GRAIN = 2  # Scores that differ only in this many low bits share a bucket.
NO_MOVE = HAS_WAITED = -1


@entry
def expand(
    states: Array,
    weights: Array,
    board: Array,
    level: Array,
    first: int,
    last: int,
    children: Array,
) -> int:
    """Score the children of `level[first:last]`, or with `first` -1 the outcomes of `board`.

    If one wins, write it to `children[0]` and return 1. Otherwise return 0.
    """
    state, w = states[0], weights[0]
    game = state.game
    if first < 0:
        load(game, board)
        prepare(game, w)
        copy(level[0], game.start)
        state.visit_cost = max(w.visit_, 0)
    if first <= 0:
        state.floor = score(game, w, level[0]) - (BEAM_BUCKETS // 2 << GRAIN)
        state.children = 1
    for parent in range(max(first, 0), last):
        state.moves[0] = NO_MOVE
        moves = 1 if first < 0 else list_moves(game, level[parent], state.longest, state.moves)
        split(game, w, level[parent], state.parts)
        for index in range(moves):
            move, value, heads = widen(state.moves[index]), UNSETTLED, 0
            if move != NO_MOVE:
                value, heads = score_after(game, w, level[parent], state.parts, move)
            if value != UNSETTLED:
                _note(state, parent, move, level[parent].home, value, heads, children)
                continue
            copy(state.moved, level[parent])
            if move != NO_MOVE:
                make(game, state.moved, move)
            if _note_outcomes(state, w, parent, move, children):
                children[0].onto = destination(level[parent], move)
                return 1
    return 0


@inline
def _note_outcomes(state: Record, w: Record, parent: int, move: int, children: Array) -> bool:
    game, moved, outcome = state.game, state.moved, state.outcome
    settle(game, moved, 0)
    held = doubtful = 0
    while True:
        copy(outcome, moved)
        settle(game, outcome, CARDS ^ held)
        if outcome.home == game.deck:
            children[0].home, children[0].parent, children[0].move = game.deck, parent, move
            return True
        if not held:
            doubtful = outcome.home & ~moved.home & ~safe(game, outcome.home)
        value = score(game, w, outcome) + (w.held_ if held else 0)
        _note(state, parent, move, outcome.home, value, heads_of(game, outcome), children)
        if not doubtful:
            return False
        held = doubtful & -doubtful
        doubtful ^= held


@inline
def _note(
    state: Record, parent: int, move: int, home: int, value: int, heads: int, children: Array
) -> None:
    if state.children < len(children):
        bucket = min(max(value - state.floor >> GRAIN, 0), BEAM_BUCKETS - 1)
        child = children[state.children]
        child.home, child.parent, child.move = home, parent, move
        child.onto = mix(mix(heads)) >> HASH_SHIFT & BEAM_LAYOUTS - 1
        child.link, state.heads[bucket] = state.heads[bucket], state.children
        state.children += 1


@entry
def select(
    states: Array, level: Array, children: Array, seen: Array, kept: Array, trail: Array
) -> int:
    """Build the best new children into `kept` and note them in `trail`. Returns how many."""
    state = states[0]
    game, size = state.game, 0
    for slot in range(BEAM_LAYOUTS):
        state.visits[slot] = 0
    for bucket in range(BEAM_BUCKETS):
        at, state.heads[bucket] = state.heads[bucket], 0
        while at and size < len(trail):
            child, position, index = children[at], kept[size], at
            at = child.link
            if child.onto != HAS_WAITED:
                layout, child.onto = child.onto & BEAM_LAYOUTS - 1, HAS_WAITED
                state.visits[layout] += 1
                wait = state.visit_cost * highest(state.visits[layout] + 1 >> 1) >> GRAIN
                due = min(bucket + wait, BEAM_BUCKETS - 1)
                if due > bucket:
                    child.link, state.heads[due] = state.heads[due], index
                    continue
            copy(position, level[child.parent])
            if child.move != NO_MOVE:
                child.onto = destination(position, child.move)
                make(game, position, child.move)
            settle(game, position, child.home)
            hashed = fingerprint(game, position)
            slot = hashed >> 32 & len(seen) - 1
            if seen[slot] != np.int32(hashed):
                seen[slot] = np.int32(hashed)
                trail[size] = child
                size += 1
            else:
                state.duplicates += 1
    return size
