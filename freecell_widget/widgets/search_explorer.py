"""The SearchExplorer shows a search tree, or two, beside the cards."""

import os
from typing import Any

import traitlets

from ..controllers.search import SearchController, Searches
from ..formats.files import checked_path
from ..model.arguments import flag, one_of, whole_number
from ..model.errors import FreeCellError
from ..solver.trace import Trace
from ..viz.snapshots import Snapshot, Tree, snapshot
from ..web.offline import save_view
from .base import CardWidget, checks, two_way

COLOURINGS = ("state", "h", "time", "home")


class SearchExplorer(CardWidget):
    """A SearchExplorer draws a search to zoom into, with the cards, g and h of the selected node.

    >>> explorer = SearchExplorer(fc.solve(617, goal="fast", trace=True))
    >>> explorer.selected = 1
    >>> explorer.trace.path(explorer.selected)
    [0, 1]

    Args:
        result: from `solve(…, trace=True)` or from `search`, or a Trace. A list of two searches of
            one board shows both on one clock.
        four_colour: whether each suit has a colour of its own.

    Attributes:
        selected: the index of the selected node. All four attributes are two-way traits.
        active: which of two searches has the selected node, 0 or 1.
        time: the tree is shown as it was after this many expansions.
        colour_by: what the tree's colours show: "state", "h", "time", or "home" for cards home.
    """

    _script = "explorer.js"
    _controller: SearchController
    _trees = traitlets.List[Any]().tag(sync=True)
    _comparison = traitlets.Dict(None, allow_none=True).tag(sync=True)
    _node = traitlets.Dict().tag(sync=True)
    selected = two_way(traitlets.Int(0))
    active = two_way(traitlets.Int(0))
    time = two_way(traitlets.Int(0))
    colour_by = two_way(traitlets.Unicode("state"))

    def __init__(self, result: Searches, *, four_colour: bool = False) -> None:
        controller = SearchController(result)
        super().__init__(
            controller, time=controller.end, four_colour=flag(four_colour, "four_colour")
        )

    @property
    def trace(self) -> Trace:
        """This is the Trace of the active search."""
        return self._controller.trees[self.active].trace

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the explorer as one ".html" file that works offline.

        It opens with the whole tree and the root selected, in the colours that it has now.

        >>> SearchExplorer(fc.search(next(iter(fc.SMALL_DEALS)))).save("astar.html")
        """
        if checked_path(path).suffix.lower() not in (".html", ".htm"):
            raise FreeCellError(f'The name must end in ".html", not {os.fspath(path)!r}.')
        state = {name: getattr(self, name) for name in self.trait_names(two_way=True)}
        state |= self._controller.saved_state()
        save_view(path, self._trees[0]["title"], "explorer", state)

    @checks("active")
    def _check_active(self, search: int) -> int:
        return whole_number(search, "active", 0, len(self._controller.trees) - 1)

    @checks("selected")
    def _check_selected(self, node: int) -> int:
        # Both may change at once, and this check may come first.
        whole_number(self.active, "active", 0, len(self._controller.trees) - 1)
        return whole_number(node, "selected", 0, len(self.trace) - 1)

    @checks("time")
    def _check_time(self, time: int) -> int:
        return whole_number(time, "time", 0, self._controller.end)

    @checks("colour_by")
    def _check_colouring(self, colouring: str) -> str:
        return str(one_of(colouring, "colour_by", COLOURINGS))

    @traitlets.observe("selected", "active")
    def _on_select(self, change: Any) -> None:
        if self.selected >= len(self.trace):
            self.selected = 0
        self._controller.select(self.active, self.selected)

    def _snapshot(self) -> Snapshot:
        shown, about = self._controller.trees[self.active], self._trees[self.active]
        trace = shown.trace
        tree = Tree(trace.parent, shown.x, shown.depth, trace.expanded >= 0, trace.on_solution)
        text = about["summary"] + (f" {self._comparison['summary']}" if self._comparison else "")
        board = trace.board(self.selected)
        return snapshot(board, about["title"], text, tree=tree, four_colour=self.four_colour)

    def __repr__(self) -> str:
        traces = " and ".join(repr(tree.trace) for tree in self._controller.trees)
        return f"<SearchExplorer: {traces}>"
