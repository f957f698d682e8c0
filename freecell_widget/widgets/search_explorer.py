"""A search tree beside the cards."""

import math
from typing import Any

import numpy as np
import traitlets

from ..model.errors import whole_number
from ..solver.result import Result, Verdict
from ..viz.display import board_svg
from ..viz.tree import lay_out, trace_of
from . import frames
from .base import CardWidget, asset
from .frames import Json

PATH_SHOWN = 200


class SearchExplorer(CardWidget):
    """A zoomable picture of a search, with the cards, g and h of the selected node.

    >>> from freecell_widget import solve
    >>> explorer = SearchExplorer(solve(617, goal="fast", trace=True))
    >>> explorer.selected = 1
    >>> explorer.trace.path(explorer.selected)
    [0, 1]

    Args:
        result: from `solve(…, trace=True)` or from `search`.

    Attributes:
        trace: the result's Trace.
        selected: the index of the selected node. This and `time` are two-way traits.
        time: the tree is shown as it was after this many expansions.
    """

    _esm = asset("explorer.js")
    _css = asset("explorer.css")
    _tree = traitlets.Dict().tag(sync=True)
    _node = traitlets.Dict().tag(sync=True)
    selected = traitlets.Int(0).tag(sync=True)
    time = traitlets.Int(0).tag(sync=True)

    def __init__(self, result: Result) -> None:
        self.trace = trace = trace_of(result)
        x, depth = lay_out(trace)
        self._end = len(trace.frontier) - 1
        whole = {
            "parent": trace.parent,
            "depth": depth,
            "frontier": trace.frontier,
            "duplicates": trace.duplicates,
        }
        whole |= {
            "made": np.minimum(trace.made, self._end),
            "expanded": trace.expanded,
            "solution": trace.on_solution,
        }
        tree: Json = {name: values.astype("<i4").tobytes() for name, values in whole.items()}
        tree |= {"x": x.astype("<f4").tobytes(), "h": trace.h.astype("<f4").tobytes()}
        home = np.array([mask.bit_count() for mask in trace._steps[:, 3].tolist()])
        furthest = (
            np.flatnonzero(trace.on_solution)[-1] if trace.on_solution.any() else home.argmax()
        )
        tree |= {
            "furthest": int(furthest),
            "title": self._title(),
            "summary": self._summary(result, int(home.max())),
        }
        super().__init__(_tree=tree, _node=self._describe(0), time=self._end)

    @traitlets.validate("selected", "time")
    def _in_range(self, proposal: Any) -> int:
        name = proposal.trait.name
        return whole_number(
            proposal.value, name, 0, self._end if name == "time" else len(self.trace) - 1
        )

    @traitlets.observe("selected")
    def _on_select(self, change: Any) -> None:
        self._node = self._describe(change.new)

    def _title(self) -> str:
        start, name = self.trace.start, self.trace.algorithm
        return name[:1].upper() + name[1:] + f" on deal {start.number}" * bool(start.number)

    def _summary(self, result: object, most_home: int) -> str:
        trace = self.trace
        text = result.summary if isinstance(result, Result) else ""
        if isinstance(result, Result) and result.verdict != Verdict.SOLVED:
            deck = 4 * trace.start.rules.ranks
            text += f" No position here has more than {most_home} of the {deck} cards home."
        elif not trace.on_solution.any():
            text += " A beam found the line; this search is the proof that none is shorter."
        return text + f" Capped: only the first {len(trace):,} nodes were kept." * trace.capped

    def _describe(self, node: int) -> Json:
        trace = self.trace
        board, children = trace.board(node), trace.children(node)

        def entry(at: int) -> Json:
            h = float(trace.h[at])
            return {"id": at, "move": trace.move(at), "h": None if math.isnan(h) else h}

        if board.is_won:
            fate = "Won."
        elif not board.legal_moves():
            fate = "A dead end: no card can move."
        elif trace.expanded[node] < 0:
            fate = (
                "Made, but never expanded." if not children else "A stop on the way down a column."
            )
        elif not children:
            beyond = trace.capped and trace.expanded[node] >= self._end
            fate = (
                "Its children are past the cap."
                if beyond
                else "A dead end: no move leads anywhere new, or within the bound."
            )
        else:
            fate = f"Expanded at time {trace.expanded[node]:,}."
        return entry(node) | {
            "piles": frames.piles(board),
            "g": int(trace.g[node]),
            "unit": trace.unit,
            "terms": [[name, value] for name, value in trace._terms(node, board).items()],
            "fate": fate,
            "children": list(map(entry, children)),
            "path": list(map(entry, trace.path(node)[-PATH_SHOWN:])),
        }

    def _picture(self) -> str:
        return board_svg(self.trace.board(self.selected))

    def __repr__(self) -> str:
        return f"<SearchExplorer: {self.trace!r}>"
