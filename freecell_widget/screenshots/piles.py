"""This module finds the cards in a box, and says what each looks like."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from . import lanes, networks
from .edges import NARROWEST, Box
from .lanes import CARD, STEP, Floats, Pixels

LONGEST = 14  # No column is taller, in card widths.
_FAINTEST = -3.5  # A card with lower log odds is not even considered.
_WIDEST_STRIP = 1.08  # Cards whose tops are further apart, in card widths, are in two piles.


class Pile(NamedTuple):
    """A pile is cards that overlap. Each has its top, and the log odds that it is there."""

    left: float
    width: float
    tops: tuple[float, ...]
    odds: tuple[float, ...]

    @property
    def size(self) -> float:
        """The size is the expected number of cards."""
        return float((1 / (1 + np.exp(-np.array(self.odds)))).sum())

    @property
    def top(self) -> float:
        return next((y for y, o in zip(self.tops, self.odds, strict=True) if o > 0), self.tops[0])

    @property
    def middle(self) -> float:
        return self.left + self.width / 2


class Sighting(NamedTuple):
    """This may be a card. It has log odds of being one, and a log chance of being each card."""

    middle: float
    top: float
    odds: float
    chances: Floats


def piles_in(rgb: Pixels, box: Box) -> list[Pile]:
    scale = box.width / CARD
    start = max(box.top - 0.45 * box.width, -0.15 * box.width)
    end = min(box.bottom + 0.2 * box.width, len(rgb), start + LONGEST * box.width)
    lane = lanes.cut_lane(rgb, box.left, box.left + box.width, start, end)
    found = networks.find(lanes.finder_input(lane))
    odds = found[:, 0].copy()
    steps = []
    while odds.max() > _FAINTEST:
        steps.append(int(odds.argmax()))
        odds[max(0, steps[-1] - 1) : steps[-1] + 2] = -np.inf
        # Where two steps claim one card, the finder means the row between them.
        rows = np.arange(len(found)) + found[:, 1].clip(-1, 1)
        odds[abs(rows - rows[steps[-1]]) < 2] = -np.inf
    found = found[sorted(steps)]
    tops = start + (np.sort(steps) + 0.5 + found[:, 1]) * STEP * scale
    breaks = np.flatnonzero(np.diff(tops) > _WIDEST_STRIP * box.width) + 1
    piles = []
    for first, last in pairwise([0, *breaks, len(tops)] if steps else []):
        part = found[first:last]
        left, right = np.average(part[:, 2:], 0, 1 / (1 + np.exp(-part[:, 0]))) * box.width / 10
        width = max(NARROWEST, float(box.width + right - left))
        odds_of_each = tuple(part[:, 0].tolist())
        piles.append(
            Pile(float(box.left + left), width, tuple(tops[first:last].tolist()), odds_of_each)
        )
    return piles


def sightings(rgb: Pixels, pile: Pile) -> list[Sighting]:
    """Name the cards of a pile. Each is seen at two scales, and the scores are averaged."""
    scores = np.zeros((len(pile.tops), 18), np.float32)
    sure = [top for top, odds in zip(pile.tops, pile.odds, strict=True) if odds > 0]
    for growth in (-0.012, 0.02):
        left, width = pile.left - growth * pile.width, pile.width * (1 + 2 * growth)
        start, scale = pile.tops[0] - (0.1 + growth) * width, width / CARD
        lane = lanes.cut_lane(rgb, left, left + width, start, pile.tops[-1] + 0.8 * width)
        for at, top in enumerate(pile.tops):
            end = min([y for y in sure if y > top], default=len(rgb))
            strip = lanes.namer_input(lane, (top - start) / scale, (end - start) / scale)
            scores[at] += networks.name(strip) / 2
    chances = _log_chances(scores[:, :13])[:, :, None] + _log_chances(scores[:, 13:17])[:, None]
    odds = np.array(pile.odds) + scores[:, 17].clip(None, 3)
    return [
        Sighting(pile.middle, top, float(odds[at]), chances[at].ravel())
        for at, top in enumerate(pile.tops)
    ]


def _log_chances(scores: Floats) -> Floats:
    """A new style can fool the namer, so its scores are softened and no answer is ruled out."""
    chances = np.exp((scores - scores.max(axis=1, keepdims=True)) / 1.2)
    return np.asarray(np.log(chances / chances.sum(axis=1, keepdims=True) + 0.001), np.float32)
