"""A table with a task: what a Puzzle and a Lesson both are."""

import os
from collections.abc import Iterable
from functools import partial
from typing import Self

from ..course.task import Feedback, Task
from ..formats import task_file
from ..model.arguments import shown
from ..model.board import Board
from ..model.cards import Card
from ..model.dealing import as_board
from ..model.line import Line
from ..model.move import Moves
from ..play.game import Game
from ..storage.store import StoreOption
from ..viz.snapshots import Snapshot, snapshot
from .errands import Errand
from .frames import Json
from .playing import Playing
from .scripts import script

Cards = str | Iterable[str | Card]


def own_task(
    board: Board | int, text: str, goal: str, max_moves: int | None, highlight: Cards, title: str
) -> Task:
    """The task that a teacher describes."""
    if not isinstance(highlight, Iterable):
        raise ValueError(f'highlight must be cards, such as "AC 2C", not {shown(highlight)}.')
    cards = tuple(map(Card, highlight.split() if isinstance(highlight, str) else highlight))
    start = as_board(board)
    return Task(
        board=start, goal=goal, title=title, text=text, max_moves=max_moves, highlight=cards
    )


class Exercise(Playing):
    """It plays with the settings that the store remembers, and its games are not in the records."""

    def __init__(self, task: Task, store: StoreOption) -> None:
        self._task, self._checking = task, Errand()
        self._feedback: Feedback | None = None
        settings: dict[str, bool | None] = dict.fromkeys(("autoplay", "sound", "four_colour"))
        super().__init__(self._fresh_game(), store, settings)

    @classmethod
    def _of(cls, task: Task, store: StoreOption) -> Self:
        exercise: Self = cls.__new__(cls)
        Exercise.__init__(exercise, task, store)
        return exercise

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, store: StoreOption = True) -> Self:
        """Open a file that `save` wrote."""
        return cls._of(Task(**vars(task_file.read(path))), store)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the task, without its solution, to a text file.

        >>> fc.Lesson(617, "Mind the cells.", title="Week 1").save("week-1.json")
        >>> fc.Lesson.load("week-1.json")
        <Lesson: Week 1. Find a move that keeps the win.>
        """
        task_file.write(path, self._task)

    @property
    def board(self) -> Board:
        """The task's position. In the lesson "undo" it is the one that Undo leads back to."""
        return self._task.board

    @property
    def title(self) -> str:
        """The heading."""
        return self._task.title

    @property
    def text(self) -> str:
        """What the player reads."""
        return self._task.text

    @property
    def solution(self) -> Line:
        """One answer. For "keep" it goes on to the win."""
        return self._task.solution

    def check(self, moves: Moves) -> Feedback:
        """Judge moves from `board`: `.kind` is "correct", "wrong", "open" or "unknown".

        The answer has a `.text` too, and is true only if it is correct.
        """
        return self._task.check(Line(self._task.board, moves))

    def _fresh_game(self) -> Game:
        game = Game(self._task.board)
        game.play(self._task.played)
        return game

    def _look_afresh(self) -> None:
        self._feedback, line = None, self.game.line
        self._checking.cancel()
        if line.moves and line != Line(self._task.board, self._task.played):
            self._checking.start(partial(self._task.check, line), self._give, self._fail)

    def _give(self, feedback: Feedback) -> None:
        self._feedback = feedback
        self._publish()

    def _release(self) -> None:
        self._checking.cancel()
        super()._release()

    def _extras(self) -> Json:
        return {"task": self._about_task()}

    def _about_task(self) -> Json:
        task = self._task
        return {
            "title": task.title,
            "text": task.text,
            "instruction": task.instruction,
            "highlight": list(map(str, task.highlight)),
            "feedback": None if self._feedback is None else self._feedback._asdict(),
            "checking": self._checking.is_running,
            "course": [],
        }

    def _obey(self, intent: Json) -> Json | None:
        if intent.get("do") == "restart":
            self._put(self._fresh_game())
        elif intent.get("do") == "solve":
            self._put(Game(self._task.board))
            self._show_line(self.solution, script(self.solution))
        elif intent.get("do") == "hint":
            raise ValueError("Hints are not part of this task. Show solution has an answer.")
        else:
            return super()._obey(intent)
        return None

    def _snapshot(self) -> Snapshot:
        task = self._task
        text = f"{task.text} {task.instruction}".strip()
        return snapshot(self.game.board, task.title, text, lit=task.highlight)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._task.title}. {self._task.instruction}>"
