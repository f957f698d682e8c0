"""Traces of the kernels. They are read from what a search leaves behind, so it runs as ever."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from ..model.board import Board
from . import trace
from .budget import Budget
from .kernel import beam, reading
from .kernel.jit import Array
from .kernel.moves import STEP
from .kernel.position import GAME, POSITION
from .kernel.score import FEATURES, WEIGHTS
from .kernel.store import EXPANDED, ROOT
from .paths import encode
from .steps import TO_HOME
from .store import Store
from .trace import NEVER, Trace

# The score's features, by the start of their names, in groups that a reader can take in.
TERMS = {
    "cards that lie on buried cards": ("break", "head", "run"),
    "low cards at the bottom": ("base", "clean"),
    "needed cards buried": ("next", "first", "second"),
    "cards not home": ("left",),
    "cards in cells": ("cell",),
    "lack of room": ("free", "empty", "room"),
}
ESTIMATE_TERMS = (
    "cards not home",
    "cards over a lower one of their suit",
    "lifts to break circles",
)


class Recorder:
    """Each stage of a search reports here. The last that mattered becomes the trace."""

    def __init__(self, start: Board, budget: Budget) -> None:
        self._start, self._run = start, budget.run
        self.finish: Callable[[], Trace]

    def dive(self, nodes: Array, weights: Array, won: bool) -> None:
        self.finish = partial(self._dive, nodes.copy(), weights, won)

    def beam(self, trails: list[Array], duplicates: list[int], weights: Array) -> None:
        self.finish = partial(self._beam, trails, duplicates, weights)

    def exhaust(self, store: Store, weights: Array) -> None:
        self.finish = partial(self._complete, store, weights, None)

    def astar(self, store: Store, bounds: Array, lifts: Array) -> None:
        self.finish = partial(self._complete, store, None, (bounds, lifts))

    def _dive(self, nodes: Array, weights: Array, won: bool) -> Trace:
        positions, stamp = nodes["position"].copy(), -nodes["link"]
        parent, made = nodes["parent"].copy(), nodes["made"].copy()
        parent[0], made[0], stamp[0] = -1, 0, 2 * (len(nodes) > 1)
        left, dropped = np.where(stamp > 0, stamp // 2, NEVER), (stamp > 0) & (stamp % 2 == 1)
        steps = np.column_stack([0 * parent, nodes["move"] & 63, nodes["onto"], positions["home"]])
        goal = int(np.argmax(positions["home"])) if won else None
        duplicates = np.bincount(left[dropped], minlength=1)
        return self._assemble(
            "the dive",
            parent,
            steps,
            made,
            left,
            goal,
            duplicates,
            self._scores(positions, weights),
            partial(_score_terms, weights),
            dropped=dropped,
        )

    def _beam(self, trails: list[Array], duplicates: list[int], weights: Array) -> Trace:
        starts = np.cumsum([0, *map(len, trails)])
        trail = np.concatenate([np.array([(0, -1, 0, -1, 0)], beam.CHILD), *trails])
        for level, (first, last) in enumerate(pairwise(starts)):
            trail["parent"][1 + first : 1 + last] += 1 + starts[level - 1] if level else 0
        # Nodes are expanded in order, until one has the winning child.
        goal, order = len(trail) - 1, np.arange(1, len(trail) + 1)
        expanded = np.where(order - 1 <= trail["parent"][goal], order, NEVER)
        made = np.append(0, 1 + starts[:-1].repeat(np.diff(starts)))
        made[goal] = expanded.max()
        repeats = np.zeros(len(trail) + 1, np.int64)
        repeats[1 + starts[: len(duplicates)]] = np.diff([0, *duplicates])
        keep = _kept(np.arange(min(len(trail), trace.CAP)), _chain(trail["parent"], goal))
        capped, trail = len(keep) < len(trail), trail[keep]
        trail["parent"][1:] = np.searchsorted(keep, trail["parent"][1:])
        positions = np.zeros(len(trail), POSITION)
        self._run(reading.rebuild, np.zeros(1, GAME), encode(self._start), trail, positions)
        cards = np.where(trail["move"] < 0, -1, trail["move"] & 63)
        steps = np.column_stack([0 * cards, cards, trail["onto"], positions["home"]])
        return self._assemble(
            "the beam",
            trail["parent"].copy(),
            steps,
            made[keep],
            expanded[keep],
            len(keep) - 1,
            repeats,
            self._scores(positions, weights),
            partial(_score_terms, weights),
            capped=capped,
        )

    def _complete(self, store: Store, weights: Array, tables: tuple[Array, Array] | None) -> Trace:
        chain = store.chain()
        keep = _kept(np.arange(ROOT, min(store.stored, trace.CAP) + ROOT), chain)
        positions, path = np.zeros(len(keep), POSITION), np.zeros(len(keep), STEP)
        repeats = np.zeros(len(keep), np.int64)
        arrays = store.searches, store.nodes, store.table, store.reach, store.children
        self._run(reading.explain, *arrays, keep, positions, path, repeats)
        nodes = store.nodes[keep]
        parent = np.append(-1, np.searchsorted(keep, nodes["parent"][1:]))
        link = nodes["link"].astype(np.int64)
        expanded = np.where(link & EXPANDED, link ^ EXPANDED, NEVER)
        if chain:  # the goal never joins the queue of the complete search, so its link is unset
            expanded[np.searchsorted(keep, chain[-1])] = NEVER
        made = np.append(0, expanded[parent[1:]])
        counted = (expanded > 0) & (expanded <= 4 * trace.CAP)
        duplicates = np.bincount(expanded[counted], repeats[counted], 1).astype(np.int64)
        terms: Callable[[int, Board], dict[str, float]]
        if tables is None:
            name, h, terms = (
                "the complete search",
                self._scores(positions, weights),
                partial(_score_terms, weights),
            )
        else:
            parts = np.zeros((len(keep), 3), np.int64)
            self._run(reading.estimates, store.searches, *tables, positions, parts)
            name, h, terms = "A*", parts.sum(axis=1), partial(_estimate_terms, parts)
        goal = int(np.searchsorted(keep, chain[-1])) if chain else None
        steps = path.view(np.int64).reshape(-1, 4)
        return self._assemble(
            name,
            parent,
            steps,
            made,
            expanded,
            goal,
            duplicates,
            h,
            terms,
            capped=len(keep) < store.stored,
        )

    def _scores(self, positions: Array, weights: Array) -> Array:
        return _scores(self._start, positions, weights)

    def _assemble(
        self,
        name: str,
        parent: Array,
        steps: Array,
        made: Array,
        left: Array,
        goal: int | None,
        duplicates: Array,
        h: Array,
        terms: Callable[[int, Board], dict[str, float]],
        *,
        dropped: Array = False,
        capped: bool = False,
    ) -> Trace:
        """`left` is when each node left the frontier, and `duplicates` a count for each time."""
        unit = "steps" if name == "A*" else "moves"
        g, rows = [0] * len(parent), steps.tolist()
        at_start = sum(self._start.foundations)
        for node, above in enumerate(parent.tolist()):
            parked, card, onto, home = rows[node]
            if node:
                g[node] = g[above] + parked.bit_count() + (card >= 0 and onto != TO_HOME)
            if unit == "steps":
                g[node] += home.bit_count() - (rows[above][3].bit_count() if node else at_start)
        end = int(made[trace.CAP - 1] if capped else max(made.max(), left.max()))

        def running(counts: Array) -> Array:
            return np.cumsum(np.pad(counts, (0, end + 1))[: end + 1])

        arrived, gone = (
            np.bincount(times[(times >= 0) & (times <= end)]) for times in (made, left)
        )
        on_solution = np.zeros(len(parent), bool)
        on_solution[[] if goal is None else _chain(parent, goal)] = True
        expanded, frontier = np.where(dropped, NEVER, left), running(arrived) - running(gone)
        arrays = parent, np.array(g), h, made, expanded, on_solution, frontier, running(duplicates)
        return Trace(self._start, name, unit, *arrays, capped, steps, terms)


def _chain(parent: Array, node: int) -> list[int]:
    chain = [node]
    while chain[-1]:
        chain.append(int(parent[chain[-1]]))
    return chain


def _kept(first: Array, chain: list[int]) -> Array:
    return np.union1d(first, np.array(chain, np.int64))


def _scores(start: Board, positions: Array, weights: Array) -> Array:
    values = np.zeros(max(len(positions), 1), np.int64)
    Budget().run(reading.scores, np.zeros(1, GAME), weights, encode(start), positions, values)
    return values


def _score_terms(weights: Array, node: int, board: Board) -> dict[str, float]:
    terms = {}
    for name, starts in TERMS.items():
        only = [weights[f"{f}_"][0] * f.startswith(starts) for f in FEATURES]
        terms[name] = float(
            _scores(board, np.zeros(0, POSITION), np.array([tuple(only)], WEIGHTS))[0]
        )
    return terms


def _estimate_terms(parts: Array, node: int, board: Board) -> dict[str, float]:
    return dict(zip(ESTIMATE_TERMS, parts[node].tolist(), strict=True))
