"""This module turns what a user publishes into the sections of a page."""

from typing import Any, NamedTuple

from ..advice.review import Review
from ..controllers.editor.controller import EditorController
from ..controllers.exercise.controller import ExerciseController
from ..controllers.exercise.lesson import LessonSeries
from ..controllers.exercise.problems import ProblemSeries
from ..controllers.exercise.series import Series
from ..controllers.exercise.trainer import TrainerSeries
from ..controllers.stepper import StepperController
from ..controllers.study.controller import StudyController
from ..controllers.table import TableController
from ..formats import problem_files, setup_text
from ..formats.links import write_link
from ..formats.studies.chapter import Chapter, tags_to_write
from ..model.arguments import shown
from ..model.board import Board, title
from ..model.dealing import as_board
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.rules import FREECELL
from ..model.setup import Setup
from ..play.game import Game
from ..play.lines import as_line
from ..solver.result import Result
from ..studies.study import Study, parse_study
from .messages import Section
from .task_content import task_content


class Contents(NamedTuple):
    title: str
    sections: list[Section]


_EMPTY = setup_text.dumps(Setup(FREECELL))
APP = Contents(
    "FreeCell",
    [
        {"name": "play", "label": "Play", "kind": "table", "content": {}},
        {"name": "daily", "label": "Daily", "kind": "daily", "content": {}},
        {"name": "course", "label": "Course", "kind": "course", "content": {}},
        {"name": "puzzles", "label": "Puzzles", "kind": "trainer", "content": {}},
        {"name": "solve", "label": "Solve", "kind": "editor", "content": {"text": _EMPTY}},
    ],
)


def contents_of(source: object) -> Contents:
    """Return the contents for a widget or a value. None of its owner's progress is in them."""
    match shown_thing := getattr(source, "_controller", source):
        case None:
            return APP
        case TableController(game=game, settings=settings):
            return _table(game, [name for name, is_on in settings.items() if is_on is True])
        case Game():
            return _table(shown_thing, [])
        case ExerciseController(series=series) | (Series() as series):
            return _exercise(series)
        case StepperController():
            return contents_of(shown_thing.review or shown_thing.line)
        case Result():
            return contents_of(as_line(shown_thing))
        case Line(start=start):
            return _one(title(start), "line", start=write_link(start), moves=str(shown_thing))
        case StudyController():
            return contents_of(shown_thing.document.study)
        case Review():
            return contents_of(shown_thing.to_study())
        case Study(chapters=chapters):
            shown_thing._refresh()
            text = _without_notes(shown_thing)
            return _one(chapters[0].title if len(chapters) == 1 else "Study", "study", text=text)
        case EditorController():
            return _one("Board editor", "editor", text=setup_text.dumps(shown_thing.setup))
    if isinstance(source, Board) or hasattr(source, "__index__"):
        return _table(Game(as_board(source)), [])  # type: ignore[arg-type]
    if hasattr(source, "_esm"):
        hint = " Its own save() writes a page." if hasattr(source, "save") else ""
        raise FreeCellError(f"A {type(source).__name__} cannot be published.{hint}")
    raise FreeCellError(
        "Expected a Table, Lesson, Trainer, Puzzle, ProblemSet, Stepper, StudyBoard or "
        f"BoardEditor, or a study, a Line, a Game, a Board or a deal number, not {shown(source)}."
    )


def _one(heading: str, kind: Any, **content: object) -> Contents:
    return Contents(
        heading,
        [
            {
                "name": "play" if kind == "table" else kind,
                "label": "Play",
                "kind": kind,
                "content": content,
            }
        ],
    )


def _without_notes(study: Study) -> str:
    """The notes above a chapter are for its author, and anyone can read a page's source."""
    return str(Study(Chapter(chapter.root, tags_to_write(chapter)) for chapter in study.chapters))


def _table(game: Game, settings: list[str]) -> Contents:
    board = game.start if game.board.is_won or not game.can_undo else game.board
    return _one(board.rules.name, "table", start=write_link(board), settings=settings)


def _exercise(series: Series) -> Contents:
    match series:
        case ProblemSeries():
            text = problem_files.dump_set(series.title, series.tasks)
            return _one(series.title or "Problems", "problems", text=text)
        case TrainerSeries():
            return _one("FreeCell puzzles", "trainer", theme=series.theme)
        case LessonSeries(lesson=lesson) if lesson.source:
            return _one(lesson.title, "course", text=_without_notes(parse_study(lesson.source)))
        case LessonSeries():
            return _one("A course in FreeCell", "course", lesson=series.first_name)
    return _one(series.task.title, "task", **task_content(series.task))
