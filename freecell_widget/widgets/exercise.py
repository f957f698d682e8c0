"""A Puzzle and a Lesson are both a table with a task."""

import os
from typing import Self

from ..controllers.exercise import ExerciseController
from ..course.task import Feedback, Task
from ..formats import task_file
from ..model.board import Board
from ..model.line import Line
from ..model.move import Moves
from ..storage.store import StoreOption
from ..viz.snapshots import Snapshot, snapshot
from .playing import PlayWidget


class Exercise(PlayWidget):
    """An exercise shows its controller's task to Python."""

    _controller: ExerciseController

    @classmethod
    def _from_task(cls, task: Task, store: StoreOption) -> Self:
        exercise: Self = cls.__new__(cls)
        PlayWidget.__init__(exercise, ExerciseController(task, store))
        return exercise

    @property
    def _task(self) -> Task:
        return self._controller.task

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, store: StoreOption = True) -> Self:
        """Open a file that `save` wrote."""
        return cls._from_task(Task(**vars(task_file.read(path))), store)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the task, without its solution, to a text file.

        >>> fc.Lesson(617, "Mind the cells.", title="Week 1").save("week-1.json")
        >>> fc.Lesson.load("week-1.json")
        <Lesson: Week 1. Find a move that keeps the win.>
        """
        task_file.write(path, self._task)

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
        return self._task.check(Line(self._task.board, moves))

    def _snapshot(self) -> Snapshot:
        task = self._task
        text = f"{task.text} {task.instruction}".strip()
        return snapshot(
            self.game.board, task.title, text, lit=task.highlight, four_colour=self.four_colour
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._task.title}. {self._task.instruction}>"
