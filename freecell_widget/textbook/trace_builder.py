"""A Problem notes here what a search does with it, and the trace is made from those notes."""

import math
from collections.abc import Mapping, Sequence
from sys import getrefcount
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from ..model.board import Board, Column
from ..model.rules import Rules
from ..solver import trace
from ..solver.budget import Stats
from ..solver.edges import MacroEdges
from ..solver.trace import NEVER, Terms, Trace
from ..solver.tree_sums import depths
from .own_tables import OwnTables
from .state import State, UnfinishedState

# A row is a node's parent, g and time, its card and destination, and the cards that are then home.
Row = tuple[int, int, int, int, int, int]
_new = object.__new__
_set_node, _set_origin, _set_waiting = (
    vars(State)[name].__set__ for name in ("_node", "_origin", "_waiting")
)


class TraceBuilder:
    """A state gets a node if its position is new or is reached more cheaply.

    Any other is a duplicate. It gets a node of its own only if the search goes on from it, so that
    every node hangs from the parent that it was really made from.

    A search may also keep the first state that it got for a position, and note a better way to it
    in a table. With `is_own`, such a state is expanded as the node of that way.

    Our searches report each state that they drop, so a duplicate that they keep gets a node too.
    """

    def __init__(self, rules: Rules, stats: Stats, is_own: bool) -> None:
        self._rules, self._is_own = rules, is_own
        # Each state refers to `held`, and until it is expanded or dropped to `waiting`.
        self.held, self._waiting, self._stats = object(), object(), stats
        self._rows: list[Row] = []
        self._keys: list[int] = []
        self._h: dict[int, float] = {}
        self._expanded: dict[int, int] = {}
        self._dropped: dict[int, int] = {}
        self._kept_duplicates: dict[int, State] = {}  # These are the latest, by their ids.
        self._offered: dict[int, int] = {}  # This has the number of each expanded node's actions.
        # These are keyed by hashes, since states that are held here would count as stored.
        self._cheapest: dict[int, int] = {}
        self._places: dict[int, int] = {}  # This has the order in which positions were met.
        self._by_parent: dict[tuple[int, int], int] = {}
        self._ways: dict[int, dict[int, Row]] = {}  # For a position that recurs, rows by parent.
        self._improved = WeakValueDictionary[int, State]()  # These are cheaper, and still held.
        self._repeats: list[int] = []  # This has the parent and the known node of each duplicate.
        self._frontier, self._duplicates, self._is_capped = [1], [0], False
        self._other_references = getrefcount(self.held)

    def new_state(
        self, columns: tuple[Column, ...], cells: Any, home: tuple[int, ...], row: Row
    ) -> State:
        """Make a state, and note it. A search spends much of its time here."""
        state: Any = _new(UnfinishedState)
        state.columns, state.cells, state.foundations = columns, cells, home
        state.rules, state.number, state._h = self._rules, None, None
        state._held, state._waiting, state._origin = self.held, self._waiting, row
        state._key = key = hash((columns, cells))
        state._node = -1
        if (held := getrefcount(self.held) - self._other_references) > self._stats.stored:
            self._stats.stored = held
        if not self._is_capped:
            known = self._cheapest.get(key)
            if known is None:
                state._node = self._cheapest[key] = self._add(row, key)
                self._places[key] = len(self._places)
            else:
                self._reached_again(state, known)
        state.__class__ = State
        return state  # type: ignore[no-any-return]

    def _reached_again(self, state: State, known: int) -> None:
        key, row, old = state._key, state._origin, self._rows[known]
        if self._is_own:
            self._ways.setdefault(key, {old[0]: old})[row[0]] = row
        if row[1] < old[1]:
            self._by_parent[old[0], key], self._improved[key] = known, state
            state._node = self._cheapest[key] = self._add(row, key)
        else:
            self._repeats += row[0], known
            if not self._is_own:
                self._kept_duplicates[id(state)] = state

    def node_of(self, state: State) -> int:
        """Return the node of a state that the search goes on from, or -1 past the cap."""
        if state._node < 0 and not self._is_capped:
            row, known = state._origin, self._cheapest[state._key]
            h = self._h.get(known, state._h)
            if self._rows[known][0] != row[0]:
                place = row[0], state._key
                known = self._by_parent.get(place) or self._add(row, state._key)
                self._by_parent[place] = known
            _set_node(state, known)
            if h is not None:
                self._h[known] = h
        return state._node

    def dropped(self, state: State) -> None:
        _set_waiting(state, None)
        if state._node < 0:
            self._kept_duplicates.pop(id(state), None)
        elif not self._is_capped and state._node not in self._expanded:
            self._dropped.setdefault(state._node, self._stats.expanded)

    def _add_kept_duplicates(self) -> None:
        for state in self._kept_duplicates.values():
            self.node_of(state)
        self._kept_duplicates.clear()

    def expanded(self, state: State, actions: int) -> None:
        if self._kept_duplicates:
            self._add_kept_duplicates()
        if state._key in self._ways and not self._is_capped:
            self._take_chosen_way(state)
        node, stats = self.node_of(state), self._stats
        if stats.expanded and not self._is_capped:
            self._note_time(getrefcount(self._waiting) - self._other_references)
        stats.expanded += 1
        _set_waiting(state, None)
        if not self._is_capped:
            self._expanded.setdefault(node, stats.expanded)
            self._offered[node] = actions

    def _take_chosen_way(self, state: State) -> None:
        """Give a state the way by which the search now reckons that it came."""
        tables = OwnTables(state, self._places[state._key], len(self._places))
        ways = self._ways[state._key]
        row = next((ways[p._node] for p in tables.parents() if p._node in ways), None)
        best, g = self._cheapest[state._key], state._origin[1]
        if row is None and (least := self._rows[best][1]) < g:
            # A queue may hold both ways, each with a plan of its own.
            improved = self._improved.get(state._key)
            if best in self._expanded or (improved and tables.is_local(improved)):
                has_both = tables.has_plan(g)
            else:
                has_both = improved is not None
            if not has_both and least in tables.costs(self._keys[0]):
                row = self._rows[best]
        if row is not None and row[0] != state._origin[0]:
            h = self._h.get(state._node)
            _set_origin(state, row)
            _set_node(state, -1)
            if h is not None:
                self._h.setdefault(self.node_of(state), h)

    def estimated(self, state: State, h: float) -> None:
        node = state._node if state._node >= 0 else self._cheapest.get(state._key)
        if node is not None:
            self._h[node] = h

    def close(
        self, start: Board, name: str, plan: Sequence[tuple[int, Row]], terms: Terms
    ) -> Trace:
        """Return the trace. `plan` has the hash and the row of each state of the solution."""
        self._add_kept_duplicates()
        if self._stats.expanded and not self._is_capped:
            self._note_time(self._last_frontier())
        is_capped, chain = self._is_capped, self._follow(plan)
        rows = np.array(self._rows, np.int64)
        order = _parents_first(rows[:, 0])
        place = np.argsort(order)
        parent = np.append(-1, place[rows[order[1:], 0]])
        repeats = np.array(self._repeats, np.int64).reshape(-1, 2)
        return Trace(
            start=start,
            algorithm=name,
            unit="steps",
            parent=parent,
            g=rows[order, 1] if self._is_as_made else depths(parent),
            h=_spread(self._h, math.nan, order),
            made=rows[order, 2],
            expanded=_spread(self._expanded, NEVER, order),
            dropped=_spread(self._dropped, NEVER, order),
            on_solution=np.isin(order, chain),
            frontier=np.array(self._frontier),
            duplicates=np.array(self._duplicates),
            capped=is_capped,
            checked=np.ones(len(rows), bool),
            _kind="textbook",
            _knows_drops=not self._is_own,
            _unfinished=place[self._unfinished(rows[:, 0], repeats)],
            _edges=MacroEdges(np.column_stack([np.zeros(len(rows), np.int64), rows[order, 3:]])),
            _terms=terms,
            _repeats=place[repeats[repeats[:, 0] >= 0]],
        )

    def _last_frontier(self) -> int:
        """The search has returned and let go of its states, so they cannot be counted."""
        if not self._is_own:
            return len(self._rows) - len(self._expanded.keys() | self._dropped.keys())
        added = sum(row[2] == self._stats.expanded for row in self._rows)
        return max(self._frontier[-1] - 1, 0) + added

    def _unfinished(self, parent: Any, repeats: Any) -> Any:
        """Return the expanded nodes that have more actions than children and duplicates."""
        size, position = len(parent), np.unique(self._keys, return_inverse=True)[1]
        tried = np.unique(
            np.append(parent * size + position, repeats[:, 0] * size + position[repeats[:, 1]])
        )
        counts = np.bincount(tried[tried >= 0] // size, minlength=size)
        nodes = np.array(list(self._offered), np.int64)
        return nodes[counts[nodes] < list(self._offered.values())]

    def _follow(self, plan: Sequence[tuple[int, Row]]) -> list[int]:
        """Return the nodes of the solution."""
        self._is_as_made, chain = True, [0] if plan else []
        nodes: dict[int, list[int]] = {key: [] for key, _ in plan}
        for node in np.flatnonzero(np.isin(self._keys, list(nodes))).tolist():
            nodes[self._keys[node]].append(node)
        on_chain = set(chain)
        for g, (key, row) in enumerate(plan[1:], 1):
            known = [node for node in nodes[key] if node not in on_chain]
            used = [node for node in known if node in self._expanded] if g + 1 < len(plan) else []
            children = [node for node in used or known if self._rows[node][0] == chain[-1]]
            time = self._expanded.get(chain[-1], self._stats.expanded)
            if children:
                node = children[0]
            elif used:
                # The search kept paths apart from its states, and has since chosen this parent.
                node, self._is_as_made = used[-1], False
                self._rows[node] = (chain[-1], g, self._rows[node][2], *row[3:])
            else:  # It was a duplicate when it was made, or is past the cap.
                node = self._add((chain[-1], g, time, *row[3:]), key)
                self._h[node] = self._h.get(known[0], math.nan) if known else math.nan
            chain.append(node)
            on_chain.add(node)
        return chain

    def _add(self, row: Row, key: int) -> int:
        self._rows.append(row)
        self._keys.append(key)
        self._is_capped = len(self._rows) >= trace.CAP
        return len(self._rows) - 1

    def _note_time(self, frontier: int) -> None:
        self._frontier.append(frontier)
        self._duplicates.append(len(self._repeats) // 2)


def _spread(by_node: Mapping[int, float], missing: float, order: Any) -> Any:
    values = np.full(len(order), missing)
    values[list(by_node)] = list(by_node.values())
    return values[order]


def _parents_first(parent: Any) -> Any:
    """Return the nodes in their order, except that none comes before its parent."""
    nodes = np.arange(len(parent))
    if (parent < nodes).all():
        return nodes
    order: dict[int, None] = {-1: None}
    for node in range(len(parent)):
        waiting = []
        while node not in order:
            waiting.append(node)
            node = int(parent[node])
        order.update(dict.fromkeys(reversed(waiting)))
    return np.array(list(order)[1:])
