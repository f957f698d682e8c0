"""This module makes the controller of a section, at the place that a bookmark names."""

import datetime
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..controllers import offers
from ..controllers.editor.controller import EditorController
from ..controllers.exercise import intents
from ..controllers.exercise.controller import ExerciseController
from ..controllers.exercise.lesson import LessonSeries
from ..controllers.exercise.problems import ProblemSeries
from ..controllers.exercise.series import Series
from ..controllers.exercise.trainer import TrainerSeries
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
from ..play.autosave import autosave_of
from ..play.choosing import daily_game, random_deal
from ..play.game import Game
from ..play.unfinished import Unfinished, unfinished_games
from ..storage.store import Store
from ..studies.study import parse_study
from .messages import Bookmark, Section
from .models import Controller
from .task_content import read_task


def open_section(section: Section, bookmark: Bookmark, store: Path) -> Controller:
    content, guarded = section["content"], GuardedStore(store)
    match section["kind"]:
        case "table" | "daily":
            saved = guarded.use(Store.settings) or {}
            chosen = {name: True for name in content.get("settings", ()) if name not in saved}
            return TableController(_game_for(section, bookmark, guarded), guarded, chosen)
        case "line":
            return StepperController(
                Line(read_link(content["start"]).start, content["moves"]), store
            )
        case "study":
            return StudyController(parse_study(content["text"]), store=store)
        case "editor":
            return EditorController(setup_text.loads(content["text"]), store)
    series = _series(section, bookmark, guarded)
    with suppress(FreeCellError):  # A bookmark comes from the browser, which may have damaged it.
        if re.fullmatch(r"[0-9]{1,3}", bookmark.get("step", "")):
            series.handle_intent(intents.OpenStep(int(bookmark["step"])))
    is_same_task = bookmark.get("start") == write_link(series.task.board)
    with suppress(FreeCellError):
        if is_same_task and "moves" in bookmark:
            series.moves = str(Line(series.task.board, bookmark["moves"]))
    return ExerciseController(series, guarded, was_shown=is_same_task and "shown" in bookmark)


def bookmark_of(controller: Controller) -> Bookmark | None:
    """Return the player's place, or None if a reload should go back to the place before."""
    if isinstance(controller, ExerciseController):
        # The next visitor may be another student, so the page must keep no preview of homework.
        if isinstance(controller.series, ProblemSeries):
            return {}
        return _exercise_bookmark(controller)
    if not isinstance(controller, TableController):
        return None
    game = controller.play.game
    save = autosave.save.id if (autosave := autosave_of(game)) else ""
    return {} if game.board.is_won else {"save": save, "start": write_link(game.start)}


def _exercise_bookmark(controller: ExerciseController) -> Bookmark | None:
    series, frame, line = controller.series, controller.frame["task"], controller.play.game.line
    task, answer = series.task, frame["feedback"] and frame["feedback"]["kind"]
    steps = [str(at) for at, step in enumerate(frame["steps"]) if step["current"]]
    bookmark = {"step": steps[0]} if steps else {}
    if isinstance(series, LessonSeries):
        bookmark["lesson"] = series.lesson.name
    if isinstance(series, TrainerSeries):
        bookmark |= {"puzzle": series.choice.id, "theme": series.theme or ""}
    is_retracing = task.played and line != Line(task.board, task.played)
    # A right answer may come back, but a wrong one would be counted as a miss again.
    if frame["checking"] or answer == "wrong" or is_retracing:
        return None
    bookmark |= {"start": write_link(task.board), "moves": "" if task.played else str(line)}
    return (
        bookmark | {"shown": ""}
        if controller.was_shown or controller.play.game.assisted
        else bookmark
    )


def _game_for(section: Section, bookmark: Bookmark, store: GuardedStore) -> Game | Board | int:
    """Return the game that was on the table, if it is unfinished, or else a new one."""
    save = bookmark.get("save")
    if save and (game := _continued(store, lambda game: game.save.id == save)):
        return game
    if section["kind"] == "daily":
        return daily_game_in(store)
    link = bookmark.get("start") or section["content"].get("start")
    return read_link(link).start if link else random_deal("normal")


def daily_game_in(store: GuardedStore) -> Game:
    """Return today's daily game as it was left, or a new one."""
    today = datetime.date.today()
    return _continued(store, lambda game: game.saved.daily == today) or daily_game(today)


def _continued(store: GuardedStore, is_wanted: Callable[[Unfinished], bool]) -> Game | None:
    games = store.use(lambda store: unfinished_games(store, offers.MAX_LISTED)) or []
    for game in filter(is_wanted, games):
        with suppress(FreeCellError):
            return game.open()
    return None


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
            return TrainerSeries(theme, store, bookmark.get("puzzle"))
        case "problems":
            title, tasks = problem_files.load_set(content["text"])
            return ProblemSeries(title, [Task.of(task) for task in tasks], store)
    return Series(read_task(content))
