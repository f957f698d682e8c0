"""Running a textbook search, or a student's own."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...model.board import Board
from ...model.cards import counted
from ...model.dealing import as_board
from ...model.errors import IllegalMoveError, shown, whole_number
from ..budget import Budget, positive
from ..result import Result, Verdict
from ..steps import Path, follow
from ..trace import NEVER, Trace
from . import algorithms, heuristics
from .heuristics import Heuristic
from .problem import OutOfBudget, Problem

ALGORITHMS = {
    "bfs": "breadth-first",
    "dfs": "depth-first",
    "ucs": "uniform cost",
    "greedy": "greedy best-first",
    "astar": "A*",
    "idastar": "IDA*",
    "beam": "beam search",
}
MAX_STATES = 200_000


def search(
    board: Board | int,
    *,
    algorithm: str | Callable[[Problem], Any] = "astar",
    heuristic: Callable[[Board], float] | None = None,
    weight: float | None = None,
    width: int | None = None,
    max_states: int | None = MAX_STATES,
    seconds: float | None = None,
) -> Result:
    """Search over single-card steps in plain Python. The Result always has a trace.

    `stats.stored` is the most states that the algorithm held at once, and `stats.peak_memory` is
    estimated from that.

    Args:
        algorithm: "bfs", "dfs", "ucs", "greedy", "astar", "idastar" or "beam"; or your own function
            of a problem, which returns the actions, a node with `parent` and `action`, or None.
        heuristic: any function of a Board. A* and IDA* default to `heuristics.blockers`, which is
            admissible, and greedy and beam search to `heuristics.disorder`.
        weight: for "astar", a factor on the heuristic. The default is 1.
        width: for "beam", the nodes kept at each depth. The default is 20.
        max_states: the most states to generate, duplicates included.
        seconds: the most time to take.

    >>> from freecell_widget import SMALL_DEALS
    >>> board = next(iter(SMALL_DEALS))
    >>> result = search(board, algorithm="astar", heuristic=lambda board: board.cards_left)
    >>> result.solution.step_count == SMALL_DEALS[board]
    True
    """
    start, (name, run) = as_board(board), _algorithm(algorithm, weight, width)
    if heuristic is None:
        heuristic = heuristics.disorder if algorithm in ("greedy", "beam") else heuristics.blockers
    if not callable(heuristic):
        raise ValueError(f"heuristic must be a function of a Board, not {shown(heuristic)}.")
    budget = Budget(max_states, seconds)
    problem = Problem(start, heuristic, budget)
    try:
        answer = [] if start.is_won else run(problem)
    except OutOfBudget:
        answer = None
    finally:
        budget.close()
    stats, actions = budget.stats, _actions(answer)
    stats.peak_memory = stats.stored * problem._state_bytes
    result = Result(start, name, Verdict.UNKNOWN, stats, limit=budget.limit)
    states, path = _replay(problem, actions or [])
    if actions is not None:
        line = follow(start, path)
        if not line.end.is_won:
            raise ValueError(
                f"{name} returned {counted(len(actions), 'action')}, but they do not win: "
                f"{line.end.cards_left} of the cards are not home. Return None for no solution."
            )
        result.verdict, result._solution, result.move_count = Verdict.SOLVED, line, line.move_count
        admissible = (
            isinstance(heuristic, Heuristic) and heuristic.admissible and (weight or 1) <= 1
        )
        if algorithm in ("bfs", "ucs") or (admissible and algorithm in ("astar", "idastar")):
            result.lower_bound = len(actions)
    elif isinstance(algorithm, str) and algorithm != "beam" and budget.limit is None:
        result.verdict = Verdict.UNSOLVABLE
    title = ALGORITHMS[name] if isinstance(algorithm, str) else name
    result.trace = _trace(problem, start, title, states, path if actions is not None else [])
    return result


def _algorithm(algorithm: Any, weight: Any, width: Any) -> tuple[str, Callable[[Problem], Any]]:
    for option, value, owner in (("weight", weight, "astar"), ("width", width, "beam")):
        if value is not None and algorithm != owner:
            raise ValueError(f'{option} is only for algorithm="{owner}".')
    if callable(algorithm):
        return getattr(algorithm, "__name__", "your search"), algorithm
    if not isinstance(algorithm, str) or algorithm not in ALGORITHMS:
        raise ValueError(
            f"algorithm must be a function or one of {list(ALGORITHMS)}, not {shown(algorithm)}."
        )
    options: dict[str, Any] = {} if weight is None else {"weight": positive(weight, "weight")}
    options |= {} if width is None else {"width": whole_number(width, "width", 1)}
    return algorithm, partial(getattr(algorithms, algorithm), **options)


def _actions(answer: Any) -> list[Any] | None:
    """The actions in what an algorithm returned. AIMA's code says failure in several ways."""
    if hasattr(answer, "parent") and hasattr(answer, "action"):
        if not isinstance(getattr(answer, "state", None), Board):
            return None
        actions = []
        while answer.parent is not None:
            actions.append(answer.action)
            answer = answer.parent
        return actions[::-1]
    if answer is None or answer is False or answer in ("cutoff", "failure"):
        return None
    if not isinstance(answer, list | tuple):
        raise ValueError(f"A search must return actions, a node or None, not {shown(answer)}.")
    return list(answer)


def _replay(problem: Problem, actions: list[Any]) -> tuple[list[Board], Path]:
    states, path = [problem.initial], [problem._rows[0][5]]
    for number, action in enumerate(actions, 1):
        try:
            after, (card, onto) = problem._step(states[-1], action)
        except ValueError as error:
            raise IllegalMoveError(f"Action {number} of the solution ({action}): {error}") from None
        states.append(after)
        path.append((0, card, onto, path[-1][3] | after.is_home(card) << card))
    return states, path


def _trace(problem: Problem, start: Board, name: str, states: list[Board], path: Path) -> Trace:
    rows, heuristic = problem._rows, problem._heuristic
    end = problem._budget.stats.expanded
    if not problem._capped and end:
        # The search has returned and let go of its frontier, so count what it last added.
        added = sum(row[3] == end for row in rows)
        problem._frontier.append(max(problem._frontier[-1] - 1, 0) + added)
        problem._duplicates.append(problem._repeats)
    chain = [0] if path else []
    for g, (state, step) in enumerate(zip(states[1:], path[1:], strict=False), 1):
        node = problem._known.get(hash(state))
        if node is None or rows[node][0] != chain[-1]:  # past the cap, or reached another way
            known = rows[node] if node else (0, 0, math.nan, end, NEVER)
            node = len(rows)
            rows.append([chain[-1], g, known[2], max(known[3], rows[chain[-1]][3]), NEVER, step])
        chain.append(node)
    parent, g_values, h, made, expanded, steps = map(np.array, zip(*rows, strict=True))
    on_solution = np.isin(np.arange(len(rows)), chain)
    times = np.array(problem._frontier), np.array(problem._duplicates)
    arrays = parent, g_values, h, made, expanded, on_solution, *times
    return Trace(
        start, name, "steps", *arrays, problem._capped, steps, partial(_terms, heuristic, h)
    )


def _terms(
    heuristic: Callable[[Board], float], h: Any, node: int, board: Board
) -> dict[str, float]:
    if math.isnan(h[node]):  # the search never asked
        return {}
    if isinstance(heuristic, Heuristic):
        return {name: term(board) for name, term in heuristic.terms.items()}
    return {
        getattr(heuristic, "__name__", "h").replace("<lambda>", "your heuristic"): float(h[node])
    }
