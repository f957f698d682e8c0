"""This module loads the tuned weights of the score. `scripts/tune.py` writes weights.json."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np

from .kernel.memory import FEATURES, WEIGHTS, Array


def as_array(weights: Mapping[str, int]) -> Array:
    """Return weights as the kernel takes them."""
    return np.array([tuple(weights[name] for name in FEATURES)], WEIGHTS)


@cache
def tuned(search: str, by_suit: bool) -> Array:
    """Return the weights for "dive", "beam", "steps" or "exhaust"."""
    sets = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    return as_array(sets[f"{search} {'suit' if by_suit else 'colour'}"])
