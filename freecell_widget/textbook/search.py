"""This module runs a textbook search, or a student's own."""

import gc
import math
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from ..jobs.progress import SearchProgress
from ..model.arguments import one_of, positive, shown, whole_number
from ..model.board import Board
from ..model.dealing import as_board
from ..model.english import counted
from ..model.errors import FreeCellError
from ..solver.budget import Budget, Stats
from ..solver.limits import Limits
from ..solver.result import Result, Verdict, set_solution
from . import algorithms, heuristics
from .heuristics import Estimator, Heuristic, checked_heuristic
from .problem import Problem, SearchStopped
from .replay import replay
from .trace_builder import Row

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
MAX_ACTIONS = 1_000_000  # A plan that is a generator may have no end.
COLLECT_EVERY = 1_000_000  # This counts new objects, of which a state has about six.


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Collect garbage less often. At the usual rate, that is a quarter of a search's time."""
    thresholds = gc.get_threshold()
    is_raised = 0 < thresholds[0] < COLLECT_EVERY
    if is_raised:
        gc.set_threshold(COLLECT_EVERY)
    try:
        yield
    finally:
        if is_raised:
            gc.set_threshold(*thresholds)


@_rare_collections()
def search(
    board: Board | int,
    *,
    algorithm: str | Callable[[Problem], Any] = "astar",
    heuristic: Estimator | None = None,
    weight: float | None = None,
    width: int | None = None,
    max_states: int | None = MAX_STATES,
    seconds: float | None = None,
    cancel: threading.Event | None = None,
    progress: bool | None = None,
) -> Result:
    """Search over single-card steps in plain Python. The Result always has a trace.

    `stats.stored` is the most states that the algorithm held at once, and `stats.peak_memory` is
    estimated from that.

    Args:
        algorithm: "bfs", "dfs", "ucs", "greedy", "astar", "idastar" or "beam"; or your own function
            of a problem, which returns any iterable of actions, a node with `parent` and `action`,
            or None. Moves on the board itself, as in a solver's line, are accepted too.
        heuristic: any function of a Board. A* and IDA* default to `heuristics.blockers`, which is
            admissible, and greedy and beam search to `heuristics.disorder`. If your own
            algorithm calls a heuristic by itself, give that here too, and the trace will have it.
        weight: for "astar", a factor on the heuristic. The default is 1.
        width: for "beam", the nodes kept at each depth. The default is 20.
        max_states: the most states to generate, duplicates included.
        seconds, cancel, progress: as in `solve`.

    >>> board = next(iter(fc.SMALL_DEALS))
    >>> result = search(board, algorithm="astar", heuristic=lambda board: board.cards_left)
    >>> result.solution.step_count == fc.SMALL_DEALS[board]
    True
    """
    start, (name, run) = as_board(board), checked_algorithm(algorithm, heuristic, weight, width)
    is_given = heuristic is not None
    if heuristic is None:
        heuristic = heuristics.disorder if algorithm in ("greedy", "beam") else heuristics.blockers
    stats, bar = Stats(), SearchProgress(progress)

    def show_progress(activity: str, stored: int, total: int | None) -> None:
        bar.update(activity, problem._generated, total)

    budget = Budget(Limits(max_states, seconds, cancel=cancel), stats, show_progress)
    is_own = callable(algorithm)
    problem = Problem(start, heuristic, budget, always_estimates=is_given and is_own, is_own=is_own)
    try:
        actions = [] if start.is_won else _actions(run(problem))
    except SearchStopped:
        actions = None
    except AttributeError as error:
        if error.obj is not problem or not hasattr(Board, error.name or ""):
            raise
        raise FreeCellError(
            f"{name} was run as an algorithm, and took the problem for a Board. If it is a "
            'heuristic, pass heuristic= to search, or {"heuristic": …} to compare.'
        ) from error
    finally:
        bar.close()
    stats.seconds = budget.seconds_spent
    stats.peak_memory = stats.stored * _bytes_per_state(start)
    result = Result(start, name, Verdict.UNKNOWN, stats, limit=budget.reached)
    plan: list[tuple[int, Row]] = []
    if actions is not None:
        line, states = replay(problem, start, actions)
        plan = [(state._key, state._origin) for state in states]
        if not line.end.is_won:
            raise FreeCellError(
                f"{name} returned {counted(len(actions), 'action')}, but they do not win: "
                f"{line.end.cards_left} of the cards are not home. Return None for no solution."
            )
        set_solution(result, line)
        admissible = isinstance(heuristic, Heuristic) and heuristic.admissible
        informed = algorithm in ("astar", "idastar") and admissible and (weight or 1) <= 1
        if informed or algorithm in ("bfs", "ucs"):
            result.lower_bound = len(actions)
    elif isinstance(algorithm, str) and algorithm != "beam" and budget.reached is None:
        result.verdict = Verdict.UNSOLVABLE
    title = ALGORITHMS[name] if isinstance(algorithm, str) else name
    terms = partial(_terms, None if problem._own_h else heuristic)
    called = (
        heuristic.name if isinstance(heuristic, Heuristic) else getattr(heuristic, "__name__", "")
    )
    result.trace = replace(problem._trace.close(start, title, plan, terms), _heuristic=called)
    return result


