"""`solve` checks its options, and runs the searches that its mode needs."""

import threading
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from ..jobs.progress import SearchProgress
from ..model.arguments import flag, one_of, positive, shown
from ..model.board import Board
from ..model.dealing import LAST_DEAL, as_board
from ..model.errors import FreeCellError
from .budget import Budget, Stats
from .limits import Limits
from .result import Result, Verdict, set_solution

if TYPE_CHECKING:
    from .recording import Recorder

# Users choose a mode with `goal=`. Inside the package, a goal is what a task asks for.
Mode = Literal["fast", "short", "optimal", "natural"]
MODES = ("fast", "short", "optimal", "natural")
MAX_EFFORT = 1_000


def solve(
    board: Board | int,
    *,
    goal: Mode = "short",
    effort: float = 1,
    max_states: int | None = None,
    seconds: float | None = None,
    memory: int | None = None,
    cancel: threading.Event | None = None,
    progress: bool | None = None,
    trace: bool = False,
) -> Result:
    """Find a win from a board or deal number, or prove that there is none.

    The same call gives the same result unless `seconds`, `cancel` or a lack of free memory ends it.
    A limit never turns into a wrong verdict: the result is the best line so far, or else "unknown".

    Args:
        goal: "fast" for any win, "short" for few moves, "optimal" for the fewest single-card
            steps with a proof, and "natural" for a line that a person can imitate.
        effort: for "short", a factor on the time to spend, up to 1,000. More gives shorter lines.
            "natural" makes use of up to 6.
        max_states: the most states to store, over all stages of the search.
        seconds: the most time to take.
        memory: the most bytes for the search's tables. By default it is 1 GiB, or what the machine
            and its container have free.
        cancel: an event by which another thread stops the search.
        progress: whether a long search shows a progress bar. By default it does in a notebook or
            a terminal.
        trace: whether to keep the search that gave the result, as `result.trace`. For
            "natural" it is the search that gave the verdict.

    >>> result = solve(617)
    >>> result.verdict == "solved" and result.solution.end.is_won
    True
    >>> solve(11982)
    <Result: Unsolvable: every line was tried, and none wins.>
    """
    fast = _fast()
    # The kernel deals a number itself, and the result makes its board only when that is wanted.
    start = board if type(board) is int and 0 < board <= LAST_DEAL else as_board(board)
    one_of(goal, "goal", MODES)
    if positive(effort, "effort") > MAX_EFFORT:
        raise FreeCellError(f"effort can be at most {MAX_EFFORT:,}, not {shown(effort)}.")
    stats, bar, recorder = Stats(), SearchProgress(progress), None
    budget = Budget(Limits(max_states, seconds, memory, cancel), stats, bar.update)
    result = Result(start, goal, Verdict.UNKNOWN, stats)
    if flag(trace, "trace"):
        from .recording import Recorder

        recorder = Recorder(result.board)
    try:
        result.verdict, win = fast.decide(start, budget, recorder)
        if win:
            result.move_count, result._path = win
        if goal != "fast" and result.verdict != Verdict.UNSOLVABLE:
            _improve(result, budget, effort, recorder)
    except MemoryError:  # The system has less memory than the limit allows.
        budget.reached = "memory"
    finally:
        bar.close()
    stats.seconds, result.limit = budget.seconds_spent, budget.reached
    if recorder:
        result.trace = recorder.finish()
    return result


@cache
def _fast() -> Any:
    """NumPy loads here. An import in `solve` itself would cost time at every call."""
    from . import fast

    return fast


def _improve(result: Result, budget: Budget, effort: float, recorder: "Recorder | None") -> None:
    """Go on from the first win, if there is one, to the result's goal."""
    start, path = result.board, result._path() if result._path else None
    if result.goal == "optimal":
        from .optimal import prove

        line, result.lower_bound = prove(start, budget, path, recorder)
        if line:
            set_solution(result, line)
    elif path and result.goal == "natural":
        from .natural import natural_line

        set_solution(result, natural_line(start, budget, path, effort))
    elif path:
        from .paths import encode, move_count
        from .short import shorten

        path = shorten(encode(start), start.rules.by_suit, budget, path, effort, recorder)
        result.move_count, result._path = move_count(path), path.copy
