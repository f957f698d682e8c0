"""This module decides where the nodes of a search tree are drawn."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..model.arguments import shown
from ..model.errors import FreeCellError
from ..solver.result import Result
from ..solver.trace import Trace
from ..solver.tree_sums import depths, path_sums, subtree_sums


def trace_of(source: object) -> Trace:
    """Return the trace of a result, or the trace itself."""
    trace = source.trace if isinstance(source, Result) else source
    if not isinstance(trace, Trace):
        raise FreeCellError(
            f"Expected the result of fc.solve(…, trace=True) or of fc.search, not {shown(source)}."
        )
    return trace


def names_of(traces: Sequence[Trace]) -> list[str]:
    """Return each search's name. Where several share one, add the heuristic, or else a number."""
    names = [trace.algorithm for trace in traces]
    longer = [f"{trace.algorithm} with {trace._heuristic}" for trace in traces]
    names = [
        long if names.count(name) > longer.count(long) and trace._heuristic.isidentifier() else name
        for trace, name, long in zip(traces, names, longer, strict=True)
    ]
    return [f"{name} ({at})" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


def lay_out(trace: Trace) -> tuple[Any, Any]:
    """Return each node's place from 0 to 1 across, and its depth. Every leaf has the same width."""
    parent = trace.parent
    leaves = subtree_sums(parent, np.bincount(parent[1:], minlength=len(parent)) == 0)
    # With the children of each node side by side, a running total gives what lies to their left.
    order = np.argsort(parent, kind="stable")
    before = np.cumsum(leaves[order]) - leaves[order]
    is_first = np.diff(parent[order], prepend=-2) != 0
    offsets = np.empty_like(before)
    offsets[order] = before - np.maximum.accumulate(before * is_first)
    return (path_sums(parent, offsets) + leaves / 2) / leaves[0], depths(parent)
