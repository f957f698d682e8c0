"""FreeCell is posed here as a search problem, which counts, limits and traces any search of it."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import MethodType
from typing import Any

from ..model.arguments import shown
from ..model.board import Board, is_legal_step
from ..model.cards import DECK
from ..model.errors import FreeCellError
from ..model.move import FIRST_CELL, HOME_INDEX, PILE_INDEX, PILES, Move
from ..model.rules import TAKERS
from ..solver.budget import Budget
from ..solver.macro_moves import TO_CELL, TO_EMPTY, TO_HOME
from .heuristics import estimate
from .state import State, arranged, in_order
from .trace_builder import TraceBuilder

CHECK_EVERY = 64  # The clock is read at each expansion, and after this many states.
_set_h = vars(State)["_h"].__set__
_STEPS = [[Move(source, target) for target in PILES] for source in PILES[:HOME_INDEX]]


class SearchStopped(BaseException):
    """This ends a search. Like KeyboardInterrupt, it passes through `except Exception`."""


class _Replaceable:
    """The book's code assigns its own function to `problem.h`, and the trace should have that h."""

    def __init__(self, method: Callable[[Any, Any], float]) -> None:
        self._method = method

    def __get__(self, problem: Problem | None, owner: type) -> Callable[..., float]:
        if problem is None:
            return self._method
        return problem._own_h or MethodType(self._method, problem)

    def __set__(self, problem: Problem, h: Callable[[Any], Any]) -> None:
        problem._own_h = partial(problem._noting, h)


class Problem:
    """This is a problem as in Russell and Norvig's book. States are Boards and actions are Moves.

    Positions that differ only in which cell or spare column holds what are one state.
    """

    def __init__(
        self,
        start: Board,
        heuristic: Callable[[Board], float],
        budget: Budget,
        *,
        always_estimates: bool = False,
        is_own: bool = False,
    ) -> None:
        """With `always_estimates` the trace has h, even if an algorithm calls it by itself.

        `is_own` is for a user's algorithm, which may keep its paths apart from its states, and may
        give up a state without calling `drop`.
        """
        self._always_estimates = always_estimates
        self._own_h: Callable[[Any], Any] | None = None
        self._heuristic, self._budget, self._stats = heuristic, budget, budget.stats
        self._trace = TraceBuilder(start.rules, budget.stats, is_own)
        self._rules, self._takers = start.rules, TAKERS[start.rules.by_suit]
        self._places = {column[0]: at for at, column in enumerate(start.columns) if column}
        self._generated, self._most = 0, budget.limits.max_states
        cells = in_order([card for card in start.cells if card is not None], start.rules)
        home = sum(1 << card for card in DECK if start.is_home(card))
        self.initial: Board = self._trace.new_state(
            start.columns, cells, start.foundations, (-1, 0, 0, -1, 0, home)
        )
        if always_estimates:
            Problem.h(self, self.initial)

    def actions(self, state: Board) -> list[Move]:
        """Return the single-card moves: home first, then onto cards, then to one empty column or
        cell.
        """
        moves = self._moves(own := self._own(state))
        self._trace.expanded(own, len(moves))
        if self._budget.is_spent():
            raise SearchStopped
        return moves

    def _moves(self, state: Board) -> list[Move]:
        columns, cells, home, takers = state.columns, state.cells, state.foundations, self._takers
        exposed = {column[-1]: at for at, column in enumerate(columns) if column}
        tops = exposed | {card: at for at, card in enumerate(cells, FIRST_CELL) if card is not None}
        moves = [_STEPS[at][HOME_INDEX] for card, at in tops.items() if card >> 2 == home[card & 3]]
        builds = [
            (at, exposed[on]) for card, at in tops.items() for on in takers[card] if on in exposed
        ]
        moves += [_STEPS[source][target] for source, target in sorted(builds)]
        if len(exposed) < len(columns):
            space, lowest = (
                columns.index(()),
                4 * self._rules.ranks - 4 if self._rules.kings_only else 0,
            )
            moves += [
                _STEPS[at][space]
                for card, at in tops.items()
                if card >= lowest and (at >= FIRST_CELL or len(columns[at]) > 1)
            ]
        if None in cells:
            cell = FIRST_CELL + cells.index(None)
            moves += [_STEPS[at][cell] for at in exposed.values()]
        return moves

    def result(self, state: Board, action: Move) -> Board:
        """Return the state after an action, or raise IllegalMoveError if it is not legal."""
        parent = self._own(state)
        if self._generated >= self._most:
            self._budget.reached = "max_states"
            raise SearchStopped
        self._generated += 1
        if not self._generated % CHECK_EVERY and self._budget.is_spent():
            raise SearchStopped
        if type(action) is not Move or not is_legal_step(state, action):
            action = self._checked(state, action)
        after = self._apply(parent, PILE_INDEX[action.source], PILE_INDEX[action.target])
        if self._always_estimates and after._node >= 0:
            Problem.h(self, after)
        return after

    def drop(self, state: Board) -> None:
        """Tell the trace that the search gives up a state without expanding it."""
        self._trace.dropped(self._own(state))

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

    @_Replaceable
    def h(self, node: Any) -> float:
        """Return the heuristic's value for a state, or for a node that has a `state`."""
        state = self._own(node if type(node) is State else getattr(node, "state", node))
        if (h := state._h) is None:
            _set_h(state, h := estimate(self._heuristic, state))
            if self._own_h is None:
                self._trace.estimated(state, h)
        return h

    def _noting(self, h: Callable[[Any], Any], node: Any) -> Any:
        """Pass on whatever a student's h gives, and note it if it is a number for a state."""
        value = h(node)
        with suppress(FreeCellError):
            state = self._own(getattr(node, "state", node))
            self._trace.estimated(state, estimate(lambda _: value, state))
        return value

    def _apply(self, state: State, source: int, target: int) -> State:
        columns: Any = list(state.columns)
        cells: Any = state.cells
        home, (_, g, _, _, _, cards_home) = state.foundations, state._origin
        if source < FIRST_CELL:
            column = columns[source]
            card, columns[source], must_arrange = column[-1], column[:-1], len(column) == 1
        else:
            at, must_arrange = source - FIRST_CELL, False
            card, cells = cells[at], cells[:at] + cells[at + 1 :] + (None,)
        if target < FIRST_CELL:
            column = columns[target]
            onto, must_arrange = (column[-1], must_arrange) if column else (TO_EMPTY, True)
            columns[target] = column + (card,)  # noqa: RUF005  (quicker than unpacking)
        elif target < HOME_INDEX:
            at = bisect(cells, card, 0, cells.index(None))
            onto, cells = TO_CELL, cells[:at] + (card,) + cells[at:-1]  # noqa: RUF005
        else:
            suit, onto, cards_home = card & 3, TO_HOME, cards_home | 1 << card
            home = (*home[:suit], home[suit] + 1, *home[suit + 1 :])
        parent = state._node if state._node >= 0 else self._trace.node_of(state)
        return self._trace.new_state(
            arranged(columns, self._places) if must_arrange else tuple(columns),
            cells,
            home,
            (parent, g + 1, self._stats.expanded, card, onto, cards_home),
        )

    def _checked(self, state: Board, action: Any) -> Move:
        move = state.resolve(action)
        state.play(move)
        if move.count > 1:
            raise FreeCellError(f"An action moves one card, and {move} moves {move.count}.")
        return move

    def _own(self, state: object) -> State:
        if type(state) is not State or state._held is not self._trace.held:
            raise FreeCellError(
                f"Expected problem.initial or a state from problem.result, not {shown(state)}."
            )
        return state
