"""This module finds the Line in whatever holds one."""

from ..model.arguments import shown
from ..model.board import Board
from ..model.errors import FreeCellError
from ..model.line import Line
from ..solver.result import Result
from ..solver.solve import Mode, solve
from .game import Game

LineSource = Line | Result | Game | Board | int


def as_line(source: LineSource, goal: Mode = "short") -> Line:
    """Return a line itself, a result's solution, a game's moves, or a solution of a board."""
    if isinstance(source, Line):
        return source
    if isinstance(source, Game):
        return source.line
    if not isinstance(source, Result | Board) and not hasattr(source, "__index__"):
        raise FreeCellError(
            "Expected a Game, a Result, a deal to solve, or a Line such as fc.read_line gives, "
            f"not {shown(source)}."
        )
    result = source if isinstance(source, Result) else solve(source, goal=goal)
    if result.solution is None:
        raise FreeCellError(f"There is no solution to show. {result.summary}")
    return result.solution
