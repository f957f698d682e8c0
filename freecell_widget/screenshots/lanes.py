"""A lane is a slice of the picture, as wide as a card, at the scale that the networks know."""

import math

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]

CARD = 64  # A card's width in a lane
MARGIN = 4  # What a lane shows on either side of the card
WIDTH = CARD + 2 * MARGIN
STEP = 4  # The finder gives an answer for every fourth row.
CLOSE_UP = 0.58  # A small index is also seen in a lane of only this much of the card.
_ABOVE, _TALLEST = 2, 40


def cut_lane(rgb: Pixels, left: float, right: float, top: float, bottom: float) -> Floats:
    """Return the lane of cards that have these edges. Past the picture, its rim is repeated."""
    scale = (right - left) / CARD
    rows = STEP * max(1, math.ceil((bottom - top) / scale / STEP))
    row_taps, row_weights = _taps(top, scale, rows, rgb.shape[0])
    taps, weights = _taps(left - MARGIN * scale, scale, WIDTH, rgb.shape[1])
    first = taps.min()
    part = rgb[:, first : taps.max() + 1]
    tall = sum(part[at] * w[:, None, None] for at, w in zip(row_taps, row_weights, strict=True))
    wide = np.asarray(tall)[:, taps - first] * weights[:, :, None]
    return np.asarray(wide.sum(axis=1), np.float32)


def _taps(start: float, scale: float, count: int, size: int) -> tuple[NDArray[np.intp], Floats]:
    """Return the sources of each new pixel under a triangular filter, and their weights."""
    reach = max(scale, 1)
    centres = start + (np.arange(count) + 0.5) * scale - 0.5
    taps = np.ceil(centres - reach) + np.arange(math.ceil(2 * reach))[:, None]
    weights = np.maximum(0, 1 - np.abs(taps - centres) / reach)
    weights /= weights.sum(axis=0)
    return taps.clip(0, size - 1).astype(np.intp), weights.astype(np.float32)


def finder_input(lane: Floats) -> Floats:
    half = lane[::2, ::2] + lane[1::2, ::2] + lane[::2, 1::2] + lane[1::2, 1::2]
    return half / np.float32(256) - np.float32(2)


def namer_input(lane: Floats, top: float, end: float) -> Floats:
    """Return the strip that shows of a card, without the card that covers it from row `end`."""
    start = round(top) - _ABOVE
    rows = np.arange(start, start + min(_TALLEST, max(8, round(min(end, len(lane))) - start)))
    strip = lane[rows.clip(0, len(lane) - 1)]
    padded = np.zeros((-(-len(rows) // 4) * 4, WIDTH, 3), np.float32)
    padded[: len(rows)] = (strip - strip.mean()) / (strip.std() + 10)
    return padded
