"""A ProblemSet is homework: a teacher gathers it, a student works through it, and it is marked."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Self, cast

from ..controllers.exercise.lesson import LessonSeries
from ..controllers.exercise.problems import ProblemSeries
from ..course import bank, lessons
from ..course.marking import mark_download
from ..course.task import MAX_TEXT, Task, Teaching, own_task
from ..formats import json_file, problem_files
from ..formats.problem_files import MAX_CHARACTERS, MAX_PROBLEMS, MAX_SET_CHARACTERS
from ..model.arguments import shown
from ..model.board import Board
from ..model.english import counted
from ..model.errors import FreeCellError
from ..storage.store import StoreOption
from ..viz.snapshots import Snapshot
from .exercise import Exercise

if TYPE_CHECKING:
    import pandas as pd

Problem = Exercise | Board | int | str
FilePath = str | os.PathLike[str]


class ProblemSet(Exercise):
    """A ProblemSet shows its problems to a student, without hints, and keeps the answers.

    It asks who is working, and keeps each student's answers apart.

    >>> dig = fc.Puzzle(1, goal="home", highlight="AC", max_moves=2)
    >>> ProblemSet([dig, fc.Puzzle(2, goal="win", max_moves=40), "columns"]).save("week-1.json")
    >>> problems = ProblemSet.load("week-1.json")
    >>> problems.game.play("6a 6b 6h")
    >>> problems.hand_in("ada.json", name="Ada")
    >>> problems.mark(".").verdict.tolist()[:3]
    ['correct', 'blank', 'blank']

    Args:
        tasks: up to 100 in all. Each is a Puzzle, a Lesson with all its exercises, the id of a
            puzzle, the name of a lesson, or a board to win. Rows of `fc.puzzles()` work too.
        title: the heading, such as "Week 1".
        store: where the students' answers are kept.
    """

    def __init__(
        self, tasks: Iterable[Problem], title: str = "", *, store: StoreOption = True
    ) -> None:
        items = tasks["id"] if hasattr(tasks, "columns") and hasattr(tasks, "id") else tasks  # type: ignore[index]
        if isinstance(items, str) or not isinstance(items, Iterable):
            raise FreeCellError(
                f"tasks must be a list of puzzles, lessons and boards, not {shown(tasks)}."
            )
        items = list(islice(items, 100 * MAX_PROBLEMS))
        problem_files.check_count(len(items))
        self._begin(title, [task for item in items for task in _tasks_of(item)], store)

    def _begin(self, title: str, tasks: list[Task], store: StoreOption) -> None:
        if not isinstance(title, str) or len(title) > MAX_TEXT:
            raise FreeCellError(f"title must be text of at most {MAX_TEXT:,} characters.")
        problem_files.check_count(len(tasks))
        bare = [replace(task, played="", teaching=Teaching()) for task in tasks]
        super().__init__(lambda guarded: ProblemSeries(title, bare, guarded), store)

    @property
    def _series(self) -> ProblemSeries:
        return cast(ProblemSeries, self._controller.series)

    @property
    def title(self) -> str:
        """The title is the heading of the whole set."""
        return self._series.title

    @property
    def student(self) -> str | None:
        """This is the name of who is working, or None. Setting it turns to that student's answers.

        Case and spaces do not tell names apart. Moves that were played here before any name was
        given become that student's.
        """
        return self._series.student or None

    @student.setter
    def student(self, name: str | None) -> None:
        with self._controller.changing_series():
            self._series.set_student(name)

    def claim_answers(self) -> None:
        """Give `student` the latest answers that have no name, as "They are mine" does."""
        with self._controller.changing_series():
            self._series.claim()

    @classmethod
    def load(cls, path: FilePath, *, store: StoreOption = True) -> Self:
        """Open a file that `save` wrote, whose answers so far come back with a student's name."""
        title, saved = problem_files.load_set(json_file.read_text(path, MAX_SET_CHARACTERS))
        problems: Self = cls.__new__(cls)
        problems._begin(title, [Task.of(task) for task in saved], store)
        return problems

    def save(self, path: FilePath) -> None:
        """Write the problems to one file, which has no solution, hint or answer."""
        json_file.write(
            path, problem_files.dump_set(self.title, self._series.tasks), MAX_SET_CHARACTERS
        )

    def hand_in(self, path: FilePath, *, name: str) -> None:
        """Make `name` the student, and write their answers to a file, as "Hand in" does.

        The file has nothing that was done under another name. If nothing was played here, and the
        store knows no other student, it has the moves that earlier runs played without a name.
        """
        with self._controller.changing_series():
            self._series.take_earlier_runs(name)
            text, unclaimed = self._series.answer_file(), self._series.unclaimed
        json_file.write(path, text, MAX_CHARACTERS)
        if unclaimed:
            advice = "If that was you, call claim_answers() and hand in again."
            warnings.warn(f"{unclaimed} {advice}", stacklevel=2)

    def mark(self, folder: FilePath) -> pd.DataFrame:
        """Replay the answers in a folder or a ZIP, and return a row for each student and problem.

        `verdict` is "correct", "wrong", "unfinished", "blank", "unknown" (a search ran out) or
        "error", and `line` opens in a Stepper. A file that is damaged, doubled or for another set
        is one row without a problem, with the cause in `error`. In a download from Moodle or
        Canvas, `id` is the site's, and keeps namesakes apart. `fc.Assignment` makes a mark sheet.
        """
        return mark_download(self._series.tasks, folder)

    def _snapshot(self) -> Snapshot:
        """The picture is saved with the notebook, so it has nobody's moves."""
        task = self._series.tasks[0]
        return self._snapshot_of(task, task.board)

    def __repr__(self) -> str:
        count = counted(len(self._series.tasks), "problem")
        return f"<ProblemSet: {', '.join(filter(None, [self.title, count]))}>"


def _tasks_of(item: Problem) -> Iterator[Task]:
    if isinstance(item, ProblemSet):
        yield from item._series.tasks
    elif isinstance(item, Exercise):
        series = item._controller.series
        yield from series.lesson.homework if isinstance(series, LessonSeries) else [series.task]
    elif isinstance(item, str):
        yield from (
            lessons.lesson(item).homework if item in lessons.NAMES else [bank.entry(item).task()]
        )
    else:
        yield own_task(item, "", "win", None, (), "A game to win")
