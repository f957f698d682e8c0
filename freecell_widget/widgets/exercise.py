"""A Puzzle, a Lesson and a Trainer are each a table with a task."""

import os
from collections.abc import Callable
from typing import Self

from ..controllers.exercise.controller import ExerciseController
from ..controllers.exercise.lesson import LessonSeries
from ..controllers.exercise.series import Series
from ..controllers.settings import GuardedStore
from ..course.assessment import Feedback, assess
from ..course.lessons import course_text, has_study_tags, own_lesson
from ..course.task import Task, checked
from ..formats import json_file, task_file
from ..formats.files import checked_path
from ..formats.studies.syntax import MAX_CHARACTERS
from ..model.board import Board
from ..model.line import Line
from ..model.move import Moves
from ..storage.store import StoreOption
from ..studies.saving import replace_study_file
from ..viz.snapshots import Snapshot, snapshot
from .playing import PlayWidget

MakeSeries = Callable[[GuardedStore], Series]


class Exercise(PlayWidget):
    """An exercise shows its controller's task to Python."""

    _controller: ExerciseController

    def __init__(self, make_series: MakeSeries, store: StoreOption) -> None:
        guarded = GuardedStore(store)
        super().__init__(ExerciseController(make_series(guarded), guarded))

    @classmethod
    def _of_series(cls, make_series: MakeSeries, store: StoreOption) -> Self:
        guarded = GuardedStore(store)
        return cls._of(ExerciseController(make_series(guarded), guarded))

    @property
    def _task(self) -> Task:
        return self._controller.task

    @property
    def board(self) -> Board:
        """This is the task's position.

        In the lesson "undo" it is the one that Undo leads back to.
        """
        return self._task.board

    @property
    def title(self) -> str:
        """The title is the heading of the task."""
        return self._task.title

    @property
    def text(self) -> str:
        """The player reads this text."""
        return self._task.text

    @property
    def solution(self) -> Line:
        """This line is one answer. For "keep" it goes on to the win."""
        return self._task.solution

    def check(self, moves: Moves) -> Feedback:
        """Judge moves from `board`: `.kind` is "correct", "wrong", "open" or "unknown".

        The answer has a `.text` too, and is true only if it is correct.
        """
        return assess(self._task, Line(self._task.board, moves)).feedback

    def _snapshot(self) -> Snapshot:
        return self._snapshot_of(self._task, self.game.board)

    def _snapshot_of(self, task: Task, board: Board) -> Snapshot:
        text = f"{task.text} {task.instruction}".strip()
        return snapshot(board, task.title, text, lit=task.highlight, four_colour=self.four_colour)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._task.title}. {self._task.instruction}>"


class SavedExercise(Exercise):
    """A Puzzle and a Lesson can each be saved, and either opens the other's file."""

    @classmethod
    def _from_task(cls, task: Task, store: StoreOption) -> Self:
        return cls._of_series(lambda _: Series(task), store)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, store: StoreOption = True) -> Self:
        """Open a file that `save` wrote, or a lesson that is written as a study."""
        text = json_file.read_text(path, MAX_CHARACTERS)
        if has_study_tags(text):
            return cls._of_series(lambda guarded: LessonSeries(own_lesson(text), guarded), store)
        return cls._from_task(checked(Task.of(task_file.loads(text))), store)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the task on the table, without its solution, to a text file.

        A lesson that was loaded from a study is written whole, unless the name ends in ".json".
        So is a lesson of the course, if the name ends in ".study".

        >>> fc.Lesson(617, "Mind the cells.", title="Week 1").save("week-1.json")
        >>> fc.Lesson.load("week-1.json")
        <Lesson: Week 1. Find a move that keeps the win.>
        """
        series, suffix = self._controller.series, checked_path(path).suffix.lower()
        lesson = series.lesson if isinstance(series, LessonSeries) else None
        if lesson and (suffix == ".study" or (lesson.source and suffix != ".json")):
            text = lesson.source or course_text(lesson.name)
            replace_study_file(checked_path(path), text, self._controller.store.store)
        else:
            task_file.write(path, self._task)
