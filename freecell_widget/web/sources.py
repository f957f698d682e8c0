"""A source of a page can be named by a word, a deal number or the path of a file."""

import os
import re

from ..controllers.exercise.lesson import LessonSeries
from ..controllers.exercise.problems import ProblemSeries
from ..controllers.exercise.series import Series
from ..controllers.exercise.trainer import TrainerSeries
from ..controllers.settings import GuardedStore
from ..course.lessons import NAMES, has_study_tags, lesson, own_lesson
from ..course.task import Task, checked
from ..formats import json_file, problem_files, task_file
from ..formats.boards import read_board
from ..formats.deal_numbers import deal_number
from ..formats.files import checked_path
from ..formats.kinds import kind_of
from ..model.errors import FreeCellError
from ..play.game import Game
from ..studies.study import read_study


def read_source(name: str | os.PathLike[str]) -> object:
    """Return the tasks or the value that a name stands for. A file is known by its content."""
    no_store = GuardedStore(None)
    if name == "trainer":
        return TrainerSeries(None, no_store)
    if name == "course" or name in NAMES:
        return LessonSeries(None if name == "course" else lesson(str(name)), no_store)
    if isinstance(name, str) and re.fullmatch(r"[-+#]?[\d,]+", name):
        return deal_number(name)
    path = checked_path(name)
    text = json_file.read_text(path, problem_files.MAX_SET_CHARACTERS)  # No kind may be longer.
    kind = kind_of(text)
    if kind == "task":
        return Series(checked(Task.of(task_file.loads(text))))
    if kind == "problem set":
        title, tasks = problem_files.load_set(text)
        return ProblemSeries(title, list(map(Task.of, tasks)), no_store)
    if kind == "game":
        return Game.load(path)
    if kind is None:
        try:
            return read_board(path)
        except FreeCellError:
            if not has_study_tags(text):  # For a mistyped tag, the study's reader has the cause.
                raise
    elif kind != "study":
        raise FreeCellError(
            f"The {kind} in {os.fspath(name)!r} cannot be published. Give a study, a lesson, a "
            "puzzle, a problem set, a game or a board."
        )
    study = read_study(path)
    is_lesson = any("Goal" in chapter.tags for chapter in study.chapters)
    return LessonSeries(own_lesson(text), no_store) if is_lesson else study
