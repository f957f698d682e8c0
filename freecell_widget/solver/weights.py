"""This module loads the tuned weights of the score. `scripts/tune.py` writes weights.json."""

import json
import math
import random
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from statistics import NormalDist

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


@cache
def misjudged(by_suit: bool, count: int, spread: float) -> Array:
    """Return the dive's and the beam's weights in turn, each times its own log-normal factor.

    The factors come from `random.random`, whose numbers are the same in every Python.
    """
    rng, noise = random.Random(0), NormalDist(0, spread)
    true = [tuned(search, by_suit)[0].item() for search in ("dive", "beam")]
    rows = [
        tuple(round(weight * math.exp(noise.inv_cdf(rng.random()))) for weight in true[at % 2])
        for at in range(count)
    ]
    return np.array(rows, WEIGHTS)
