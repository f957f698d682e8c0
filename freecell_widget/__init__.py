"""This package brings FreeCell to Jupyter: a card table, a game model and a solver.

>>> import freecell_widget as fc
>>> table = fc.Table(617)
>>> fc.solve(table.game.board).solution.end.is_won
True
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .advice.hints import Hint
from .advice.judging import judge
from .advice.plans import explain
from .advice.review import Review
from .course.bank import puzzles
from .formats.solutions import read_line
from .formats.studies.chapter import Chapter
from .grading.difficulty import Difficulty, difficulty
from .grading.levels import Level
from .model.board import Board
from .model.cards import Card
from .model.dealing import deal
from .model.errors import FreeCellError, IllegalMoveError, InvalidBoardError, InvalidMoveError
from .model.line import Line
from .model.move import Move
from .model.rules import BAKERS_GAME, EIGHT_OFF, FREECELL, SEAHAVEN, Rules
from .model.tree import Node
from .play.game import Game
from .play.record_frames import records
from .play.reviewing import review
from .screenshots import read_board, read_screenshot
from .solver.chance import win_chance
from .solver.result import Result, Verdict
from .solver.solve import solve
from .studies.study import Study, read_study
from .textbook import heuristics
from .textbook.checking import check_heuristic
from .textbook.small_deals import SMALL_DEALS

if TYPE_CHECKING:
    from .backup import restore_backup, save_backup
    from .grading.survey import survey
    from .marking.assignment import Assignment
    from .marking.submissions import mark_submissions
    from .solver.trace import Trace
    from .solver.trace_files import read_trace
    from .textbook.compare import compare
    from .textbook.search import search
    from .viz import plot
    from .web.publish import publish
    from .widgets.board_editor import BoardEditor
    from .widgets.difficulty_explorer import DifficultyExplorer
    from .widgets.lesson import Lesson
    from .widgets.problem_set import ProblemSet
    from .widgets.puzzle import Puzzle
    from .widgets.search_explorer import SearchExplorer
    from .widgets.stepper import Stepper
    from .widgets.study_board import StudyBoard
    from .widgets.table import Table
    from .widgets.trainer import Trainer

__version__ = "0.2.0"
__all__ = [
    "BAKERS_GAME",
    "EIGHT_OFF",
    "FREECELL",
    "SEAHAVEN",
    "SMALL_DEALS",
    "Assignment",
    "Board",
    "BoardEditor",
    "Card",
    "Chapter",
    "Difficulty",
    "DifficultyExplorer",
    "FreeCellError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "InvalidBoardError",
    "InvalidMoveError",
    "Lesson",
    "Level",
    "Line",
    "Move",
    "Node",
    "ProblemSet",
    "Puzzle",
    "Result",
    "Review",
    "Rules",
    "SearchExplorer",
    "Stepper",
    "Study",
    "StudyBoard",
    "Table",
    "Trace",
    "Trainer",
    "Verdict",
    "check_heuristic",
    "compare",
    "deal",
    "difficulty",
    "explain",
    "heuristics",
    "judge",
    "mark_submissions",
    "plot",
    "publish",
    "puzzles",
    "read_board",
    "read_line",
    "read_screenshot",
    "read_study",
    "read_trace",
    "records",
    "restore_backup",
    "review",
    "save_backup",
    "search",
    "solve",
    "survey",
    "win_chance",
]

# Names whose modules load large libraries, which scripts and worker processes can do without.
_LAZY = {
    "Assignment": ".marking.assignment",
    "BoardEditor": ".widgets.board_editor",
    "DifficultyExplorer": ".widgets.difficulty_explorer",
    "Lesson": ".widgets.lesson",
    "ProblemSet": ".widgets.problem_set",
    "Trainer": ".widgets.trainer",
    "Puzzle": ".widgets.puzzle",
    "SearchExplorer": ".widgets.search_explorer",
    "Stepper": ".widgets.stepper",
    "StudyBoard": ".widgets.study_board",
    "Trace": ".solver.trace",
    "compare": ".textbook.compare",
    "mark_submissions": ".marking.submissions",
    "publish": ".web.publish",
    "read_trace": ".solver.trace_files",
    "restore_backup": ".backup",
    "save_backup": ".backup",
    "search": ".textbook.search",
    "Table": ".widgets.table",
    "survey": ".grading.survey",
}


def __getattr__(name: str) -> Any:
    if name == "plot":
        return import_module(".viz.plot", __name__)
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
