"""These are the kernel functions that Python calls, by module and name, with their arguments.

An argument is an integer, or else a flat array of the type that is named. No two arrays of a call
may overlap. This module needs no Numba.
"""

from typing import Any

import numpy as np

from . import memory as m

BYTES, INT16, INT32, INT64, UINT32 = map(np.dtype, ("u1", "i2", "i4", "i8", "u4"))
_TABLE = (m.SEARCH, m.NODE, UINT32, m.REACH, m.CHILD)

SIGNATURES: dict[str, tuple[Any, ...]] = {
    "astar.astar": (*_TABLE, INT16, m.BOUND, BYTES, BYTES, int),
    "beam.expand": (m.BEAM, m.WEIGHTS, BYTES, m.POSITION, int, int, m.BEAM_CHILD),
    "beam.select": (m.BEAM, m.POSITION, m.BEAM_CHILD, INT32, m.POSITION, m.BEAM_CHILD),
    "bound.tabulate": (m.BOUND, INT64, INT64, BYTES),
    "dive.dive": (m.DIVE, m.WEIGHTS, BYTES, m.DIVE_NODE, m.MACRO_MOVE, m.ATTEMPT),
    "exhaust.exhaust": (*_TABLE, m.WEIGHTS, BYTES, int),
    "lookahead.play": (
        *(m.PLAYER, m.WEIGHTS, BYTES, m.PROSPECT, m.PROSPECT),
        *(m.PLAYED, INT64, m.OUTCOME),
    ),
    "nodes.gather": (m.SEARCH, m.NODE, m.REACH, int, int, m.REACHED),
    "nodes.reindex": (m.SEARCH, m.NODE, UINT32, int, int),
    "nodes.replay": (m.SEARCH, m.NODE, INT64, m.REACH, m.CHILD, m.MACRO_MOVE),
    "tracing.beam_positions": (m.GAME, BYTES, m.BEAM_CHILD, m.POSITION),
    "tracing.describe_nodes": (*_TABLE, INT64, m.POSITION, m.MACRO_MOVE, INT64, INT64),
    "tracing.estimates": (m.SEARCH, m.BOUND, BYTES, m.POSITION, INT64),
    "tracing.scores": (m.GAME, m.WEIGHTS, BYTES, m.POSITION, INT64),
}


def symbol(name: str) -> str:
    """Return a function's name in the built code."""
    return name.replace(".", "_")
