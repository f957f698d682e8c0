"""A trace is the record of a search."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..model.arguments import whole_number
from ..model.board import Board
from ..model.english import counted
from ..model.line import Line
from .macro_moves import ancestry, follow, macro_notation

if TYPE_CHECKING:
    import pandas as pd

Array = Any
# This gives the parts of h, for a node and its board.
Terms = Callable[[int, Board], dict[str, float]]
CAP = 200_000
NEVER = -1


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Trace:
    """A Trace holds a search tree, as NumPy arrays with an entry for each node. Node 0 is the root.

    Time is counted in expansions. At most 200,000 nodes are kept, and the solution's after those.

    Attributes:
        start: the board that was searched from.
        algorithm: the search's name.
        unit: what g counts, "moves" or "steps".
        parent: each node's parent, which comes before it, or -1.
        g, h: the cost so far, and the heuristic's value.
        made, expanded: when each node was made and expanded. -1 is never.
        on_solution: whether the node is on the way to the win.
        frontier: for each time, how many nodes were waiting.
        duplicates: for each time, how many positions had been reached again so far.
        capped: whether the search went on beyond what is kept.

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
    on_solution: Array
    frontier: Array
    duplicates: Array
    capped: bool
    _macros: Array
    _terms: Terms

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
        parked, card, onto, _ = self._macros[self._checked(node)].tolist()
        return macro_notation(parked, card, onto) if node and card >= 0 else "start"

    def line(self, node: int) -> Line:
        """Return the moves from the start to the node."""
        path = self._macros[self.path(node)].tolist()
        # A beam's root has several outcomes, which differ only in what is sent home.
        return follow(self.start, path[1:] if path[1:] and path[1][1] < 0 else path)

    def board(self, node: int) -> Board:
        """Return the node's position."""
        return self.line(node).end

    def terms(self, node: int) -> dict[str, float]:
        """Return the parts that add up to the node's h."""
        return self._terms(node, self.board(node))

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each node. `attrs["capped"]` says whether the search had more."""
        import pandas as pd

        columns = {"parent": self.parent, "move": list(map(self.move, range(len(self))))}
        columns |= {
            name: getattr(self, name) for name in ("g", "h", "made", "expanded", "on_solution")
        }
        frame = pd.DataFrame(columns).rename_axis("node")
        frame.attrs["capped"] = self.capped
        return frame

    def _checked(self, node: int) -> int:
        return whole_number(node, "A node", 0, len(self) - 1)

    def __repr__(self) -> str:
        capped = ", capped: the search went on" if self.capped else ""
        return f"<Trace of {self.algorithm}: {counted(len(self), 'node')}{capped}>"


def cards_home(trace: Trace) -> Array:
    """Return how many cards are home at each node."""
    return np.array([home.bit_count() for home in trace._macros[:, -1].tolist()])
