"""This module finds the solution of a task that does not come with one."""

from contextlib import suppress
from typing import Any

from ..advice.verdicts import QUICK_STATES, Judge
from ..formats.task_file import SavedTask
from ..model.errors import FreeCellError
from ..model.line import Line
from ..solver.result import Verdict
from ..solver.solve import solve
from .goal_search import GoalSearch, TooManyPositionsError
from .goals import Goal

FEW_MOVES = 4  # Up to this many, the solution is a shortest one.
MAX_POSITIONS = 6_000
MAX_STATES = 2_000_000
ATTEMPTS: tuple[dict[str, Any], ...] = ({}, {"goal": "natural"}, {"effort": 10}, {"effort": 60})


def find_solution(task: SavedTask, goal: Goal) -> Line:
    """Return an answer, or raise an error that says whether it is proved that there is none."""
    most, fewest = task.max_moves, []
    if most is not None and most <= FEW_MOVES:
        with suppress(TooManyPositionsError):
            return _search(task, goal, most)
    for options in ATTEMPTS:
        result = solve(task.board, max_states=MAX_STATES, progress=False, **options)
        if (win := result.solution) is None:
            break
        stop = next(at for at, board in enumerate(win.boards) if goal.is_met(board))
        line = win if task.goal == "keep" else Line(task.board, win.moves[:stop])
        if most is None or line.move_count <= most:
            return line
        fewest.append(line.move_count)
    if most is None or (task.goal == "win" and not fewest):
        raise FreeCellError(f"No solution was found for this task. {result.summary}")
    try:
        return _search(task, goal, most)
    except TooManyPositionsError:
        best = f" The best that was found takes {min(fewest)}." if fewest else ""
        raise FreeCellError(
            f"No solution in {most} moves was found, though there may be one.{best}"
        ) from None


def _search(task: SavedTask, goal: Goal, most: int) -> Line:
    # An answer that keeps the game alive makes the better demonstration.
    judge = Judge(QUICK_STATES)
    lost = [Verdict.UNSOLVABLE] if task.keep_win else []
    for accept in (lambda end: judge(end) == Verdict.SOLVED, lambda end: judge(end) not in lost):
        search = GoalSearch(goal, accept, MAX_POSITIONS)
        if found := (search.shortest_way if most <= FEW_MOVES else search.one_way)(
            task.board, most
        ):
            return found
    demand = goal.demand(task.board, most)
    raise FreeCellError(f"This task has no solution. {demand}: every way was tried.")
