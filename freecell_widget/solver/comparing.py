"""This module compares two traces of one board by their positions."""

from typing import Any, NamedTuple

import numpy as np

from .trace import Array, Trace


class Parting(NamedTuple):
    """Two searches first expand `shared` positions in the same order, and then these nodes.

    `nodes` is None if one search ends before they differ.
    """

    shared: int
    nodes: tuple[int, int] | None


def in_order_of_expansion(trace: Trace) -> Array:
    nodes = np.flatnonzero(trace.expanded >= 0)
    return nodes[np.argsort(trace.expanded[nodes], kind="stable")]


def twins(trace: Trace, other: Trace) -> Array:
    """Return for each node the other's node with its position, expanded if possible, or -1."""
    nodes: Any = np.append(in_order_of_expansion(other), np.flatnonzero(other.expanded < 0))
    keys, first = np.unique(other._keys[nodes], return_index=True)
    at = np.searchsorted(keys, trace._keys).clip(max=len(keys) - 1)
    return np.where(keys[at] == trace._keys, nodes[first[at]], -1)


def expanded_positions(trace: Trace) -> set[int]:
    return set(trace._keys[trace.expanded >= 0].tolist())


def parting(one: Trace, other: Trace) -> Parting:
    ours, theirs = in_order_of_expansion(one), in_order_of_expansion(other)
    length = min(len(ours), len(theirs))
    differ = np.flatnonzero(one._keys[ours[:length]] != other._keys[theirs[:length]])
    if len(differ) == 0:
        return Parting(length, None)
    return Parting(int(differ[0]), (int(ours[differ[0]]), int(theirs[differ[0]])))
