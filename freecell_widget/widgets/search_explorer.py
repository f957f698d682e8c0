"""A search tree beside the cards."""

import math
from typing import Any

import numpy as np
import traitlets

from ..model.arguments import flag, whole_number
from ..model.board import Board, title
from ..solver.result import Result, Verdict
from ..solver.trace import Trace, cards_home
from ..viz.snapshots import Snapshot, Tree, snapshot
from ..viz.tree_layout import lay_out, trace_of
from . import frames
from .base import CardWidget, asset, checks, two_way
from .frames import Json

PATH_SHOWN = 200


class SearchExplorer(CardWidget):
    """A zoomable picture of a search, with the cards, g and h of the selected node.

    >>> explorer = SearchExplorer(fc.solve(617, goal="fast", trace=True))
    >>> explorer.selected = 1
    >>> explorer.trace.path(explorer.selected)
    [0, 1]

    Args:
        result: from `solve(…, trace=True)` or from `search`; or its Trace.
        four_colour: whether each suit has a colour of its own.

    Attributes:
        selected: the index of the selected node. This and `time` are two-way traits.
        time: the tree is shown as it was after this many expansions.
    """

    _esm = asset("explorer.js")
    _tree = traitlets.Dict().tag(sync=True)
    _node = traitlets.Dict().tag(sync=True)
    selected = two_way(traitlets.Int(0))
    time = two_way(traitlets.Int(0))

    def __init__(self, result: Result | Trace, *, four_colour: bool = False) -> None:
        self._trace = trace = trace_of(result)
        self._x, self._depth = lay_out(trace)
        self._end = len(trace.frontier) - 1
        whole = {
            "parent": trace.parent,
            "depth": self._depth,
            "made": np.minimum(trace.made, self._end),
            "expanded": trace.expanded,
            "solution": trace.on_solution,
            "frontier": trace.frontier,
            "duplicates": trace.duplicates,
        }
        tree: Json = {name: values.astype("<i4").tobytes() for name, values in whole.items()}
        tree |= {"x": self._x.astype("<f4").tobytes(), "h": trace.h.astype("<f4").tobytes()}
        home = cards_home(trace)
        won = np.flatnonzero(trace.on_solution)
        tree["furthest"] = int(won[-1] if len(won) else home.argmax())
        tree |= {"title": self._title(), "summary": self._summary(result, int(home.max()))}
        four_colour = flag(four_colour, "four_colour")
        super().__init__(
            _tree=tree, _node=self._describe(0), time=self._end, four_colour=four_colour
        )

    @property
    def trace(self) -> Trace:
        """The result's Trace."""
        return self._trace

    @checks("selected")
    def _within_the_tree(self, node: int) -> int:
        return whole_number(node, "selected", 0, len(self.trace) - 1)

    @checks("time")
    def _within_the_search(self, time: int) -> int:
        return whole_number(time, "time", 0, self._end)

    @traitlets.observe("selected")
    def _on_select(self, change: Any) -> None:
        self._node = self._describe(change.new)

    def _title(self) -> str:
        name = self.trace.algorithm
        return f"{name[:1].upper()}{name[1:]}: {title(self.trace.start)}"

    def _summary(self, result: Result | Trace, most_home: int) -> str:
        trace, sentences = self.trace, []
        if isinstance(result, Result):
            sentences.append(result.summary)
            if result.verdict != Verdict.SOLVED:
                deck = 4 * trace.start.rules.ranks
                sentences.append(
                    f"No position here has more than {most_home} of the {deck} cards home."
                )
            elif not trace.on_solution.any():
                goal = "is the proof" if result.is_optimal else "set out to prove"
                sentences.append(
                    f"Another search found the line; this one {goal} that none is shorter."
                )
        if trace.capped:
            sentences.append(f"Capped: only the first {len(trace):,} nodes were kept.")
        return " ".join(sentences)

    def _describe(self, node: int) -> Json:
        trace = self.trace
        board, children = trace.board(node), trace.children(node)

        def entry(at: int) -> Json:
            h = float(trace.h[at])
            return {"id": at, "move": trace.move(at), "h": None if math.isnan(h) else h}

        return entry(node) | {
            "piles": frames.piles(board),
            "g": int(trace.g[node]),
            "unit": trace.unit,
            "terms": [[name, value] for name, value in trace.terms(node).items()],
            "fate": self._fate(node, board, children),
            "children": list(map(entry, children)),
            "path": list(map(entry, trace.path(node)[-PATH_SHOWN:])),
        }

    def _fate(self, node: int, board: Board, children: list[int]) -> str:
        expanded = self.trace.expanded[node]
        if board.is_won:
            return "Won."
        if not board.legal_moves():
            return "A dead end: no card can move."
        if expanded < 0:
            return "A stop on the way down a column." if children else "Made, but never expanded."
        if children:
            return f"Expanded at time {expanded:,}."
        if self.trace.capped and expanded >= self._end:
            return "Its children are past the cap."
        return "A dead end: no move leads anywhere new, or within the bound."

    def _snapshot(self) -> Snapshot:
        trace, about = self.trace, self._tree
        tree = Tree(trace.parent, self._x, self._depth, trace.expanded >= 0, trace.on_solution)
        return snapshot(trace.board(self.selected), about["title"], about["summary"], tree=tree)

    def __repr__(self) -> str:
        return f"<SearchExplorer: {self.trace!r}>"
