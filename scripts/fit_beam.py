"""Fit the weights of the default search, and write them to freecell_widget/solver/weights.json.

CMA-ES can afford only a narrow beam. This runs a wide one with the weights that it found, and fits
a score that puts the positions of each winning line before the others of their levels. The result
is the mean of the two, which does better than either. It takes a few minutes.
"""

import json
import random
from collections.abc import Iterator
from itertools import cycle, islice
from types import SimpleNamespace

import numpy as np
from tune import BY_SUIT, DEALS, FILE, save

import freecell_widget as fc
from freecell_widget.solver import paths, short
from freecell_widget.solver.budget import Budget, Stats
from freecell_widget.solver.engine import call
from freecell_widget.solver.kernel.memory import BEAM_CHILD, FEATURES, GAME, POSITION, Array
from freecell_widget.solver.limits import Limits
from freecell_widget.solver.weights import as_array

GAMES = {"colour": ((fc.FREECELL,), 1_500), "suit": (BY_SUIT, 600)}
WIDTH, RIVALS, RIDGE = 1_500, 16, 30
OF_THE_SEARCH = {"visit": 250, "held": 300}  # These are not of a position, and were found by trial.
FITTED = [name for name in FEATURES if name not in OF_THE_SEARCH]
UNITS = [as_array({name: int(name == one) for name in FEATURES}) for one in FITTED]


def levels_of(board: bytes, weights: Array) -> Iterator[tuple[Array, int]]:
    """Yield the positions of each level of a beam that wins, and which of them led to the win."""
    trails: list[Array] = []
    recorder = SimpleNamespace(beam=lambda found, *_: trails.extend(found))
    if not short.run_beam(board, weights, Budget(Limits(), Stats()), WIDTH, 60, recorder=recorder):
        return
    starts = np.cumsum([0, *map(len, trails)])
    trail, positions = np.concatenate(trails, dtype=BEAM_CHILD), np.zeros(starts[-1], POSITION)
    trail["parent"] += np.append(-1, starts[:-2]).repeat(np.diff(starts))
    call("tracing.beam_positions", np.zeros(1, GAME), board, trail, positions)
    at = len(trail) - 1
    for level in reversed(range(len(trails) - 1)):
        at = trail["parent"][at]
        yield positions[starts[level] : starts[level + 1]], at - starts[level]


def differences(board: bytes, weights: Array, rng: random.Random) -> Iterator[Array]:
    """Yield the features of some other positions of each level, less those of its winner."""
    for level, winner in levels_of(board, weights):
        if len(level) >= 100:
            positions = level[[winner, *rng.sample(range(len(level)), RIVALS)]]
            values = np.zeros((len(UNITS), len(positions)), np.int64)
            for unit, row in zip(UNITS, values, strict=True):
                call("tracing.scores", np.zeros(1, GAME), unit, board, positions, row)
            yield values.T[1:] - values.T[0]


def logistic_fit(rows: Array) -> Array:
    """Return the weights that make each row likeliest to be positive, by Newton's method."""
    weights, ridge = np.zeros(len(FITTED)), RIDGE * np.eye(len(FITTED))
    for _ in range(8):
        wrong = 1 / (1 + np.exp(np.clip(rows @ weights, -30, 30)))
        curvature = (rows * (wrong * (1 - wrong))[:, None]).T @ rows + ridge
        weights += np.linalg.solve(curvature, wrong @ rows - ridge @ weights)
    return weights


def fit(kind: str, tuned: dict[str, int]) -> dict[str, int]:
    (games, count), rng = GAMES[kind], random.Random(kind)
    boards = (paths.encode(fc.deal(rng.choice(DEALS), rules=rules)) for rules in cycle(games))
    weights = as_array(tuned | OF_THE_SEARCH)
    found = [rows for board in islice(boards, count) for rows in differences(board, weights, rng)]
    rows, old = np.concatenate(found).astype(float), np.array([tuned[name] for name in FITTED])
    new = logistic_fit(rows)
    mean = (old + new * (rows @ old).mean() / (rows @ new).mean()) / 2
    return dict(zip(FITTED, np.round(mean).astype(int).tolist(), strict=True)) | OF_THE_SEARCH


if __name__ == "__main__":
    sets = json.loads(FILE.read_text("utf-8"))
    save(sets | {f"short {kind}": fit(kind, sets[f"beam {kind}"]) for kind in GAMES})
