"""This module makes the controller of a section, at the place that a bookmark names."""

import re
from contextlib import suppress
from pathlib import Path

from ..controllers.base import Bookmark, Controller
from ..controllers.bookmarks import bookmarked_game
from ..controllers.daily import as_left
from ..controllers.daily_table import DailyController
from ..controllers.editor.controller import EditorController
from ..controllers.exercise import intents
from ..controllers.exercise.controller import ExerciseController
from ..controllers.exercise.lesson import LessonSeries
from ..controllers.exercise.problems import ProblemSeries
from ..controllers.exercise.series import Series
from ..controllers.exercise.trainer import TrainerSeries
from ..controllers.offers import Offers
from ..controllers.settings import GuardedStore
from ..controllers.stepper import StepperController
from ..controllers.study.controller import StudyController
from ..controllers.table import TableController
from ..course import lessons
from ..course.task import Task
from ..formats import problem_files, setup_text
from ..formats.links import read_link, write_link
from ..model.board import Board
from ..model.errors import FreeCellError
from ..model.line import Line
from ..play import daily
from ..play.choosing import daily_game, random_deal
from ..play.game import Game
from ..storage.store import Store
from ..studies.study import parse_study
from .messages import Section
from .task_content import read_task


def open_section(section: Section, bookmark: Bookmark, store: Path, offers: Offers) -> Controller:
    content, guarded = section["content"], GuardedStore(store)
    match section["kind"]:
        case "daily":
            return DailyController(_todays_game(bookmark, guarded), guarded, None, offers)
        case "table":
            saved = guarded.use(Store.settings) or {}
            chosen = {name: True for name in content.get("settings", ()) if name not in saved}
            return TableController(_game_for(section, bookmark, guarded), guarded, chosen, offers)
        case "line":
            return StepperController(
                Line(read_link(content["start"]).start, content["moves"]), store
            )
        case "study":
            return StudyController(parse_study(content["text"]), store=store)
        case "editor":
            return EditorController(setup_text.loads(content["text"]), store, offers=offers)
    series = _series(section, bookmark, guarded)
    with suppress(FreeCellError):  # A bookmark comes from the browser, which may have damaged it.
        if re.fullmatch(r"[0-9]{1,3}", bookmark.get("step", "")):
            series.handle_intent(intents.OpenStep(int(bookmark["step"])))
    is_same_task = bookmark.get("start") == write_link(series.task.board)
    with suppress(FreeCellError):
        if is_same_task and "moves" in bookmark:
            series.moves = str(Line(series.task.board, bookmark["moves"]))
    return ExerciseController(series, guarded, was_shown=is_same_task and "shown" in bookmark)


def _game_for(section: Section, bookmark: Bookmark, store: GuardedStore) -> Game | Board | int:
    """Return the game that was on the table, if it is unfinished, or else a new one."""
    if game := bookmarked_game(store, bookmark):
        return game
    with suppress(FreeCellError):
        if date := bookmark.get("daily"):
            return daily_game(date)
        if link := bookmark.get("start"):
            return read_link(link).start
    link = section["content"].get("start")
    return read_link(link).start if link else random_deal("normal")


def _todays_game(bookmark: Bookmark, store: GuardedStore) -> Game:
    today = daily.today()
    game = bookmarked_game(store, bookmark)
    return game if game and game.date == today and not game.board.is_won else as_left(store, today)


def _series(section: Section, bookmark: Bookmark, store: GuardedStore) -> Series:
    content = section["content"]
    match section["kind"]:
        case "course" if "text" in content:
            return LessonSeries(lessons.own_lesson(content["text"]), store)
        case "course":
            name = bookmark.get("lesson") or content.get("lesson")
            return LessonSeries(lessons.lesson(name) if name else None, store)
        case "trainer":
            theme = bookmark.get("theme", content.get("theme")) or None
            return TrainerSeries(theme, store, bookmark)
        case "problems":
            title, tasks = problem_files.load_set(content["text"])
            return ProblemSeries(title, [Task.of(task) for task in tasks], store)
    return Series(read_task(content))
