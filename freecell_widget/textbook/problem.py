"""FreeCell is posed here as a search problem, which counts, limits and traces any search of it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..model.arguments import shown
from ..model.board import Board, trusted_board
from ..model.cards import DECK
from ..model.move import Move
from ..model.rules import CELL_NAMES, COLUMN_NAMES, HOME
from ..solver.budget import Budget
from ..solver.macro_moves import MacroMove, card_and_destination
from .heuristics import estimate
from .trace_builder import NodeLink, TraceBuilder


class SearchStopped(BaseException):
    """This ends a search. Like KeyboardInterrupt, it passes through `except Exception`."""


class State(Board):
    """A state is a Board with a link to its node in the trace."""

    __slots__ = ("_link",)
    _link: NodeLink

    def __lt__(self, other: Board) -> bool:
        # The book's priority queues compare states when their priorities tie.
        return self.columns < other.columns


class Problem:
    """This is a problem as in Russell and Norvig's book. States are Boards and actions are Moves.

    Positions that differ only in which cell or spare column holds what are one state.
    """

    def __init__(self, start: Board, heuristic: Callable[[Board], float], budget: Budget) -> None:
        self._heuristic, self._budget, self._trace_builder = (
            heuristic,
            budget,
            TraceBuilder(budget.stats),
        )
        self._places = {column[0]: at for at, column in enumerate(start.columns) if column}
        self._generated = 0
        self._first_macro: MacroMove = (
            0,
            -1,
            0,
            sum(1 << card for card in DECK if start.is_home(card)),
        )
        self.initial: Board = self._add_to_trace(self._canonical(start), -1, 0, self._first_macro)

    def actions(self, state: Board) -> list[Move]:
        """Return the single-card moves: home first, then onto cards, then to one empty column or
        cell.
        """
        self._trace_builder.expanded(self._link_of(state))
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
        """Return the state after an action, or raise IllegalMoveError if it is not legal."""
        link, budget = self._link_of(state), self._budget
        if self._generated >= budget.limits.max_states:
            budget.reached = "max_states"
        if budget.is_spent():
            raise SearchStopped
        self._generated += 1
        after, macro = self._apply(state, action, link.home)
        return self._add_to_trace(after, link.node, link.g + 1, macro)

    def goal_test(self, state: Board) -> bool:
        """Return whether the state is won."""
        return state.is_won

    is_goal = goal_test

    def action_cost(self, state: Board, action: Move, after: Board) -> int:
        """Every action costs one."""
        return 1

    def path_cost(self, cost: float, state: Board, action: Move, after: Board) -> float:
        """Return the cost so far, with one more action."""
        return cost + 1

    def h(self, node: Any) -> float:
        """Return the heuristic's value for a state, or for a node that has a `state`."""
        state = getattr(node, "state", node)
        link = self._link_of(state)
        if (h := link.h) is None:
            h = estimate(self._heuristic, state)
            self._trace_builder.estimated(link, h)
        return h

    def _apply(self, state: Board, action: Any, home: int) -> tuple[Board, MacroMove]:
        move = state.resolve(action)
        after = state.play(move)
        if move.count > 1:
            raise ValueError(f"An action moves one card, and {move} moves {move.count}.")
        card, onto = card_and_destination(state, move)
        return self._canonical(after), (0, card, onto, home | after.is_home(card) << card)

    def _canonical(self, board: Board) -> Board:
        """Put the cells in order.

        A column goes where its bottom card was dealt, or else in order.
        """
        placed = {self._places[c[0]]: c for c in board.columns if c and c[0] in self._places}
        others = iter(sorted(c for c in board.columns if c and c[0] not in self._places))
        columns = tuple([placed.get(at) or next(others, ()) for at in range(len(board.columns))])
        cells = (*sorted(filter(None, board.cells)), *[None] * board.free_cells)
        return trusted_board(columns, cells, board.foundations, board.rules, kind=State)

    def _add_to_trace(self, state: Board, parent: int, g: int, macro: MacroMove) -> Board:
        object.__setattr__(state, "_link", self._trace_builder.made(state, parent, g, macro))
        return state

    def _link_of(self, state: object) -> NodeLink:
        link: NodeLink | None = getattr(state, "_link", None)
        if link is None or link.counts is not self._trace_builder.counts:
            raise ValueError(
                f"Expected problem.initial or a state from problem.result, not {shown(state)}."
            )
        return link
