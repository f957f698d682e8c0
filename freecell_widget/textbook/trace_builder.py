"""A Problem notes here what a search does with it, and the trace is made from those notes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..model.board import Board
from ..solver import trace
from ..solver.macro_moves import MacroMove, Path
from ..solver.result import Stats
from ..solver.trace import NEVER, Trace


@dataclass(slots=True)
class Node:
    """This is a node of the trace."""

    parent: int
    g: int
    made: int
    macro: MacroMove
    h: float = math.nan
    expanded: int = NEVER


@dataclass(slots=True)
class StateCounts:
    """These count how many states the search holds, and how many of those it has not expanded."""

    held: int = 0
    waiting: int = 0


@dataclass(slots=True)
class NodeLink:
    """A link ties a state to its node of the trace.

    It is freed with the state, which is counted.
    """

    counts: StateCounts
    node: int  # -1 past the cap
    g: int
    home: int
    h: float | None = None
    is_waiting: bool = True

    def __del__(self) -> None:
        self.counts.held -= 1
        self.counts.waiting -= self.is_waiting


class TraceBuilder:
    """A trace builder collects nodes.

    A position gets a new one only if it is reached more cheaply.
    """

    def __init__(self, stats: Stats) -> None:
        self.counts, self._stats = StateCounts(), stats
        self._nodes: list[Node] = []
        # The keys are hashes, since states that are held here would count as stored.
        self._known: dict[int, int] = {}
        self._frontier, self._duplicates, self._repeats = [1], [0], 0
        self._capped = False

    def made(self, state: Board, parent: int, g: int, macro: MacroMove) -> NodeLink:
        stats, counts = self._stats, self.counts
        self._capped |= len(self._nodes) >= trace.CAP
        node = self._known.get(hash(state), -1)
        if not self._capped and (node < 0 or g < self._nodes[node].g):
            node = self._known[hash(state)] = len(self._nodes)
            self._nodes.append(Node(parent, g, stats.expanded, macro))
        else:
            self._repeats += 1
        counts.held += 1
        counts.waiting += 1
        stats.stored = max(stats.stored, counts.held)
        return NodeLink(counts, node, g, home=macro[-1])

    def expanded(self, link: NodeLink) -> None:
        if not self._capped and self._stats.expanded:
            self._note_time(self.counts.waiting)
        self._stats.expanded += 1
        self.counts.waiting -= link.is_waiting
        link.is_waiting = False
        if not self._capped and self._nodes[link.node].expanded == NEVER:
            self._nodes[link.node].expanded = self._stats.expanded

    def estimated(self, link: NodeLink, h: float) -> None:
        link.h = h
        if link.node >= 0:
            self._nodes[link.node].h = h

    def close(
        self,
        start: Board,
        name: str,
        states: list[Board],
        path: Path,
        terms: Callable[..., dict[str, float]],
    ) -> Trace:
        """Return the trace.

        `states` and `path` are the solution, or empty; `terms` is given h first.
        """
        nodes, end = self._nodes, self._stats.expanded
        if not self._capped and end:
            # The search has returned and let go of its frontier, so count what it last added.
            added = sum(node.made == end for node in nodes)
            self._note_time(max(self._frontier[-1] - 1, 0) + added)
        chain = [0] if path else []
        for g, (state, macro) in enumerate(zip(states[1:], path[1:], strict=True), 1):
            at = self._known.get(hash(state))
            # It is past the cap, or was reached another way.
            if at is None or nodes[at].parent != chain[-1]:
                made, h = (nodes[at].made, nodes[at].h) if at else (end, math.nan)
                at = len(nodes)
                nodes.append(Node(chain[-1], g, max(made, nodes[chain[-1]].made), macro, h))
            chain.append(at)
        names = "parent", "g", "h", "made", "expanded"
        columns = {name: np.array([getattr(node, name) for node in nodes]) for name in names}
        return Trace(
            start=start,
            algorithm=name,
            unit="steps",
            **columns,
            on_solution=np.isin(np.arange(len(nodes)), chain),
            frontier=np.array(self._frontier),
            duplicates=np.array(self._duplicates),
            capped=self._capped,
            _macros=np.array([node.macro for node in nodes], np.int64),
            _terms=partial(terms, columns["h"]),
        )

    def _note_time(self, frontier: int) -> None:
        self._frontier.append(frontier)
        self._duplicates.append(self._repeats)
