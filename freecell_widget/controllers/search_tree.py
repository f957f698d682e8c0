"""The search explorer's controller describes a search tree, and any one of its nodes."""

import math
from typing import Any

import numpy as np

from ..model.board import Board, title
from ..solver.result import Result, Verdict
from ..solver.trace import Trace, cards_home
from ..viz.tree_layout import lay_out, trace_of
from .frames import NodeEntry, NodeFrame, TreeFrame
from .positions import piles

MAX_PATH_SHOWN = 200


class SearchController:
    """This controller does all that a SearchExplorer does in Python.

    Attributes:
        x, depth: where each node is drawn.
        end: the last time of the search, in expansions.
    """

    def __init__(self, result: Result | Trace) -> None:
        self.trace = trace = trace_of(result)
        self.x, self.depth = lay_out(trace)
        self.end = len(trace.frontier) - 1
        home, solution = cards_home(trace), np.flatnonzero(trace.on_solution)
        self.tree: TreeFrame = {
            "title": self._title(),
            "summary": self._summary(result, int(home.max())),
            "furthest": int(solution[-1] if len(solution) else home.argmax()),
            "parent": _integers(trace.parent),
            "depth": _integers(self.depth),
            "made": _integers(np.minimum(trace.made, self.end)),
            "expanded": _integers(trace.expanded),
            "solution": _integers(trace.on_solution),
            "x": self.x.astype("<f4").tobytes(),
            "h": trace.h.astype("<f4").tobytes(),
            "frontier": _integers(trace.frontier),
            "duplicates": _integers(trace.duplicates),
        }

    def node_frame(self, node: int) -> NodeFrame:
        trace = self.trace
        board, children = trace.board(node), trace.children(node)
        return {
            **self._entry(node),
            "piles": piles(board),
            "g": int(trace.g[node]),
            "unit": trace.unit,
            "terms": list(trace.terms(node).items()),
            "fate": self._fate(node, board, children),
            "children": list(map(self._entry, children)),
            "path": list(map(self._entry, trace.path(node)[-MAX_PATH_SHOWN:])),
        }

    def _entry(self, node: int) -> NodeEntry:
        h = float(self.trace.h[node])
        return {"id": node, "move": self.trace.move(node), "h": None if math.isnan(h) else h}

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
        if self.trace.capped and expanded >= self.end:
            return "Its children are past the cap."
        return "A dead end: no move leads anywhere new, or within the bound."


def _integers(values: Any) -> bytes:
    return bytes(values.astype("<i4").tobytes())
