"""This module describes one search's tree to the explorer, and any one of its nodes."""

import math
from typing import Any

import numpy as np

from ..model.board import Board, title
from ..solver.result import Result, Verdict
from ..solver.trace import Trace, all_boards
from ..viz.tree_layout import lay_out, trace_of
from .frames import NodeEntry, NodeFrame, SavedNode, TreeFrame
from .positions import piles

MAX_PATH_SHOWN = 200
MAX_SAVED_TERMS = 3_000  # The solver's terms take a millisecond for each node.


class SearchTree:
    """A SearchTree is one search as the explorer shows it.

    Attributes:
        x, depth: where each node is drawn.
        end: the last time of the search, in expansions.
    """

    def __init__(self, result: Result | Trace) -> None:
        self._result, self.trace = result, trace_of(result)
        self.x, self.depth = lay_out(self.trace)
        self.end = len(self.trace.frontier) - 1
        self._has_children = np.isin(np.arange(len(self.trace)), self.trace.parent)

    def frame(self, name: str, twins: Any) -> TreeFrame:
        trace, result = self.trace, self._result
        home, solution = trace._edges.cards_home(), np.flatnonzero(trace.on_solution)
        obstacle = result.obstacle if isinstance(result, Result) else None
        is_scored = any(term.startswith("points") for term in trace.terms(0))
        return {
            "name": name,
            "title": f"{name}: {title(trace.start)}",
            "summary": self._summary(int(home.max()), obstacle.text if obstacle else ""),
            "shutIn": [str(card) for card in obstacle.needed or obstacle.cards] if obstacle else [],
            "furthest": int(solution[-1] if len(solution) else home.argmax()),
            "unit": trace.unit,
            "isScored": is_scored,
            "parent": _integers(trace.parent),
            "depth": _integers(self.depth),
            "made": _integers(np.minimum(trace.made, self.end)),
            "expanded": _integers(trace.expanded),
            "solution": _integers(trace.on_solution),
            "home": _integers(home),
            "twin": _integers(twins),
            "x": self.x.astype("<f4").tobytes(),
            "h": trace.h.astype("<f4").tobytes(),
            "frontier": _integers(trace.frontier),
            "duplicates": _integers(trace.duplicates),
        }

    def node_frame(self, search: int, node: int) -> NodeFrame:
        trace = self.trace
        board = trace.board(node)
        return {
            **self._entry(node),
            "search": search,
            "piles": piles(board),
            "g": int(trace.g[node]),
            "terms": list(trace.terms(node).items()),
            "fate": self._fate(node, board),
            "children": list(map(self._entry, trace.children(node))),
            "path": list(map(self._entry, trace.path(node)[-MAX_PATH_SHOWN:])),
        }

    def saved_nodes(self) -> list[SavedNode]:
        """Return all that a page without Python needs to make the frame of any node."""
        trace, boards = self.trace, all_boards(self.trace)
        by_interest = np.lexsort((trace.expanded < 0, ~trace.on_solution))
        has_terms = set(by_interest[:MAX_SAVED_TERMS].tolist())
        nodes: list[SavedNode] = []
        for node, board in enumerate(boards):
            before = piles(boards[trace.parent[node]]) if node else {}
            terms = trace._terms(node, board, float(trace.h[node])) if node in has_terms else None
            nodes.append(
                {
                    **self._entry(node),
                    "changed": {k: v for k, v in piles(board).items() if v != before.get(k)},
                    "g": int(trace.g[node]),
                    "terms": None if terms is None else list(terms.items()),
                    "fate": self._fate(node, board),
                }
            )
        return nodes

    def _entry(self, node: int) -> NodeEntry:
        h = float(self.trace.h[node])
        return {"id": node, "move": self.trace.move(node), "h": None if math.isnan(h) else h}

    def _summary(self, most_home: int, obstacle: str) -> str:
        result, trace = self._result, self.trace
        sentences = [result.summary, obstacle] if isinstance(result, Result) else []
        if isinstance(result, Result) and result.verdict == Verdict.SOLVED:
            if not trace.on_solution.any():
                goal = "is the proof" if result.is_optimal else "set out to prove"
                sentences.append(
                    f"Another search found the line; this one {goal} that none is shorter."
                )
        elif not sentences:
            ending = "a win" if trace.on_solution.any() else "no win"
            sentences.append(f"This search has {len(trace):,} nodes, and {ending}.")
        if not trace.on_solution.any():
            sentences.append(
                "The furthest position is the first that has the most cards home at once: "
                f"{most_home} of {4 * trace.start.rules.ranks}."
            )
        if trace.capped:
            sentences.append(f"Capped: only the first {len(trace):,} nodes were kept.")
        return " ".join(filter(None, sentences))

    def _fate(self, node: int, board: Board) -> str:
        expanded, has_children = self.trace.expanded[node], self._has_children[node]
        if board.is_won:
            return "Won."
        if not has_children and not board.legal_moves():
            return "A dead end: no card can move."
        if expanded < 0:
            return (
                "A stop on the way down a column." if has_children else "Made, but never expanded."
            )
        if has_children:
            return f"Expanded at time {expanded:,}."
        if self.trace.capped and expanded >= self.end:
            return "Its children are past the cap."
        return "A dead end: no move leads anywhere new, or within the bound."


def _integers(values: Any) -> bytes:
    return bytes(values.astype("<i4").tobytes())
