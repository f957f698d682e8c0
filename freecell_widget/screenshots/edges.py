"""This module proposes where cards may lie, from the upright edges in a picture."""

from typing import NamedTuple

import numpy as np

from .lanes import Floats, Pixels

NARROWEST = 24  # No narrower card can be read.
_MOST_COLUMNS, _MOST_ROWS = 1500, 3000  # A larger picture is reduced to this.
_BAND = 6  # Rows are averaged in bands, which keeps a straight edge and loses a texture.


class Box(NamedTuple):
    """A box lies between two upright edges. It may hold a pile, an empty place or nothing."""

    left: float
    top: float
    width: float
    bottom: float


class Edges:
    def __init__(self, rgb: Pixels) -> None:
        height, width, _ = rgb.shape
        self._scale = scale = max(-(-width // _MOST_COLUMNS), -(-height // _MOST_ROWS))
        self._band = scale * _BAND
        bands, columns = height // self._band, width // scale
        rows = rgb[: bands * self._band : scale, : columns * scale].reshape(bands, _BAND, -1)
        sums = rows.sum(axis=1, dtype=np.float32).reshape(bands, columns, scale, 3)
        means = sum(sums[:, :, at] for at in range(scale)) / np.float32(self._band)
        steps = np.diff(means, axis=1, prepend=np.float32(0), append=np.float32(0))
        steps[:, [0, -1]] = 0
        # An edge counts as far as it goes on, the same way, in the bands above and below.
        three = steps[:-2], steps[1:-1], steps[2:]
        lasting = np.minimum(np.minimum(three[0], three[1]), three[2]).clip(0, None)
        lasting += np.maximum(np.maximum(three[0], three[1]), three[2]).clip(None, 0)
        size = np.maximum(np.maximum(*np.abs(lasting[..., :2]).T), np.abs(lasting[..., 2]).T).T
        self._signed: Floats = lasting / (size[..., None] + 20)
        self._strength: Floats = size / (size + 12)
        self._strength[:, [0, -1]] = 0.5  # A card may touch the picture's side.

    def widths(self, count: int, bottom: float | None = None) -> list[float]:
        """Return the likeliest widths of a card. Its right edge is its left one, mirrored."""
        signed = self._signed if bottom is None else self._signed[: int(bottom / self._band)]
        columns = signed.shape[1]
        size = 1 << (columns * 5 // 4).bit_length()
        power = (np.abs(np.fft.rfft(signed, size, axis=1)) ** 2).sum(axis=(0, 2))
        mirrored = -np.fft.irfft(power)[: columns // 4]
        scores = np.convolve(mirrored.clip(0, None), [0.5, 1, 0.5], "same")
        scores[: -(-NARROWEST // self._scale)] = 0
        scores[columns * 2 // 15 :] /= 4  # Eight such cards would not fit.
        found: list[float] = []
        while len(found) < count and scores.max() > 0:
            best = int(scores.argmax())
            found.append(best * self._scale)
            scores[int(best * 0.9) : int(best * 1.1) + 1] = 0
        return found

    def boxes(self, width: float, count: int) -> list[Box]:
        """Return the boxes of about this width, the tallest and clearest first."""
        apart = round(width / self._scale)
        near = _widened(self._strength, max(1, round(0.025 * apart)))
        left, right = self._strength[:, :-apart], self._strength[:, apart:]
        paired = np.minimum(left, near[:, apart:]) + np.minimum(near[:, :-apart], right)
        # Round corners and shadows break an edge for a moment.
        reach = max(1, round(0.12 * width / self._band))
        is_edge = -_widened(-_widened(paired.T, reach), reach) > 0.45
        ends = np.diff(is_edge, axis=1, prepend=False, append=False)
        xs, ys = np.nonzero(ends)
        xs, tops, bottoms = xs[::2], ys[::2], ys[1::2]
        sums = np.pad(paired.cumsum(axis=0), ((1, 0), (0, 0)))
        scores = (sums[bottoms, xs] - sums[tops, xs]) * ((bottoms - tops + 3) * _BAND > 0.7 * apart)
        found: list[Box] = []
        while len(found) < count and scores.any():
            best = scores.argmax()
            x, top, bottom = int(xs[best]), int(tops[best]), int(bottoms[best])
            found.append(Box(x * self._scale, top * self._band, width, (bottom + 2) * self._band))
            shared = np.minimum(bottoms, bottom) - np.maximum(tops, top)
            scores[(abs(xs - x) < 0.13 * apart) & (shared > 0.5 * (bottoms - tops))] = 0
        return found


def _widened(values: Floats, reach: int) -> Floats:
    """Return the greatest value within reach along each row."""
    result = values.copy()
    for shift in range(1, reach + 1):
        np.maximum(result[:, shift:], values[:, :-shift], out=result[:, shift:])
        np.maximum(result[:, :-shift], values[:, shift:], out=result[:, :-shift])
    return result
