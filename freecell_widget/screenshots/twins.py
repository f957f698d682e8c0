"""Twins are two cards of one rank and colour. This module chooses where their suits are unclear.

It compares the strips of one picture, and so can tell apart pips that the namer does not know. It
settles no doubt, since all the twins may agree and be the wrong way round.
"""

import numpy as np

from ..model.cards import DECK
from .assignment import Assignment
from .lanes import CARD, MARGIN, Floats, Pixels, cut_lane
from .sightings import Sighting

_TWINS = tuple(
    tuple(zip(DECK[one::4], DECK[other::4], strict=True)) for one, other in [(0, 3), (1, 2)]
)
_BLACK_ACES = _TWINS[0][0]
_FEWEST = 6  # Fewer pairs do not show how their pips differ.
_WEIGHT = 4.0  # The log odds that are given to a pair for differing as the others do


def with_twins(
    rgb: Pixels, width: float, step: float, sightings: list[Sighting], first: Assignment
) -> list[Sighting] | None:
    """Favour the other suit for doubtful twins that look exchanged. Return None if none do.

    Args:
        step: how much shows of a covered card.
    """
    places = {card: at for at, card in enumerate(first.cards) if card}
    result, is_changed = list(sightings), False
    for twins in _TWINS:
        pairs = [pair for pair in twins if places.keys() >= set(pair)]
        if not any(first.doubts.issuperset(pair) for pair in pairs):
            continue
        strips = np.array(
            [[_strip(rgb, width, step, sightings[places[card]]) for card in pair] for pair in pairs]
        )
        for pair, both, fit in zip(pairs, strips, _fits(strips).tolist(), strict=True):
            odds = _WEIGHT * (fit + _is_second_ornate(both) * (pair == _BLACK_ACES))
            if odds < 0 and first.doubts.issuperset(pair):
                is_changed = True
                for card in pair:
                    chances = sightings[places[card]].chances.copy()
                    chances[card] += odds / 2
                    result[places[card]] = sightings[places[card]]._replace(chances=chances)
    return result if is_changed else None


def _strip(rgb: Pixels, width: float, step: float, seen: Sighting) -> Floats:
    left, bottom = seen.middle - width / 2, seen.top + 0.6 * width
    lane = cut_lane(rgb, left, left + width, seen.top, bottom)
    rows = max(4, min(36, round(step / width * CARD) - 1))
    return np.asarray(lane[:rows, MARGIN + 1 : -MARGIN - 1].mean(axis=2), np.float32)


def _fits(strips: Floats) -> Floats:
    """Return how far each pair differs as the others do, from -1 for the opposite way to 1."""
    fits = np.zeros(len(strips), np.float32)
    if len(strips) < _FEWEST:
        return fits
    differences = (strips[:, 0] - strips[:, 1]).reshape(len(strips), -1)  # The ranks cancel out.
    for at, difference in enumerate(differences):
        others = np.delete(differences, at, axis=0)
        usual = np.median(others, axis=0)
        weights = usual / (others.var(axis=0) + 25) * (abs(usual) > 0.3 * abs(usual).max())
        fits[at] = difference @ weights / (usual @ weights + 1e-6)
    # Where no pip shows, the fits are noise.
    do_agree = np.mean((fits > 0.25) & (fits < 1.8)) > 0.7
    return np.asarray(fits.clip(-1, 1) * do_agree, np.float32)


def _is_second_ornate(strips: Floats) -> int:
    """Many decks have a large ace of spades, whose tip may be all that shows of its suit.

    Return 1 if only the second strip has ink in its middle, -1 if only the first has, or else 0.
    """
    middles = strips[:, 3:, 3 * CARD // 8 : 5 * CARD // 8]
    first, second = (int((abs(middle - np.median(middle)) > 60).sum()) for middle in middles)
    return (second > 4 * first + 6) - (first > 4 * second + 6)
