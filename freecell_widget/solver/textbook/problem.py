"""FreeCell as a search problem, which counts, limits and traces whatever searches it."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from typing import Any

from ...model.board import Board, trusted_board
from ...model.errors import shown
from ...model.move import Move
from ...model.rules import CELL_NAMES, COLUMN_NAMES, HOME
from .. import trace
from ..budget import Budget
from ..steps import Step, step_of
from .heuristics import estimate


class OutOfBudget(BaseException):
    """Ends a search. Like KeyboardInterrupt, it passes through `except Exception`."""


class State(Board):
    """A Board that tells its problem when the search lets go of it."""

    __slots__ = ("_notes",)
    _notes: _Notes

    def __lt__(self, other: Board) -> bool:
        # The book's priority queues compare states when their priorities tie.
        return self.columns < other.columns


class _Notes:
    __slots__ = ("census", "g", "h", "home", "node", "waiting")

    def __init__(self, census: list[int], node: int, g: int, home: int) -> None:
        self.census, self.node, self.g, self.home, self.waiting = census, node, g, home, True
        self.h: float | None = None
        census[0] += 1
        census[1] += 1

    def __del__(self) -> None:
        self.census[0] -= 1
        self.census[1] -= self.waiting


class Problem:
    """The problem of Russell and Norvig's book. States are Boards and actions are Moves.

    Positions that differ only in which cell or spare column holds what are one state.
    """

    def __init__(self, start: Board, heuristic: Callable[[Board], float], budget: Budget) -> None:
        self._heuristic, self._budget = heuristic, budget
        self._places = {column[0]: at for at, column in enumerate(start.columns) if column}
        self._census = [0, 0]  # states that the search holds, and those of them not yet expanded
        self._generated = self._repeats = 0
        self._known: dict[int, int] = {}
        # For each node of the trace: parent, g, h, made, expanded, and its step.
        self._rows: list[list[Any]] = []
        self._frontier, self._duplicates = [1], [0]
        self._capped = False
        home = sum(1 << card for card in range(52) if card // 4 < start.foundations[card % 4])
        self.initial: Board = self._state(self._tidy(start), -1, 0, (0, -1, 0, home))
        self._state_bytes = sum(map(sys.getsizeof, (self.initial, start.columns, start.cells)))
        self._state_bytes += 2 * sys.getsizeof(start.columns[0]) + 200  # with a node and set entry

    def actions(self, state: Board) -> list[Move]:
        """The single-card moves: home first, then onto cards, then to one empty column or cell."""
        notes, stats = self._notes_of(state), self._budget.stats
        if not self._capped and stats.expanded:
            self._note_time()
        stats.expanded += 1
        self._census[1] -= notes.waiting
        notes.waiting = False
        if not self._capped and self._rows[notes.node][4] == trace.NEVER:
            self._rows[notes.node][4] = stats.expanded
        piles, rules = state.piles, state.rules
        tops = [(name, cards[-1]) for name, cards in piles.items() if cards]
        column, cell = (
            next((n for n in names if piles.get(n) == ()), "")
            for names in (COLUMN_NAMES, CELL_NAMES)
        )
        moves = [Move(name, HOME) for name, card in tops if state.is_next(card)]
        hosts = [(name, card) for name, card in tops if name in COLUMN_NAMES]
        moves += (Move(a, b) for a, card in tops for b, host in hosts if rules.builds(card, host))
        for name, card in tops if column else ():
            alone = name in COLUMN_NAMES and len(piles[name]) == 1
            if not alone and (not rules.kings_only or card.rank == rules.ranks):
                moves.append(Move(name, column))
        return moves + [Move(name, cell) for name, _ in hosts if cell]

    def result(self, state: Board, action: Move) -> Board:
        """The state after an action. Raises IllegalMoveError if it is not legal."""
        notes, budget = self._notes_of(state), self._budget
        if self._generated >= budget.max_states:
            budget.limit = "max_states"
        if budget.spent():
            raise OutOfBudget
        self._generated += 1
        after, (card, onto) = self._step(state, action)
        home = notes.home | after.is_home(card) << card
        return self._state(after, notes.node, notes.g + 1, (0, card, onto, home))

    def goal_test(self, state: Board) -> bool:
        """Whether the state is won."""
        return state.is_won

    is_goal = goal_test

    def action_cost(self, state: Board, action: Move, after: Board) -> int:
        return 1

    def path_cost(self, cost: float, state: Board, action: Move, after: Board) -> float:
        return cost + 1

    def h(self, node: Any) -> float:
        """The heuristic's value for a state, or for a node that has a `state`."""
        state = getattr(node, "state", node)
        notes = self._notes_of(state)
        if notes.h is None:
            notes.h = estimate(self._heuristic, state)
            if notes.node >= 0:
                self._rows[notes.node][2] = notes.h
        return notes.h

    def _step(self, state: Board, action: Any) -> tuple[Board, tuple[Any, int]]:
        move = state.resolve(action)
        after = state.play(move)
        if move.count > 1:
            raise ValueError(f"An action moves one card, and {move} moves {move.count}.")
        return self._tidy(after), step_of(state, move)

    def _tidy(self, board: Board) -> Board:
        """Cells in order. A column goes where its bottom card was dealt, or else in order."""
        placed = {self._places[c[0]]: c for c in board.columns if c and c[0] in self._places}
        others = iter(sorted(c for c in board.columns if c and c[0] not in self._places))
        columns = tuple([placed.get(at) or next(others, ()) for at in range(len(board.columns))])
        cells = (*sorted(filter(None, board.cells)), *[None] * board.free_cells)
        return trusted_board(columns, cells, board.foundations, board.rules, kind=State)

    def _state(self, state: Board, parent: int, g: int, step: Step) -> Board:
        stats = self._budget.stats
        self._capped |= len(self._rows) >= trace.CAP
        node = self._known.get(hash(state), -1)
        if not self._capped and (node < 0 or g < self._rows[node][1]):
            node = self._known[hash(state)] = len(self._rows)
            self._rows.append([parent, g, math.nan, stats.expanded, trace.NEVER, step])
        else:
            self._repeats += 1
        object.__setattr__(state, "_notes", _Notes(self._census, node, g, step[3]))
        stats.stored = max(stats.stored, self._census[0])
        return state

    def _note_time(self) -> None:
        self._frontier.append(self._census[1])
        self._duplicates.append(self._repeats)

    def _notes_of(self, state: object) -> _Notes:
        notes: _Notes | None = getattr(state, "_notes", None)
        if notes is None or notes.census is not self._census:
            raise ValueError(
                f"Expected problem.initial or a state from problem.result, not {shown(state)}."
            )
        return notes
