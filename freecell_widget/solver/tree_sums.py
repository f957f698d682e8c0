"""These sums over a tree take a few passes of NumPy, however deep it is.

A tree is an array of each node's parent, with -1 for the root.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

Array = Any


def path_sums(parent: Array, values: Array) -> Array:
    """Return for each node the sum of its own value and those of all above it."""
    sums = np.array(values, np.int64)
    for nodes, above in _leaps(parent):
        sums[nodes] += sums[above]
    return sums


def subtree_sums(parent: Array, values: Array) -> Array:
    """Return for each node the sum of its own value and those of all below it."""
    sums = np.array(values, np.int64)
    for nodes, above in _leaps(parent):
        np.add.at(sums, above, sums[nodes])
    return sums


def depths(parent: Array) -> Array:
    return path_sums(parent, parent >= 0)


def _leaps(parent: Array) -> Iterator[tuple[Array, Array]]:
    """Yield the nodes that have an ancestor 1, 2, 4, … levels up, with those ancestors."""
    up = np.array(parent, np.intp)
    nodes = np.flatnonzero(up >= 0)
    while len(nodes):
        above = up[nodes]
        yield nodes, above
        up[nodes] = further = up[above]
        nodes = nodes[further >= 0]
