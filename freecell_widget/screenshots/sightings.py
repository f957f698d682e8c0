"""This module says which card each strip of a pile looks like."""

from typing import NamedTuple

import numpy as np

from . import lanes, networks
from .lanes import CARD, CLOSE_UP, Floats, Pixels
from .piles import Pile

_RANKS, _SUITS, _IS_CARD = slice(0, 13), slice(13, 17), 17
_FAINTEST = -5.5
_LEAST_CHANCE = 0.001


class Sighting(NamedTuple):
    """This may be a card. It has log odds of being one, and a log chance of being each card."""

    middle: float
    top: float
    odds: float
    chances: Floats


def sightings(rgb: Pixels, piles: list[Pile]) -> list[list[Sighting]]:
    """Return those of each pile. Every strip is seen whole twice, and its corner close up."""
    wider = [p._replace(left=p.left - 0.02 * p.width, width=1.05 * p.width) for p in piles]
    whole = (_all_scores(rgb, piles, 1) + _all_scores(rgb, wider, 1)) / 2
    close = _all_scores(rgb, piles, CLOSE_UP)
    # The namer can tell that a strip is no card, but takes the middle of one for a card too.
    odds = 1.5 * np.concatenate([pile.odds for pile in piles]) + whole[:, _IS_CARD].clip(None, 1)
    ranks, suits = (_combined(whole[:, part], close[:, part], odds) for part in (_RANKS, _SUITS))
    chances = (ranks[:, :, None] + suits[:, None]).reshape(-1, 52)
    rows = zip(odds.tolist(), chances, strict=True)
    found = [[Sighting(pile.middle, top, *next(rows)) for top in pile.tops] for pile in piles]
    return [[seen for seen in pile if seen.odds > _FAINTEST] for pile in found]


def _all_scores(rgb: Pixels, piles: list[Pile], part: float) -> Floats:
    return np.vstack([_scores(rgb, pile, part) for pile in piles])


def _scores(rgb: Pixels, pile: Pile, part: float) -> Floats:
    sure = [top for top, odds in zip(pile.tops, pile.odds, strict=True) if odds > 0]
    start, scale = pile.tops[0] - 0.1 * pile.width, part * pile.width / CARD
    right, bottom = pile.left + part * pile.width, pile.tops[-1] + 0.7 * pile.width
    lane = lanes.cut_lane(rgb, pile.left, right, start, bottom)
    ends = [min([y for y in sure if y > top], default=len(rgb)) for top in pile.tops]
    rows = (np.array([pile.tops, ends]).T - start) / scale
    return np.stack([networks.name(lanes.namer_input(lane, *both)) for both in rows.tolist()])


def _combined(whole: Floats, close: Floats, odds: Floats) -> Floats:
    """Return log chances from two views. One that shows less of this deck counts for less."""
    views = _chances(whole), _chances(close)
    is_card = odds >= min(0, odds.max())
    # A view that is blind, or is fooled into one answer, says little about which card is which.
    known = [_entropy(v[is_card].mean(axis=0)) - _entropy(v[is_card]).mean() for v in views]
    share = 1 / (1 + np.exp(6 * (known[0] - known[1])))
    # The close-up misses a rank that is not at the left, and then the views seldom agree.
    share *= np.clip(3 * (whole.argmax(axis=1) == close.argmax(axis=1))[is_card].mean() - 1, 0, 1)
    scores = (1 - share) * whole + share * close
    # A new style can fool the namer, so no answer is ruled out.
    return np.asarray(np.log(_chances(scores) + _LEAST_CHANCE), np.float32)


def _chances(scores: Floats) -> Floats:
    chances = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(chances / chances.sum(axis=-1, keepdims=True), np.float32)


def _entropy(chances: Floats) -> Floats:
    return np.asarray(-(chances * np.log(chances + 1e-9)).sum(axis=-1), np.float32)
