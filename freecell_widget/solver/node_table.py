"""A complete search runs in slices, and its arrays grow within its budget."""

from typing import Any

import numpy as np

from ..jobs import turns
from ..model.board import Board
from .budget import Budget
from .engine import call
from .kernel.memory import (
    CHILD,
    EXHAUSTED,
    FULL,
    MACRO_MOVE,
    MAX_CHILDREN,
    NODE,
    REACH,
    ROOT,
    RUNNING,
    SEARCH,
    SOLVED,
    Array,
)
from .macro_moves import Path, ancestry
from .paths import encode
from .weights import tuned

SLICE = 100_000  # A slice makes this many children, which takes some tens of milliseconds.
SMALL = 1 << 14
FAST_GROWTH_LIMIT = 1 << 19  # Up to here the table grows fast and stays half empty.
MAX_NODES = (1 << 31) - 2
FIXED_BYTES = SEARCH.itemsize + MAX_CHILDREN * CHILD.itemsize
SLOT_BYTES = 5  # A node takes this much of a hash table that is four fifths full.


class NodeTable:
    """A node table has the nodes, their hash slots and, if asked for, a depth for each."""

    def __init__(self, budget: Budget, *, depths: bool = False, reserved: int = 0) -> None:
        self.budget = budget
        self.searches: Array = np.zeros(1, SEARCH)
        self.search = self.searches[0]
        self.reach: Array = np.empty(64, REACH)
        self.children: Array = np.empty(MAX_CHILDREN, CHILD)
        self._has_depths, self._fixed_bytes = depths, FIXED_BYTES + reserved
        self._node_bytes = NODE.itemsize + (2 if depths else 0)
        fitting = (budget.limits.memory - self._fixed_bytes) // (self._node_bytes + SLOT_BYTES)
        self._capacity = max(min(fitting, MAX_NODES), 1)
        self._room = 0
        self.nodes: Array = np.empty(0, NODE)
        self.depths: Array = np.empty(0, np.int16)
        self.slots: Array = None
        self._grow()

    @property
    def stored(self) -> int:
        return int(self.search["stored"])

    @property
    def nbytes(self) -> int:
        """This is the memory in use. Nodes not yet written take none."""
        return int(self._fixed_bytes + self.stored * self._node_bytes + self.slots.nbytes)

    def advance(self, kernel: str, *args: Any) -> int:
        """Run one slice and make room if it needs more. Sets `budget.reached` if there is none."""
        search, budget = self.search, self.budget
        stored, expanded = self.stored, int(search["expanded"])
        allowed = stored + budget.states_left
        search["room"] = min(self._room, allowed)
        status = call(
            kernel, self.searches, self.nodes, self.slots, self.reach, self.children, *args
        )
        budget.charge(int(search["expanded"]) - expanded, self.stored - stored, self.nbytes)
        if status == FULL:
            if allowed <= self._room:
                budget.reached = "max_states"
            elif self._room == self._capacity:
                budget.reached = "memory"
            else:
                self._grow()
        return status

    def chain(self) -> list[int]:
        """Return the nodes from the start to the win, or none if no win was found."""
        return ancestry(self.nodes["parent"], int(self.search["goal"]))[1:]  # 0 is no node.

    def path(self) -> Path:
        """Return the path to the win that the search found."""
        chain = self.chain()
        path: Array = np.zeros(len(chain), MACRO_MOVE)
        indices = np.array(chain, np.int64)
        arrays = self.searches, self.nodes, indices, self.reach, self.children, path
        call("nodes.replay", *arrays)
        return path.tolist()  # type: ignore[no-any-return]

    def _grow(self) -> None:
        # Growing by half keeps the table under 8 bytes a node, and so a node under 32.
        room = max(self._room * 4, SMALL) if self._room < FAST_GROWTH_LIMIT else self._room * 3 // 2
        if min(room, self._capacity) >= len(self.nodes):
            self._reserve(self._capacity if room > SMALL else min(room, self._capacity))
        self._room = room = min(room, self._capacity)
        self.slots = None  # The old slots go first, so that both never exist together.
        slots = min(
            room * 2 if room <= FAST_GROWTH_LIMIT else room * 5 // 4, self._capacity * 5 // 4
        )
        self.slots = np.zeros(slots + 2, np.uint32)
        self.search["index_mask"] = (1 << room.bit_length()) - 1
        for first in range(ROOT, self.stored + 1, 10 * SLICE):
            if self.budget.is_spent():
                return
            last = min(first + 10 * SLICE, self.stored + 1)
            call("nodes.reindex", self.searches, self.nodes, self.slots, first, last)

    def _reserve(self, size: int) -> None:
        # Reserving all at once spares a copy, and costs nothing until the pages are written.
        try:
            nodes = np.empty(size + 1, NODE)
            depths = np.empty(size + 1 if self._has_depths else 0, np.int16)
        except MemoryError:
            if size <= self._room + 1:
                raise
            self._capacity = max(size // 2, self._room)
            self._reserve(self._capacity)
            return
        nodes[: len(self.nodes)], depths[: len(self.depths)] = self.nodes, self.depths
        self.nodes, self.depths = nodes, depths


def exhausted_table(board: Board, budget: Budget) -> NodeTable | None:
    """Return all the positions to which a board leads, if it is proved lost."""
    table, status = search_all(encode(board), tuned("exhaust", board.rules.by_suit), budget)
    return table if status == EXHAUSTED else None


def search_all(board: bytes, weights: Array, budget: Budget) -> tuple[NodeTable, int]:
    """Run the complete search on an encoded board, and return its table and the kernel's status."""
    if budget.states_left == 0:
        budget.reached = "max_states"
    notes, key, status = turns.notes(), (board, budget.limits.max_states), RUNNING
    if table := notes.get(key):
        table.budget = budget
        budget.charge(int(table.search["expanded"]), table.stored, table.nbytes)
    else:
        table = notes[key] = NodeTable(budget)
    while not budget.is_spent():
        status = table.advance("exhaust.exhaust", weights, board, SLICE)
        if status in (SOLVED, EXHAUSTED):
            break
        if not budget.reached:
            turns.checkpoint()
    del notes[key]
    return table, status
