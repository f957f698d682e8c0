"""This module loads the tuned weights of the score.

`scripts/tune.py`, `scripts/fit_beam.py` and `scripts/fit_people.py` write weights.json.
"""

import json
import math
import random
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from statistics import NormalDist

import numpy as np

from .kernel.memory import FEATURES, WEIGHTS, Array

SPREAD = 0.4  # This is the standard deviation of the logarithm of each misjudgement.
# The simulated players take these sets in turn. No games of people are at hand that build by suit.
VIEWS = {False: ("people", "beam", "dive"), True: ("player",)}


def as_array(weights: Mapping[str, int]) -> Array:
    """Return weights as the kernel takes them."""
    return np.array([tuple(weights[name] for name in FEATURES)], WEIGHTS)


@cache
def tuned(search: str, by_suit: bool) -> Array:
    """Return the weights for "dive", "short", "steps", "exhaust", or one of VIEWS."""
    sets = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    return as_array(sets[f"{search} {'suit' if by_suit else 'colour'}"])


@cache
def misjudged(by_suit: bool, games: range, attempt: int) -> Array:
    """Return weights for one try of each game: a set of VIEWS, each weight times its own factor.

    The factors are log-normal, and come from `random.random`, which is the same in every Python.
    """
    views, noise = VIEWS[by_suit], NormalDist(0, SPREAD)

    def weights(game: int) -> tuple[int, ...]:
        rng = random.Random(f"{game} {attempt}")
        true = tuned(views[(game + attempt) % len(views)], by_suit)[0].item()
        return tuple(round(weight * math.exp(noise.inv_cdf(rng.random()))) for weight in true)

    return np.array([weights(game) for game in games], WEIGHTS)
