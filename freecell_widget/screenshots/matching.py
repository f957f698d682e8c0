"""This module gives each row of a table of costs its own column, at the least total cost."""

import numpy as np
from numpy.typing import NDArray

Costs = NDArray[np.float64]
Choices = NDArray[np.intp]


def cheapest_matching(costs: Costs) -> Choices:
    """Return each row's column, by the Hungarian method. There must be a finite solution."""
    rows, columns = costs.shape
    prices, owners = np.zeros(columns), np.full(columns, -1, np.intp)
    choices, waiting = np.zeros(rows, np.intp), []
    for row, column in enumerate(costs.argmin(axis=1).tolist()):
        if owners[column] < 0:
            owners[column], choices[row] = row, column
        else:
            waiting.append(row)
    for start in waiting:
        distances, came_from = costs[start] - prices, np.full(columns, start, np.intp)
        is_open = np.ones(columns, bool)
        while True:
            column = int(np.where(is_open, distances, np.inf).argmin())
            if (row := int(owners[column])) < 0:
                break
            is_open[column] = False
            reduced = costs[row] - prices
            further = reduced + (distances[column] - reduced[column])
            is_nearer = is_open & (further < distances)
            distances[is_nearer], came_from[is_nearer] = further[is_nearer], row
        prices[~is_open] += distances[~is_open] - distances[column]
        while row != start:
            row = int(came_from[column])
            owners[column], choices[row], column = row, column, int(choices[row])
    return choices


def margins(costs: Costs, choices: Choices) -> Costs:
    """Return for each row the least extra cost of a matching that gives it another column."""
    rows = len(costs)
    extra = costs - costs[np.arange(rows), choices][:, None]
    # A change is a cycle in which each row takes the next one's column. The last node stands for
    # the spare columns.
    steps = np.zeros((rows + 1, rows + 1))
    steps[:rows, :rows] = extra[:, choices]
    steps[:rows, rows] = np.delete(extra, choices, axis=1).min(axis=1, initial=np.inf)
    np.fill_diagonal(steps, np.inf)
    for via in range(rows + 1):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return steps.diagonal()[:rows]
