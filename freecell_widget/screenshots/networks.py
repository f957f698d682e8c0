"""The two networks run here, on NumPy alone. scripts/train_reader.py makes their weights.

The finder goes down a lane and says where cards start. The namer says which card a strip shows.
"""

import sys
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

import numpy as np

from .lanes import Floats

_IN_PAGE = sys.platform == "emscripten"
# OpenBLAS shares a larger product among threads, which here only multiplies the CPU time.
_LARGEST_PRODUCT = 2**18


class Layer(NamedTuple):
    """A layer is a convolution. The rows of its kernel are `spacing` apart."""

    channels: int
    size: tuple[int, int] = (3, 3)
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (1, 1)
    spacing: int = 1
    is_residual: bool = False


FINDER = (
    Layer(16, (4, 4), (2, 2)),
    Layer(32, stride=(1, 2)),
    Layer(64, (1, 9), padding=(0, 0)),
    *(Layer(64, (3, 1), (1, 1), (gap, 0), gap, is_residual=True) for gap in (1, 2, 4, 8, 1)),
)
NAMER = (
    Layer(24, (4, 4), (2, 2)),
    Layer(48, stride=(2, 2)),
    Layer(48, is_residual=True),
    Layer(96, stride=(2, 2)),
    Layer(96, is_residual=True),
    Layer(192, (1, 1), padding=(0, 0)),
)


@cache
def _weights() -> dict[str, Floats]:
    with np.load(BytesIO(files(__package__).joinpath("weights.npz").read_bytes())) as stored:
        # Each is laid out as its way of multiplying reads it.
        return {
            name: stored[name].astype(np.float32, "C" if _IN_PAGE else "F") for name in stored.files
        }


def find(pixels: Floats) -> Floats:
    """For each step down a lane, return the log odds that a card starts there, how many steps
    further its top is, and how many tenths of a card further right its left and right edges are.
    """
    return _dense("finder.out", _convolved("finder", FINDER, pixels)[:, 0])


def name(pixels: Floats) -> Floats:
    """Return a strip's scores for 13 ranks and 4 suits, and the log odds that it is a card."""
    features = _convolved("namer", NAMER, pixels).max(axis=(0, 1))
    return _dense("namer.out", np.maximum(_dense("namer.hidden", features), 0))


def _dense(key: str, values: Floats) -> Floats:
    weight, bias = _weights()[f"{key}.weight"], _weights()[f"{key}.bias"]
    # Pyodide's NumPy has no BLAS, and there einsum is twice as fast as matmul.
    if _IN_PAGE or values.ndim == 1:
        return np.asarray(np.einsum("...k,jk->...j", values, weight) + bias)
    rows = _LARGEST_PRODUCT // weight.size
    whole = len(values) // rows * rows
    parts = values[:whole].reshape(-1, rows, values.shape[1]) @ weight.T
    return np.concatenate([parts.reshape(whole, len(bias)), values[whole:] @ weight.T]) + bias


def _convolved(network: str, layers: tuple[Layer, ...], values: Floats) -> Floats:
    for at, layer in enumerate(layers):
        (tall, wide), (down, across), (rim, side) = layer.size, layer.stride, layer.padding
        height, width, depth = values.shape
        padded = np.zeros((height + 2 * rim, width + 2 * side, depth), np.float32)
        padded[rim : rim + height, side : side + width] = values
        span = (tall - 1) * layer.spacing + 1
        windows = np.lib.stride_tricks.sliding_window_view(padded, (span, wide), axis=(0, 1))
        windows = windows[::down, ::across, :, :: layer.spacing].transpose(0, 1, 3, 4, 2)
        sums = _dense(f"{network}.{at}", windows.reshape(-1, tall * wide * depth))
        found = np.maximum(sums, 0).reshape(*windows.shape[:2], -1)
        values = values + found if layer.is_residual else found
    return values
