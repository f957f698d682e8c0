"""Most apps space their cards evenly, which shows where one starts that has no clear edge."""

import numpy as np

from .piles import Pile

_CLEAR = 2.0  # The log odds of a card that the finder is sure of
_SLACK = 0.1  # How far from its place a card may be found, in steps


def usual_step(piles: list[Pile]) -> float | None:
    """Return how much shows of most covered cards, or None if there is no such measure."""
    gaps = np.array([gap for pile in piles for gap in pile.gaps])
    if len(gaps) < 8:
        return None
    is_usual = abs(gaps / np.median(gaps) - 1) < _SLACK
    return float(gaps[is_usual].mean()) if is_usual.mean() > 0.5 else None


def in_step(pile: Pile, step: float) -> Pile:
    """If a pile's clear cards keep this step, favour those that do too, and fill the gaps."""
    tops, odds = np.array(pile.tops), np.array(pile.odds)
    steps = (tops - pile.top) / step
    places = steps.round().astype(int)
    is_on = (abs(steps - places) < _SLACK) & (places >= 0)
    likely = is_on & (odds > 0)
    if not is_on[odds > _CLEAR].all() or likely.sum() < 2 or likely.sum() < 0.7 * (odds > 0).sum():
        return pile
    last = places[likely].max()
    odds[is_on & (places <= last)] = odds[is_on & (places <= last)].clip(_CLEAR + 1, None)
    odds[~is_on] -= 3
    unseen = sorted(set(range(last)).difference(places[is_on].tolist()))
    found = [*zip(tops.tolist(), odds.tolist(), strict=True)]
    found = sorted(found + [(pile.top + place * step, _CLEAR) for place in unseen])
    return pile._replace(tops=tuple(y for y, _ in found), odds=tuple(o for _, o in found))