def checked_algorithm(
    algorithm: Any = "astar", heuristic: Any = None, weight: Any = None, width: Any = None
) -> tuple[str, Callable[[Problem], Any]]:
    """Return an algorithm's name and function, or raise an error if its options do not fit it."""
    if heuristic is not None:
        checked_heuristic(heuristic)
        if algorithm in ("bfs", "dfs", "ucs"):
            raise FreeCellError(f'algorithm="{algorithm}" uses no heuristic.')
    for option, value, owner in (("weight", weight, "astar"), ("width", width, "beam")):
        if value is not None and algorithm != owner:
            raise FreeCellError(f'{option} is only for algorithm="{owner}".')
    if callable(algorithm):
        return getattr(algorithm, "__name__", "your search"), algorithm
    one_of(algorithm, "algorithm, if it is not a function,", ALGORITHMS)
    options: dict[str, Any] = {} if weight is None else {"weight": positive(weight, "weight")}
    options |= {} if width is None else {"width": whole_number(width, "width", 1)}
    return algorithm, partial(getattr(algorithms, algorithm), **options)


def _actions(answer: Any) -> list[Any] | None:
    """Return the actions in what an algorithm returned.

    AIMA's code says failure in several ways.
    """
    if hasattr(answer, "parent") and hasattr(answer, "action"):
        if not hasattr(answer, "state"):
            raise FreeCellError(
                "The search returned a node that has `parent` and `action`, but no `state`. Keep "
                "its board in `state`, or return the list of actions."
            )
        if not isinstance(answer.state, Board):
            return None
        actions = []
        while answer.parent is not None:
            actions.append(answer.action)
            answer = answer.parent
        return actions[::-1]
    if answer is None or answer is False:
        return None
    if isinstance(answer, str):
        return None if answer in ("cutoff", "failure") else answer.split()
    if not isinstance(answer, Iterable):
        raise FreeCellError(f"A search must return actions, a node or None, not {shown(answer)}.")
    if isinstance(answer, set | frozenset):
        raise FreeCellError("The search returned a set, which keeps its actions in no order.")
    if isinstance(answer, Sized):
        return list(answer)
    if len(actions := list(islice(answer, MAX_ACTIONS + 1))) > MAX_ACTIONS:
        raise FreeCellError(f"The search's plan goes on for more than {MAX_ACTIONS:,} actions.")
    return actions or None  # A generator fails by yielding nothing.


def _bytes_per_state(board: Board) -> int:
    """Return the size of a board, of the two columns that its move changed, and of its node."""
    parts = board, board.columns, board.cells, board.columns[0], board.columns[0]
    return sum(map(sys.getsizeof, parts)) + 200


def _terms(heuristic: Estimator | None, node: int, board: Board, h: float) -> dict[str, float]:
    if math.isnan(h):  # The search never asked.
        return {}
    if isinstance(heuristic, Heuristic):
        return {name: term(board) for name, term in heuristic.terms.items()}
    return {getattr(heuristic, "__name__", "<lambda>").replace("<lambda>", "your heuristic"): h}
