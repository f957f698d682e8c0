"""The SearchExplorer shows a search tree beside the cards."""

from typing import Any

import traitlets

from ..controllers.search import SearchController
from ..model.arguments import flag, whole_number
from ..solver.result import Result
from ..solver.trace import Trace
from ..viz.snapshots import Snapshot, Tree, snapshot
from .base import CardWidget, asset, checks, two_way


class SearchExplorer(CardWidget):
    """A SearchExplorer draws a search to zoom into, with the cards, g and h of the selected node.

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
        self._controller = controller = SearchController(result)
        super().__init__(
            _tree=controller.tree,
            _node=controller.node_frame(0),
            time=controller.end,
            four_colour=flag(four_colour, "four_colour"),
        )

    @property
    def trace(self) -> Trace:
        """This is the result's Trace."""
        return self._controller.trace

    @checks("selected")
    def _check_selected(self, node: int) -> int:
        return whole_number(node, "selected", 0, len(self.trace) - 1)

    @checks("time")
    def _check_time(self, time: int) -> int:
        return whole_number(time, "time", 0, self._controller.end)

    @traitlets.observe("selected")
    def _on_select(self, change: Any) -> None:
        self._node = dict(self._controller.node_frame(change.new))

    def _snapshot(self) -> Snapshot:
        trace, about = self.trace, self._tree
        tree = Tree(
            trace.parent,
            self._controller.x,
            self._controller.depth,
            trace.expanded >= 0,
            trace.on_solution,
        )
        board, heading, text = trace.board(self.selected), about["title"], about["summary"]
        return snapshot(board, heading, text, tree=tree, four_colour=self.four_colour)

    def __repr__(self) -> str:
        return f"<SearchExplorer: {self.trace!r}>"
