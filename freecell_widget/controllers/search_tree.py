"""This module describes one search's tree to the explorer, and any one of its nodes."""

import math
from typing import Any

import numpy as np

from ..model.board import Board, title
from ..model.english import counted
from ..solver.result import Result, Verdict
from ..solver.trace import Trace, all_boards
from ..viz.tree_layout import lay_out, trace_of
from .positions import piles
from .search_frames import NodeEntry, NodeFrame, SavedNode, TreeFrame

MAX_PATH_SHOWN = 200
EXAMPLES_PER_LEVEL = 4
MAX_SAVED_TERMS = 3_000  # The solver's terms take a millisecond for each node.
# Why a node has no children, though it was expanded in full, depends on the kind of search.
CHILDLESS = {
    "textbook": "A dead end: every move leads to a position that the search had already.",
    "complete": "A dead end: no move that the solver tries leads to a new position.",
    "astar": "No move that A* tries leads to a new or cheaper position within the bound.",
    "dive": "The dive tries only some kinds of move, and there is none of them here.",
    "beam": "The beam kept none of its children.",
    "file": "The file gives it no children.",
}
_CHEAPER = "A cheaper way to its position was found."
_KNOWN = "Its position had been reached already, and this search keeps the first way there."
# Why a node was dropped goes by the kind of search, or by the name of one of our textbook's.
DROPPED = {
    "astar": _CHEAPER,
    "dive": "Its position had been expanded already.",
    "depth-first": _KNOWN,
    "uniform cost": _CHEAPER,
    "greedy best-first": _KNOWN,
    "A*": _CHEAPER,
    "IDA*": "Its f was over the bound, or its position was on the path to it.",
    "beam search": "It was not among the best of its depth, or its position was known.",
}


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
        self._has_children = np.bincount(self.trace.parent[1:], minlength=len(self.trace)) > 0
        self._unfinished = set(self.trace._unfinished.tolist())

    def frame(self, name: str, twins: Any) -> TreeFrame:
        trace, result = self.trace, self._result
        home, solution = trace._edges.cards_home(), np.flatnonzero(trace.on_solution)
        reached = home * trace.checked
        obstacle = result.obstacle if isinstance(result, Result) else None
        is_scored = any(term.startswith("points") for term in trace.terms(0))
        return {
            "name": name,
            "title": f"{name}: {title(trace.start)}",
            "summary": self._summary(home, obstacle.text if obstacle else ""),
            "shutIn": [str(card) for card in obstacle.needed or obstacle.cards] if obstacle else [],
            "furthest": int(solution[-1] if len(solution) else reached.argmax()),
            "unit": trace.unit,
            "isScored": is_scored,
            "isCapped": bool(trace.capped),
            "knowsDrops": trace._knows_drops,
            "example": self._example(),
            "parent": _integers(trace.parent),
            "depth": _integers(self.depth),
            "made": _integers(np.minimum(trace.made, self.end)),
            "expanded": _integers(trace.expanded),
            "dropped": _integers(trace.dropped),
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

    def _example(self) -> str:
        """Return a few moves that Find takes. One alone could be read as a node's number."""
        trace = self.trace
        levels = (np.flatnonzero(trace.checked & (self.depth == depth)) for depth in (1, 2, 3))
        for nodes in levels:
            lines = map(trace.line, nodes[:EXAMPLES_PER_LEVEL])
            if texts := [str(line) for line in lines if len(line.moves) > 1]:
                return min(texts, key=len)
        return ""

    def _entry(self, node: int) -> NodeEntry:
        h = float(self.trace.h[node])
        move = self.trace.move(node) if self.trace.checked[node] else "unchecked"
        return {"id": node, "move": move, "h": None if math.isnan(h) else h}

    def _summary(self, home: Any, obstacle: str) -> str:
        result, trace = self._result, self.trace
        sentences = [result.summary, obstacle] if isinstance(result, Result) else []
        if isinstance(result, Result) and result.verdict == Verdict.SOLVED:
            if not trace.on_solution.any():
                goal = "is the proof" if result.is_optimal else "set out to prove"
                sentences.append(
                    f"Another search found the line; this one {goal} that none is shorter."
                )
        elif not sentences:
            is_claimed = home.max() == 4 * trace.start.rules.ranks
            no_win = "an unchecked claim of a win" if is_claimed else "no win"
            ending = "a win" if trace.on_solution.any() else no_win
            sentences.append(f"This search has {counted(len(trace), 'node')}, and {ending}.")
        if unchecked := int((~trace.checked).sum()):
            sentences.append(f"Unchecked: no moves were found to {counted(unchecked, 'node')}.")
        if not trace.on_solution.any():
            sentences.append(
                "The furthest position is the first that has the most cards home at once: "
                f"{home[trace.checked].max()} of {4 * trace.start.rules.ranks}."
            )
        if trace.capped:
            sentences.append(f"Capped: only the first {len(trace):,} nodes were kept.")
        return " ".join(filter(None, sentences))

    def _fate(self, node: int, board: Board) -> str:
        trace, has_children = self.trace, self._has_children[node]
        expanded = trace.expanded[node]
        if not trace.checked[node]:
            return "Unchecked: the file gives this position, but no moves were found that reach it."
        if board.is_won:
            return "Won."
        if not has_children and not board.legal_moves():
            return "A dead end: no card can move."
        if expanded < 0:
            if (dropped := trace.dropped[node]) >= 0:
                when = f"Dropped at time {dropped:,}, without being expanded."
                is_ours = trace._kind == "textbook" and trace._knows_drops
                why = DROPPED.get(trace.algorithm if is_ours else trace._kind, "")
                return f"{when} {why}".rstrip()
            if has_children and trace._kind == "dive":
                return "A stop on the way down a column."
            if trace.capped:
                return "Made, but not expanded before the cap."
            return (
                "Passed through, but never expanded."
                if has_children
                else "Made, but never expanded."
            )
        when = f"Expanded at time {expanded:,}"
        if trace.capped and (
            node in self._unfinished or (expanded >= self.end and not has_children)
        ):
            return f"{when}. The cap came before all its children were noted."
        if node in self._unfinished:
            return f"{when}, but the search ended without trying all its moves."
        return f"{when}." if has_children else f"{when}. {CHILDLESS[trace._kind]}"


def _integers(values: Any) -> bytes:
    """Return the bytes of whole numbers from -1 up, after a byte that has the size of each."""
    most = values.max(initial=0)
    size = next((size for size in (1, 2) if most < 1 << 8 * size - 1), 4)
    return bytes([size]) + bytes(values.astype(f"<i{size}").tobytes())
