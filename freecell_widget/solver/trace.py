"""A trace is the record of a search."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ..formats.files import write_file
from ..formats.traces import json_lines
from ..model.arguments import whole_number
from ..model.board import Board, canonical_key, position_text
from ..model.dealing import as_board
from ..model.english import counted
from ..model.line import Line, Played, moves_text, trusted_line
from .edges import Edges, ReadEdges
from .macro_moves import ancestry

if TYPE_CHECKING:
    import pandas as pd

Array = Any
# This gives the parts of h, for a node, its board and its h.
Terms = Callable[[int, Board, float], dict[str, float]]
Kind = Literal["textbook", "dive", "beam", "complete", "astar", "file"]
CAP = 200_000
NEVER = -1


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Trace:
    """A Trace holds a search tree, as NumPy arrays with an entry for each node. Node 0 is the root.

    Time is counted in expansions. At most 200,000 nodes are kept, and the solution's after those.

    Attributes:
        start: the board that was searched from.
        algorithm: the search's name.
        unit: what g counts: "moves", "steps", or for some traces from files "edges".
        parent: each node's parent, which comes before it, or -1.
        g, h: the cost so far, and the heuristic's value.
        made, expanded: when each node was made and expanded. -1 is never.
        dropped: when the search gave the node up without expanding it, or -1. IDA* may come back
            and expand it later.
        on_solution: whether the node is on the way to the win.
        frontier: for each time, how many nodes were waiting. If a search does not report what it
            drops, this counts all that it held and had not expanded.
        duplicates: for each time, how many positions had been reached again so far.
        capped: whether the search went on beyond what is kept.
        checked: whether legal moves are known to lead to the node. Only a file can lack them.

    >>> trace = fc.solve(617, goal="fast", trace=True).trace
    >>> last = trace.on_solution.nonzero()[0][-1]
    >>> trace.path(last)[0], trace.board(last).is_won
    (0, True)
    """

    start: Board
    algorithm: str
    unit: str
    parent: Array
    g: Array
    h: Array
    made: Array
    expanded: Array
    dropped: Array
    on_solution: Array
    frontier: Array
    duplicates: Array
    capped: bool
    checked: Array
    _kind: Kind
    _knows_drops: bool  # If not, a node that is not expanded may or may not be waiting.
    _unfinished: Array  # These nodes were expanded, but not all of their moves were tried.
    _edges: Edges
    _terms: Terms
    _repeats: Array  # Each row is a node, and a known one to whose position a move of it led.
    _heuristic: str = ""  # This name tells two runs of one algorithm apart.

    def __len__(self) -> int:
        return len(self.parent)

    def path(self, node: int) -> list[int]:
        """Return the nodes from the root to this one."""
        return ancestry(self.parent, self._checked(node))

    def children(self, node: int) -> list[int]:
        """Return the nodes that were made from this one."""
        children: list[int] = np.flatnonzero(self.parent == self._checked(node)).tolist()
        return children

    def move(self, node: int) -> str:
        """Return the move that made the node, in a few words.

        Cards that then went home are left out.
        """
        node = self._checked(node)
        return self._edges.label(node, int(self.parent[node]))

    def line(self, node: int) -> Line:
        """Return the moves from the start to the node."""
        board, played = self.start, list[Played]()
        for at in self.path(node):
            part = self._edges.line(at, board)
            played += zip(part.moves, part.boards[1:], strict=True)
            board = part.end
        return trusted_line(self.start, played)

    def board(self, node: int) -> Board:
        """Return the node's position."""
        board = self.start
        for at in self.path(node):
            board = self._edges.board(at, board)
        return board

    def terms(self, node: int) -> dict[str, float]:
        """Return the parts that add up to the node's h."""
        return self._terms(node, self.board(node), float(self.h[node]))

    def find(self, board: Board | int) -> list[int]:
        """Return the nodes that have a position, whatever the order of its columns and cells."""
        nodes: list[int] = np.flatnonzero(
            self._keys == hash(canonical_key(as_board(board)))
        ).tolist()
        return nodes

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the trace as JSON Lines, which `read_trace` reads."""
        counts = {"frontier": self.frontier.tolist(), "duplicates": self.duplicates.tolist()}
        about = {"algorithm": self.algorithm, "unit": self.unit, "capped": bool(self.capped)}
        lines = [json_lines.header(self.start, **about, **counts)]
        boards, edges = all_boards(self), self._edges
        columns = (self.parent, self.h, self.made, self.expanded, self.dropped, self.on_solution)
        for node, (parent, h, made, expanded, dropped, is_solution) in enumerate(
            zip(*(c.tolist() for c in columns), strict=True)
        ):
            line: dict[str, Any] = {"id": node, "parent": parent if node else None}
            if isinstance(edges, ReadEdges) and edges.moves[node] is None:
                line["board"] = position_text(boards[node])
            else:
                line["moves"] = moves_text(edges.line(node, boards[parent] if node else self.start))
            line |= {"made": made, "expanded": expanded} | ({} if math.isnan(h) else {"h": h})
            if self._knows_drops or dropped != NEVER:
                line["dropped"] = dropped
            lines.append(line | {"solution": True} if is_solution and boards[node].is_won else line)
        lines += ({"parent": parent, "duplicate": node} for parent, node in self._repeats.tolist())
        write_file(path, "".join(json.dumps(line) + "\n" for line in lines).encode())

    def to_networkx(self) -> Any:
        """Return a networkx DiGraph, with the columns of `to_frame` on its nodes.

        An edge is `duplicate` if it led to a position that the search had already. The solver's
        beam keeps no such edges. One from a file has `checked=False` if its moves were not found.
        """
        try:
            import networkx
        except ImportError:
            raise ImportError("This needs networkx: pip install networkx.") from None
        graph = networkx.DiGraph(algorithm=self.algorithm, capped=self.capped)
        graph.add_nodes_from(self.to_frame().to_dict("index").items())
        _, first, position = np.unique(self._keys, return_index=True, return_inverse=True)
        again = np.flatnonzero(first[position] != np.arange(len(self)))
        graph.add_edges_from(
            np.column_stack([self.parent[again], first[position][again]]).tolist(), duplicate=True
        )
        graph.add_edges_from(self._repeats.tolist(), duplicate=True)
        graph.add_edges_from(self._edges.unchecked(self._repeats.tolist()), checked=False)
        graph.add_edges_from(
            zip(self.parent[1:].tolist(), range(1, len(self)), strict=True), duplicate=False
        )
        unchecked = np.flatnonzero(~self.checked)
        graph.add_edges_from(
            np.column_stack([self.parent[unchecked], unchecked]).tolist(), checked=False
        )
        return graph

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each node. `attrs["capped"]` says whether the search had more.

        A trace from a file also has the column `checked`.
        """
        import pandas as pd

        columns = {"parent": self.parent, "move": list(map(self.move, range(len(self))))}
        names = "g", "h", "made", "expanded", "on_solution", "dropped"
        columns |= {name: getattr(self, name) for name in names}
        columns |= {"checked": self.checked} if self._kind == "file" else {}
        frame = pd.DataFrame(columns).rename_axis("node")
        frame.attrs["capped"] = self.capped
        return frame

    @cached_property
    def _keys(self) -> Array:
        return np.array([hash(canonical_key(board)) for board in all_boards(self)])

    def _checked(self, node: int) -> int:
        return whole_number(node, "A node", 0, len(self) - 1)

    def __repr__(self) -> str:
        capped = ", capped: the search went on" if self.capped else ""
        unchecked = "" if self.checked.all() else f", {(~self.checked).sum():,} unchecked"
        return f"<Trace of {self.algorithm}: {counted(len(self), 'node')}{unchecked}{capped}>"


def all_boards(trace: Trace) -> list[Board]:
    boards: list[Board] = []
    for node, parent in enumerate(trace.parent.tolist()):
        boards.append(trace._edges.board(node, boards[parent] if node else trace.start))
    return boards


def over_time(counts: Array, end: int) -> Array:
    """Return the running total, at each time up to `end`, of what is counted at each time."""
    return np.cumsum(np.pad(counts, (0, end + 1))[: end + 1])


def frontier_sizes(made: Array, left: Array, end: int) -> Array:
    """Return how many nodes had been made and had not left the frontier, at each time."""
    arrived, gone = (over_time(np.bincount(t[(t >= 0) & (t <= end)]), end) for t in (made, left))
    return arrived - gone
