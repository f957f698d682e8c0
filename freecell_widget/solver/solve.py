"""The solver's front door."""

import threading
from functools import partial
from typing import Literal

from ..model.board import Board
from ..model.dealing import as_board
from ..model.errors import flag, one_of, positive, shown
from .budget import DEFAULT_MEMORY, Budget
from .result import Result, Verdict

Goal = Literal["fast", "short", "optimal"]
GOALS = ("fast", "short", "optimal")
MAX_EFFORT = 1_000


def solve(
    board: Board | int,
    *,
    goal: Goal = "short",
    effort: float = 1,
    max_states: int | None = None,
    seconds: float | None = None,
    memory: int = DEFAULT_MEMORY,
    cancel: threading.Event | None = None,
    progress: bool | None = None,
    trace: bool = False,
) -> Result:
    """Find a win from a board or deal number, or prove that there is none.

    The same call gives the same result unless `seconds` or `cancel` ends it. A limit never turns
    into a wrong verdict: the result is the best line so far, or else "unknown".

    Args:
        goal: "fast" for any win, "short" for few moves, "optimal" for the fewest single-card
            steps with a proof.
        effort: for "short", a factor on the time to spend, up to 1,000. More gives shorter lines.
        max_states: the most states to store, over all stages of the search.
        seconds: the most time to take. Compiling, once after installing, does not count.
        memory: the most bytes for the search's tables.
        cancel: an event by which another thread stops the search.
        progress: whether a long search shows a progress bar. By default it does in a notebook or
            a terminal.
        trace: whether to keep the search that gave the result, as `result.trace`.

    >>> result = solve(617)
    >>> result.verdict == "solved" and result.solution.end.is_won
    True
    >>> solve(11982)
    <Result: Unsolvable: every line was tried, and none wins.>
    """
    from . import fast, optimal, paths, short  # Numba loads here

    start = as_board(board)
    one_of(goal, "goal", GOALS)
    if positive(effort, "effort") > MAX_EFFORT:
        raise ValueError(f"effort can be at most {MAX_EFFORT:,}, not {shown(effort)}.")
    budget = Budget(max_states, seconds, memory, cancel, progress)
    encoded, by_suit = paths.encode(start), start.rules.by_suit
    if flag(trace, "trace"):
        from .recording import Recorder

        budget.recorder = Recorder(start, budget)
    try:
        verdict, path = fast.decide(encoded, by_suit, budget)
        result = Result(start, goal, verdict, budget.stats)
        if goal == "optimal" and verdict != Verdict.UNSOLVABLE:
            line, result.lower_bound = optimal.prove(start, budget, path)
            result._solution, result.move_count = line, line.move_count if line else None
        elif path:
            if goal == "short":
                path = short.shorten(encoded, by_suit, budget, path, effort)
            result._decode = partial(paths.decode, start, path)
            result.move_count = paths.move_count(path)
    finally:
        budget.close()
    result.limit = budget.limit
    if trace:
        result.trace = budget.recorder.finish()
    return result
