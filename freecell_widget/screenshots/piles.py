"""This module finds the cards in a box."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
    def gaps(self) -> list[float]:
        """The gaps are how much shows of each covered card that is likely to be there."""
        likely = (y for y, o in zip(self.tops, self.odds, strict=True) if o > 0)
        return [below - above for above, below in pairwise(likely)]

    @property
    def middle(self) -> float:
        return self.left + self.width / 2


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
        odds_of_each = tuple((part[:, 0] - 3 * _is_crowded(tops[first:last], part[:, 0])).tolist())
        piles.append(
            Pile(float(box.left + left), width, tuple(tops[first:last].tolist()), odds_of_each)
        )
    return piles


def _is_crowded(tops: NDArray[np.floating], odds: Floats) -> NDArray[np.bool_]:
    """Return which cards are nearer to a clear one than the clear ones are to each other."""
    clear = tops[odds > 2]
    if len(clear) < 3:
        return np.zeros(len(tops), bool)
    nearest = np.abs(tops[:, None] - clear).min(axis=1)
    return np.asarray((odds <= 2) & (nearest < 0.75 * np.diff(clear).min()))
