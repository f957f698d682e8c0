"""This module plays the plan that a search returned, apart from the search."""

from collections.abc import Sequence
from typing import Any, cast

from ..model.board import Board
from ..model.errors import FreeCellError, IllegalMoveError
from ..model.line import Line, turns
from ..model.move import Move
from ..model.rules import HOME
from ..solver.budget import Budget, Stats
from ..solver.limits import Limits
from ..solver.macro_moves import card_and_destination, find_move, follow
from .problem import Problem
from .state import State
from .trace_builder import Row


def replay(problem: Problem, start: Board, actions: Sequence[Any]) -> tuple[Line, list[State]]:
    """Return a plan as single steps on the real board, and its states.

    A Problem reorders cells and spare columns, so a plan may name the piles of its states or those
    of the real board. The reading that wins counts, or else the one that gets further.
    """
    apart = Problem(problem.initial, problem._heuristic, Budget(Limits(), Stats()))
    apart._places = problem._places
    states, error = _walk(apart.initial, actions, apart.result)
    if error or not states[-1].is_won:
        boards, real_error = _walk(start, actions, lambda board, move: board.play([move]))
        if (len(boards), boards[-1].is_won) > (len(states), False):
            states, error = boards, real_error
            if not error:
                line = Line(start, actions).expand()
                return line, _states_of(line, apart)
    if error:
        number = len(states)
        raise IllegalMoveError(f"Action {number} of the solution ({actions[number - 1]}): {error}")
    own = cast(list[State], states)
    rows: list[Row] = [state._origin for state in own]
    return follow(start, [(0, *row[3:]) for row in rows]), own


def _walk(start: Board, actions: Sequence[Any], play: Any) -> tuple[list[Board], str]:
    """Return the boards as far as the actions are legal, and why the next is not."""
    boards = [start]
    try:
        for action in actions:
            boards.append(play(boards[-1], action))
    except FreeCellError as error:
        return boards, str(error)
    return boards, ""


def _states_of(line: Line, problem: Problem) -> list[State]:
    states = [problem.initial]
    for board, move, _ in turns(line):
        state, (card, onto) = states[-1], card_and_destination(board, move)
        if move.target == HOME:
            action = Move(next(name for name, pile in state.piles.items() if card in pile), HOME)
        else:
            action = cast(Move, find_move(card, onto, True, state))
        states.append(problem.result(state, action))
    return cast(list[State], states)
