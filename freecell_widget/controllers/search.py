"""The search explorer's controller holds one search or two, and finds positions in them."""

import base64
import gzip
import json
from collections.abc import Iterator, Sequence

import numpy as np

from ..formats.boards import MAX_CHARACTERS, AmbiguousBoardError, understand
from ..formats.one_line_boards import is_like_a_board, with_line_breaks
from ..formats.solutions import parse_line
from ..model.board import Board, canonical_key
from ..model.english import capitalized, counted
from ..model.errors import FreeCellError
from ..model.line import moves_home
from ..solver import comparing
from ..solver.result import Result
from ..solver.trace import Trace
from ..viz.tree_layout import names_of
from .base import Controller, State
from .frames import AnswerData, FoundFrame
from .intents import FindPosition, Intent, not_understood
from .search_frames import ComparisonFrame
from .search_tree import SearchTree

MAX_FOUND = 200
Searches = Result | Trace | Sequence[Result | Trace]


class SearchController(Controller):
    """This controller does all that a SearchExplorer does in Python.

    Attributes:
        end: the last time of the longer search, in expansions.
    """

    view = "explorer"

    def __init__(self, searches: Searches) -> None:
        super().__init__()
        results = searches if isinstance(searches, list | tuple) else [searches]
        if not 1 <= len(results) <= 2:
            raise FreeCellError(f"An explorer shows one search or two, not {len(results)}.")
        self.trees = [SearchTree(result) for result in results]  # type: ignore[arg-type]
        traces = [tree.trace for tree in self.trees]
        if len({(canonical_key(trace.start), trace.start.rules) for trace in traces}) > 1:
            raise FreeCellError("The two searches must start from the same board.")
        names = map(capitalized, names_of(traces))
        self.end = max(tree.end for tree in self.trees)
        self.comparison = self._compare(*traces) if len(traces) == 2 else None
        twins = [comparing.twins(*traces[::step]) for step in (1, -1) if self.comparison]
        self.frames = [
            tree.frame(name, twin)
            for tree, name, twin in zip(self.trees, names, twins or [np.zeros(0)], strict=True)
        ]
        self.select(0, 0)

    @property
    def state(self) -> State:
        return {"_trees": self.frames, "_comparison": self.comparison, "_node": self._node}

    def select(self, search: int, node: int) -> None:
        self._node = self.trees[search].node_frame(search, node)
        self.changed.emit()

    def handle_intent(self, intent: Intent) -> AnswerData:
        if not isinstance(intent, FindPosition):
            raise not_understood(intent)
        return {"found": self.find(intent.text)}

    def find(self, text: str) -> FoundFrame:
        """Return the nodes that have a board, or the position after some moves from the start."""
        try:
            boards = list(self._boards(text[: MAX_CHARACTERS + 1]))
        except AmbiguousBoardError as error:
            return {"nodes": [], "text": error.summary}
        except FreeCellError as error:
            return {"nodes": [], "text": str(error)}
        nodes = [
            (search, node)
            for search, tree in enumerate(self.trees)
            for node in next(filter(None, map(tree.trace.find, boards)), [])[:MAX_FOUND]
        ]
        if nodes:
            return {"nodes": nodes, "text": ""}
        if any(tree.trace.capped for tree in self.trees):
            return {"nodes": [], "text": "That position is not among the nodes that were kept."}
        skips = any(tree.trace._kind in ("dive", "beam", "complete") for tree in self.trees)
        why = " One edge of the solver's tree can be several moves." if skips else ""
        return {"nodes": [], "text": f"No node has that position.{why}"}

    def saved_state(self) -> State:
        """Return the state of a page without Python, as a new reader should find it."""
        start = {"active": 0, "selected": 0, "time": self.end}
        nodes = {"_node": self.trees[0].node_frame(0, 0), "_saved": self._saved_nodes()}
        return self.state | start | nodes

    def _saved_nodes(self) -> str:
        """Return every node as JSON, compressed and in base 64."""
        text = json.dumps([tree.saved_nodes() for tree in self.trees], separators=(",", ":"))
        return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()

    def _boards(self, text: str) -> Iterator[Board]:
        """Yield each reading, and the same with its safe cards home, as the solver has it."""
        for board in _readings(text, self.trees[0].trace.start):
            yield board
            yield from [after for _, after in moves_home(board)][-1:]

    def _compare(self, *traces: Trace) -> ComparisonFrame:
        ours, theirs = map(comparing.expanded_positions, traces)
        shared, nodes = comparing.parting(*traces)
        sentences = [
            f"Both expanded {counted(len(ours & theirs), 'position')}. The first expanded "
            f"{len(ours - theirs):,} that the second did not, and the second "
            f"{len(theirs - ours):,} that the first did not."
        ]
        if nodes is None:
            sentences.append("They expand them in the same order, until one search ends.")
        elif shared:
            moves = [trace.move(node) for trace, node in zip(traces, nodes, strict=True)]
            sentences.append(
                f"They part after {counted(shared, 'expansion')}: the first goes on with node "
                f"{nodes[0]:,} ({moves[0]}), and the second with node {nodes[1]:,} ({moves[1]})."
            )
        else:
            sentences.append("They differ from the start, as when only one sends safe cards home.")
        return {"summary": " ".join(sentences), "parting": list(nodes or ())}


def _readings(text: str, start: Board) -> list[Board]:
    try:
        return [parse_line(text, start).end]
    except FreeCellError as error:
        as_moves = error
    boards, errors = [], []
    for lines in with_line_breaks(text, start):
        try:
            boards.append(understand(lines, start.rules).board)
        except FreeCellError as error:
            errors.append(error)
    if not boards:
        raise errors[-1] if "\n" in text.strip() or is_like_a_board(text) else as_moves
    return boards
