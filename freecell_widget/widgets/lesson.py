"""The lessons of the course, and those of one's own."""

from contextlib import suppress

from ..advice.tips import TITLES
from ..course import lessons
from ..course.task import Feedback, Task
from ..model.arguments import shown
from ..model.board import Board
from ..storage.store import Store, StoreError, StoreOption
from .exercise import Cards, Exercise, own_task
from .frames import Json


class Lesson(Exercise):
    """A lesson of the course by its name, or one of your own from a board, a text and a goal.

    The names are "rules", "aces", "cells", "columns", "kings", "runs" and "undo". By default it is
    the first that you have not done. For one of your own, the options are those of a Puzzle.

    >>> Lesson("kings")
    <Lesson: Do not hurry a king. Find a move that keeps the win.>
    >>> Lesson(1, "It is two cards deep.", goal="home", highlight="AC", max_moves=2, title="Dig")
    <Lesson: Dig. Send the A♣ home in 2 moves.>
    """

    _name: str | None = None  # if it is one of the course
    _done: frozenset[str] = frozenset()

    def __init__(
        self,
        name_or_board: str | Board | int | None = None,
        /,
        text: str = "",
        *,
        goal: str = "keep",
        max_moves: int | None = None,
        highlight: Cards = (),
        title: str = "Lesson",
        store: StoreOption = True,
    ) -> None:
        if not isinstance(name_or_board, str | None):
            task = own_task(name_or_board, text, goal, max_moves, highlight, title)
        elif name_or_board not in (None, *TITLES):
            names = ", ".join(f'"{name}" ({title})' for name, title in TITLES.items())
            raise ValueError(
                f"{shown(name_or_board)} is not the name of a lesson: those are {names}. "
                "For a board in text, use fc.read_board; for a file, fc.Lesson.load."
            )
        elif text or max_moves or highlight or (goal, title) != ("keep", "Lesson"):
            raise ValueError("A lesson of the course has its own task. For yours, give a board.")
        else:
            with suppress(StoreError):  # the table will show it
                self._done = frozenset(n for n, done in self.progress(store=store).items() if done)
            first_to_do = next((name for name in TITLES if name not in self._done), "rules")
            self._name = first_to_do if name_or_board is None else name_or_board
            task = lessons.lesson(self._name)
        super().__init__(task, store)

    @staticmethod
    def progress(*, store: StoreOption = True) -> dict[str, bool]:
        """The name of each lesson, and whether you have done it.

        >>> Lesson.progress()["kings"]
        False
        """
        opened = Store.open(store)
        kept = opened.settings() if opened else {}
        return {name: kept.get(f"lesson {name}", False) for name in TITLES}

    def _give(self, feedback: Feedback) -> None:
        if feedback and self._name and self._name not in self._done:
            self._done |= {self._name}
            self._ask_store(Store.remember, f"lesson {self._name}", True)
        super()._give(feedback)

    def _about_task(self) -> Json:
        course = [
            {"name": n, "title": title, "done": n in self._done, "current": n == self._name}
            for n, title in TITLES.items()
        ]
        return super()._about_task() | {"course": course if self._name else []}

    def _obey(self, intent: Json) -> Json | None:
        name = intent.get("name")
        if intent.get("do") != "lesson" or not self._name or not isinstance(name, str):
            return super()._obey(intent)

        def begin(task: Task) -> None:
            self._name, self._task = name, task
            self._put(self._fresh_game())

        self._think(lambda cancel: lessons.lesson(name), begin)
        return None
