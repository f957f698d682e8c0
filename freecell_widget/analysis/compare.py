"""Several searches on the same boards."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import pandas as pd

from ..model.board import Board
from ..model.dealing import as_board
from ..model.errors import shown
from ..solver.result import Result
from ..solver.solve import GOALS, solve
from ..solver.textbook.search import MAX_STATES, search

COLUMNS = ["board", "search", "verdict", "steps", "expanded", "stored", "peak_memory", "seconds"]


def compare(
    boards: Board | int | Iterable[Board | int],
    searches: Iterable[Any] | Mapping[str, Any],
    *,
    max_states: int | None = MAX_STATES,
    seconds: float | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Run each search on each board with the same limits, and return a row for each pair.

    A search is an algorithm's name, your own function, a dict of options for `search`, or one of
    the solver's goals. Give a list of them, or a dict to name them. `steps` is the solution's
    length in single-card steps, and `peak_memory` is in bytes.

    >>> board = next(iter(fc.SMALL_DEALS))
    >>> searches = {"A*": "astar", "hasty A*": {"algorithm": "astar", "weight": 3}}
    >>> compare([board], searches).verdict.tolist()
    ['solved', 'solved']
    """
    if isinstance(searches, str) or not isinstance(searches, Iterable):
        raise ValueError(
            f'searches must be a list, such as ["bfs", "astar"], not {shown(searches)}.'
        )
    pairs = searches.items() if isinstance(searches, Mapping) else ((_name(s), s) for s in searches)
    runs = [(name, _runner(how)) for name, how in pairs]
    starts = [as_board(board) for board in (boards if isinstance(boards, Iterable) else [boards])]
    rows = []
    for index, board in enumerate(starts, 1):
        label = f"{index}: {board.cards_left} cards"
        label += f", deal {board.number}" if board.number else ""
        for name, run in runs:
            result = run(board, max_states=max_states, seconds=seconds, progress=progress)
            stats, steps = result.stats, result.solution.step_count if result.solution else None
            costs = stats.expanded, stats.stored, stats.peak_memory, stats.seconds
            rows.append((label, name, str(result.verdict), steps, *costs))
    return pd.DataFrame(rows, columns=COLUMNS).astype({"steps": "Int64"})


def _runner(how: Any) -> Callable[..., Result]:
    if how in GOALS:
        return partial(solve, goal=how)
    options = dict(how) if isinstance(how, Mapping) else {"algorithm": how}
    if unknown := options.keys() - {"algorithm", "heuristic", "weight", "width"}:
        raise ValueError(f"{min(unknown)!r} is not an option that one search may have alone.")
    return partial(search, **options)


def _name(how: Any) -> str:
    if isinstance(how, Mapping):
        return " ".join(map(_name, how.values()))
    return str(getattr(how, "name", None) or getattr(how, "__name__", how))
