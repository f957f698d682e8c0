from itertools import permutations

import numpy as np
import pytest

from freecell_widget.screenshots.matching import cheapest_matching, margins


@pytest.mark.parametrize("columns", [4, 5, 6])
def test_matchings_and_margins_are_those_of_trying_everything(columns):
    rng, rows = np.random.default_rng(columns), np.arange(4)
    every = np.array(list(permutations(range(columns), 4)))
    for _ in range(100):
        costs = rng.integers(-5, 6, (4, columns)).astype(float)
        costs[(rng.random(costs.shape) < 0.2) & ~np.eye(4, columns, dtype=bool)] = np.inf
        totals, choices = costs[rows, every].sum(axis=1), cheapest_matching(costs)
        assert len(set(choices)) == 4
        assert costs[rows, choices].sum() == totals.min()
        next_best = [totals[every[:, row] != choices[row]].min() for row in rows]
        assert list(margins(costs, choices) + totals.min()) == next_best
