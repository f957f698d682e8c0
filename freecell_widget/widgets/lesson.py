"""This module has the lessons of the course, and those of one's own."""

from ..advice.tips import TITLES
from ..controllers.exercise import ExerciseController
from ..course.progress import lessons_done
from ..course.task import Cards, Task, own_task
from ..model.arguments import shown
from ..model.board import Board
from ..storage.store import Store, StoreOption
from .exercise import Exercise


class Lesson(Exercise):
    """A Lesson is one of the course, by its name, or your own from a board, a text and a goal.

    The names are "rules", "aces", "cells", "columns", "kings", "runs" and "undo". By default it is
    the first that you have not done. For one of your own, the options are those of a Puzzle.

    >>> Lesson("kings")
    <Lesson: Do not hurry a king. Find a move that keeps the win.>
    >>> Lesson(1, "It is two cards deep.", goal="home", highlight="AC", max_moves=2, title="Dig")
    <Lesson: Dig. Send the A♣ home in 2 moves.>
    """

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
        task: Task | str | None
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
            task = name_or_board
        super().__init__(ExerciseController(task, store))

    @staticmethod
    def progress(*, store: StoreOption = True) -> dict[str, bool]:
        """Return the name of each lesson, and whether you have done it.

        >>> Lesson.progress()["kings"]
        False
        """
        opened = Store.open(store)
        done = lessons_done(opened) if opened else set()
        return {name: name in done for name in TITLES}
