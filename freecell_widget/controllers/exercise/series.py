"""A series decides which task is on the table, and keeps the results. This one has one task."""

import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...course.assessment import Assessment, Feedback, assess
from ...course.task import Task
from ...jobs.runner import JobRunner
from ...model.line import Line
from ..base import Bookmark
from ..frames import AnswerData, Concealed
from ..intents import Intent, not_understood
from .frames import SeriesFrame

Assessor = Callable[[Line, threading.Event], Assessment]


class LateCheck(NamedTuple):
    """This is an answer that has left the table unjudged. `credit` gives it its tick."""

    task: Task
    line: Line
    assessor: Assessor
    credit: Callable[[Line], object]


class Series:
    """The controller sets the table anew whenever `turns` has gone up.

    Attributes:
        moves: what is on the board when the task is turned to, beyond the task's own moves.
    """

    offers_help = True
    concealed: Concealed = "advice"  # This much of a mistake shows only on request.

    def __init__(self, task: Task) -> None:
        self.task, self.moves, self.turns = task, "", 0

    @property
    def instruction(self) -> str:
        return self.task.instruction

    @property
    def assessor(self) -> Assessor:
        """This function judges an attempt at the task, on any thread."""
        return partial(assess, self.task, tells_why=self.offers_help)

    @property
    def frame(self) -> SeriesFrame:
        return {
            "heading": "",
            "steps": [],
            "onward": None,
            "lesson": None,
            "trainer": None,
            "studentName": None,
            "unclaimed": None,
        }

    @property
    def bookmark(self) -> Bookmark | None:
        """This says which task is open, or is None if a page must keep nothing of it."""
        return {}

    @property
    def credit(self) -> Callable[[Line], object]:
        """This function notes a right answer to the present task, whichever is open by then."""
        return lambda line: None

    def stored_answers(self) -> list[LateCheck]:
        """Return answers to other tasks that were stored without a tick."""
        return []

    def turn_to(self, task: Task, moves: str = "") -> None:
        self.task, self.moves = task, moves
        self.turns += 1

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        raise not_understood(intent)

    def prepare(self, jobs: JobRunner) -> None:
        """Start any work in the background that later tasks need, unless it is done."""

    def on_moved(self, line: Line) -> None:
        """The player has changed the position."""

    def on_view_closed(self) -> None:
        """A view has gone, as it does when its page is closed or reloaded."""

    def on_shown(self) -> None:
        """The player has been shown a move of the solution."""

    def on_feedback(self, line: Line, feedback: Feedback, was_shown: bool) -> str:
        """An attempt has been judged. Return what to add to the feedback."""
        return ""
