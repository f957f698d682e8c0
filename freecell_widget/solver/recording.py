"""A trace is read from what a search leaves behind, so the search runs the same with and
without.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..model.board import Board
from . import trace
from .edges import MacroEdges, card_counts
from .engine import call
from .kernel.memory import (
    BEAM_CHILD,
    CARD_MASK,
    EXPANDED,
    FEATURES,
    GAME,
    MACRO_MOVE,
    POSITION,
    ROOT,
    TO_HOME,
    Array,
)
from .macro_moves import ancestry
from .node_table import NodeTable
from .paths import encode
from .trace import NEVER, Kind, Terms, Trace
from .tree_sums import path_sums
from .weights import as_array

# The score's features, by the start of their names, in groups that a reader can take in.
TERMS = {
    "cards out of sequence, and those over them": ("break", "run"),
    "buried cards that have a place waiting": ("head",),
    "the cards that the columns start with": ("base", "clean"),
    "how deep the next cards for home lie": ("next", "first", "second"),
    "cards not home": ("left",),
    "cards in cells, by number, rank and way out": ("cell",),
    "having few free cells and columns": ("free", "empty", "room"),
}
NAMES = {"dive": "the dive", "beam": "the beam", "complete": "the complete search", "astar": "A*"}
MAX_REPEATS = 2_000_000
ESTIMATE_TERMS = (
    "cards not home",
    "cards over a lower one of their suit",
    "lifts to break circles",
)


class _Tree(NamedTuple):
    """A stage leaves this tree to be made into a Trace. The arrays have an entry for each node."""

    parent: Array
    macros: Array
    made: Array
    left: Array  # when the node left the frontier
    win: int | None
    duplicates: Array  # a count for each time
    dropped: Array = False  # It left without being expanded.
    capped: bool = False
    repeats: Array = np.zeros((0, 2), np.int64)
    unfinished: Array = np.zeros(0, np.int64)


class Recorder:
    """Each stage of a search reports here. The last that mattered becomes the trace."""

    def __init__(self, start: Board) -> None:
        self._start = start
        self._finish: Callable[[], Trace]

    def finish(self) -> Trace:
        """Return the trace, and let go of the search's tables."""
        try:
            return self._finish()
        finally:
            del self._finish  # It refers to this recorder, so only the collector would free it.

    def dive(self, nodes: Array, weights: Array, won: bool, is_full: bool) -> None:
        self._finish = partial(self._dive, nodes.copy(), weights, won, is_full)

    def beam(self, trails: list[Array], duplicates: list[int], weights: Array) -> None:
        self._finish = partial(self._beam, trails, duplicates, weights)

    def exhaust(self, table: NodeTable, weights: Array) -> None:
        self._finish = lambda: self._scored("complete", *self._read(table), weights)

    def astar(self, table: NodeTable, bounds: Array, lifts: Array) -> None:
        self._finish = partial(self._astar, table, bounds, lifts)

    def _dive(self, nodes: Array, weights: Array, won: bool, is_full: bool) -> Trace:
        positions, stamp = nodes["position"].copy(), -nodes["link"]
        parent, made = nodes["parent"].copy(), nodes["made"].copy()
        parent[0], made[0], stamp[0] = -1, 0, 2 if len(nodes) > 1 else 0
        left, dropped = np.where(stamp > 0, stamp // 2, NEVER), (stamp > 0) & (stamp % 2 == 1)
        macros = _macros(nodes["move"] & CARD_MASK, nodes["onto"], positions)
        win = int(np.argmax(positions["home"])) if won else None
        duplicates = np.bincount(left[dropped], minlength=1)
        tree = _Tree(parent, macros, made, left, win, duplicates, dropped)
        if not won and is_full:  # The limit came while the last node was being expanded.
            tree = tree._replace(unfinished=np.flatnonzero(~dropped & (left == max(left.max(), 1))))
        return self._scored("dive", tree, positions, weights)

    def _beam(self, trails: list[Array], duplicates: list[int], weights: Array) -> Trace:
        starts = np.cumsum([0, *map(len, trails)])
        trail = np.concatenate([np.array([(0, -1, 0, -1, 0)], BEAM_CHILD), *trails])
        for level, (first, last) in enumerate(pairwise(starts)):
            trail["parent"][1 + first : 1 + last] += 1 + starts[level - 1] if level else 0
        # Nodes are expanded in order, until one has the winning child.
        win, order = len(trail) - 1, np.arange(1, len(trail) + 1)
        expanded = np.where(order - 1 <= trail["parent"][win], order, NEVER)
        made = np.append(0, 1 + starts[:-1].repeat(np.diff(starts)))
        made[win] = expanded.max()
        repeats = np.zeros(len(trail) + 1, np.int64)
        repeats[1 + starts[: len(duplicates)]] = np.diff([0, *duplicates])
        keep = _kept(np.arange(min(len(trail), trace.CAP)), ancestry(trail["parent"], win))
        capped, trail = len(keep) < len(trail), trail[keep]
        trail["parent"][1:] = np.searchsorted(keep, trail["parent"][1:])
        positions = np.zeros(len(trail), POSITION)
        call("tracing.beam_positions", np.zeros(1, GAME), encode(self._start), trail, positions)
        cards = np.where(trail["move"] < 0, -1, trail["move"] & CARD_MASK)
        parent, macros = trail["parent"].copy(), _macros(cards, trail["onto"], positions)
        tree = _Tree(parent, macros, made[keep], expanded[keep], len(keep) - 1, repeats)
        return self._scored("beam", tree._replace(capped=capped), positions, weights)

    def _astar(self, table: NodeTable, bounds: Array, lifts: Array) -> Trace:
        tree, positions = self._read(table)
        replaced = _replacements(table.nodes[_kept_nodes(table)], tree.made)
        dropped = (replaced != NEVER) & (tree.left == NEVER)
        tree = tree._replace(left=np.where(dropped, replaced, tree.left), dropped=dropped)
        parts = np.zeros((len(positions), len(ESTIMATE_TERMS)), np.int64)
        call("tracing.estimates", table.searches, bounds, lifts, positions, parts.ravel())
        terms = partial(_estimate_terms, parts)
        return self._trace("astar", "steps", tree, parts.sum(axis=1), terms)

    def _read(self, table: NodeTable) -> tuple[_Tree, Array]:
        """Return the tree of a complete search, and the positions of its nodes."""
        chain, keep = table.chain(), _kept_nodes(table)
        positions, path = np.zeros(len(keep), POSITION), np.zeros(len(keep), MACRO_MOVE)
        repeats, known = np.zeros(len(keep), np.int64), np.zeros(MAX_REPEATS, np.int64)
        arrays = table.searches, table.nodes, table.slots, table.reach, table.children
        call("tracing.describe_nodes", *arrays, keep, positions, path, repeats, known)
        links = np.column_stack(
            [np.arange(len(keep)).repeat(repeats)[:MAX_REPEATS], known[: repeats.sum()]]
        )
        links = links[
            np.isin(links[:, 1], keep) & (table.nodes["link"][keep[links[:, 0]]] & EXPANDED != 0)
        ]
        links[:, 1] = np.searchsorted(keep, links[:, 1])
        nodes = table.nodes[keep]
        parent = np.append(-1, np.searchsorted(keep, nodes["parent"][1:]))
        link = nodes["link"].astype(np.int64)
        expanded = np.where(link & EXPANDED, link ^ EXPANDED, NEVER)
        win = int(np.searchsorted(keep, chain[-1])) if chain else None
        if win is not None:  # It never joins the queue of the complete search, so has no link.
            expanded[win] = NEVER
        made = np.append(0, expanded[parent[1:]])
        counted = (expanded > 0) & (expanded <= 4 * trace.CAP)
        duplicates = np.bincount(expanded[counted], repeats[counted], 1).astype(np.int64)
        macros, capped = path.view(np.int64).reshape(-1, 4), len(keep) < table.stored
        tree = _Tree(parent, macros, made, expanded, win, duplicates, capped=capped, repeats=links)
        return tree, positions

    def _scored(self, kind: Kind, tree: _Tree, positions: Array, weights: Array) -> Trace:
        h = _scores(self._start, positions, weights)
        return self._trace(kind, "moves", tree, h, partial(_score_terms, weights))

    def _trace(self, kind: Kind, unit: str, tree: _Tree, h: Array, terms: Terms) -> Trace:
        made, left = tree.made, tree.left
        end = int(made[trace.CAP - 1] if tree.capped else max(made.max(), left.max()))

        solution = [] if tree.win is None else ancestry(tree.parent, tree.win)
        return Trace(
            start=self._start,
            algorithm=NAMES[kind],
            unit=unit,
            parent=tree.parent,
            g=_costs(self._start, tree, unit),
            h=h,
            made=made,
            expanded=np.where(tree.dropped, NEVER, left),
            dropped=np.where(tree.dropped, left, NEVER),
            on_solution=np.isin(np.arange(len(made)), solution),
            frontier=trace.frontier_sizes(made, left, end),
            duplicates=trace.over_time(tree.duplicates, end),
            capped=tree.capped,
            checked=np.ones(len(made), bool),
            _kind=kind,
            _knows_drops=True,
            _unfinished=tree.unfinished,
            _edges=MacroEdges(tree.macros),
            _repeats=tree.repeats,
            _terms=terms,
        )


def _macros(cards: Array, onto: Array, positions: Array) -> Array:
    """The macro moves of a search that parks no card before a move."""
    return np.column_stack([np.zeros_like(cards), cards, onto, positions["home"]])


def _costs(start: Board, tree: _Tree, unit: str) -> Array:
    parked, card, onto, home = tree.macros.T
    own = card_counts(parked) + ((card >= 0) & (onto != TO_HOME))
    moves = path_sums(tree.parent, own * (tree.parent >= 0))
    return moves if unit == "moves" else moves + card_counts(home) - sum(start.foundations)


def _kept(first: Array, chain: list[int]) -> Array:
    return np.union1d(first, np.array(chain, np.int64))


def _kept_nodes(table: NodeTable) -> Array:
    return _kept(np.arange(ROOT, min(table.stored, trace.CAP) + ROOT), table.chain())


def _replacements(nodes: Array, made: Array) -> Array:
    """Return when each node's position got its next node, as it does in A* by a cheaper way."""
    order = np.lexsort((nodes["low"], nodes["high"]))
    low, high = nodes["low"][order], nodes["high"][order]
    recurs = (low[1:] == low[:-1]) & (high[1:] == high[:-1])
    times = np.full(len(nodes), NEVER)
    times[order[:-1][recurs]] = made[order[1:][recurs]]
    return times


def _scores(start: Board, positions: Array, weights: Array) -> Array:
    values = np.zeros(max(len(positions), 1), np.int64)
    call("tracing.scores", np.zeros(1, GAME), weights, encode(start), positions, values)
    return values


def _score_terms(weights: Array, node: int, board: Board, h: float) -> dict[str, float]:
    terms = {}
    for name, starts in TERMS.items():
        only = as_array({f: weights[f"{f}_"][0] if f.startswith(starts) else 0 for f in FEATURES})
        terms[f"points for {name}"] = float(_scores(board, np.zeros(0, POSITION), only)[0])
    return terms


def _estimate_terms(parts: Array, node: int, board: Board, h: float) -> dict[str, float]:
    return dict(zip(ESTIMATE_TERMS, parts[node].tolist(), strict=True))
