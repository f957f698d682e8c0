"""Puzzles and lessons: a table with a task."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, Self

from ..analysis.grading import Level
from ..model.board import Board
from ..model.cards import Card, counted
from ..model.dealing import as_board
from ..model.errors import shown, whole_number
from ..model.line import Line
from ..model.move import Moves
from ..play.game import Game
from ..play.store import Store, StoreError, StoreOption
from ..teach import lessons, puzzles, task_file
from ..teach.task import Feedback, Task
from ..teach.tips import TITLES
from .errands import Errand
from .frames import Json
from .playing import Playing
from .scripts import script


class Puzzle(Playing):
    """A position with a goal. Any answer that meets it is accepted, and a wrong one is told why.

    >>> puzzle = Puzzle(1, "Two cards are in the way.", goal="home", highlight="AC", moves=2)
    >>> puzzle.check("6a 6b 6h").status, puzzle.check("1a").status
    ('correct', 'wrong')

    Args:
        board: a Board or a deal number.
        text: what the player reads. It is shown as plain text.
        goal: "keep" (make a move that keeps the win), "empty" (empty a column within `moves`),
            "home" (send one of `highlight` home within `moves`) or "win". It is an error if the
            goal cannot be met.
        moves: 1 to 4, by the game's count.
        highlight: cards to pick out, such as "AC 2C".
        store: where settings and progress are kept. These games are not in the records.
    """

    def __init__(
        self,
        board: Board | int | Task,
        text: str = "",
        *,
        goal: str = "keep",
        moves: int | None = None,
        highlight: str | Iterable[str | Card] = (),
        title: str | None = None,
        store: StoreOption = True,
    ) -> None:
        if not isinstance(board, Task):
            if not isinstance(highlight, Iterable):
                raise ValueError(
                    f'highlight must be cards, such as "AC 2C", not {shown(highlight)}.'
                )
            cards = tuple(map(Card, highlight.split() if isinstance(highlight, str) else highlight))
            title = type(self).__name__ if title is None else title
            board = Task(
                board=as_board(board),
                goal=goal,
                title=title,
                text=text,
                moves=moves,
                highlight=cards,
            )
        self._task, self._checking = board, Errand()
        self._feedback: Feedback | None = None
        settings: dict[str, bool | None] = dict.fromkeys(("autoplay", "sound", "four_colour"))
        super().__init__(self._fresh_game(), store, settings)

    @classmethod
    def generate(
        cls,
        *,
        seed: int | None = None,
        deal: Board | int | None = None,
        goal: str = "keep",
        level: str | None = None,
        store: StoreOption = True,
    ) -> Self:
        """A "keep" or "empty" puzzle from a seed or a deal, and of `level` if one is given."""
        return cls(puzzles.generate(goal, level, seed, deal), store=store)

    @classmethod
    def from_mistake(cls, index: int = 0, *, store: StoreOption = True) -> Self:
        """The position before the losing move of one of your stored games, 0 being the latest."""
        opened, index = Store.open(store), whole_number(index, "index", 0, 10**6)
        tasks = list(islice(puzzles.from_mistakes(opened), index + 1)) if opened else []
        if len(tasks) <= index:
            raise ValueError(f"Your stored games have {counted(len(tasks), 'losing move')}.")
        return cls(tasks[index], store=store)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, store: StoreOption = True) -> Self:
        """Open a file that `save` wrote."""
        return cls(task_file.read(path), store=store)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the task, without its solution, to a text file."""
        task_file.write(path, self._task)

    @property
    def board(self) -> Board:
        """The task's position. In the lesson "undo" it is the one that Undo leads back to."""
        return self._task.board

    @property
    def solution(self) -> Line:
        """One answer. For "keep" it goes on to the win."""
        return self._task.solution

    @property
    def level(self) -> Level:
        """How hard the puzzle is, by how few moves win or how many it takes."""
        return puzzles.level_of(self._task)

    def check(self, moves: Moves) -> Feedback:
        """Judge moves from `board`: `.status` is "correct", "wrong", "open" or "unknown"."""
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
            "feedback": self._feedback and self._feedback._asdict(),
            "checking": self._checking.is_running,
            "course": [],
        }

    def _obey(self, intent: Json) -> Json | None:
        if intent.get("do") == "restart":
            self.game = self._fresh_game()
        elif intent.get("do") == "solve":
            self.game = Game(self._task.board)
            self._show_line(self.solution, script(self.solution))
        elif intent.get("do") == "hint":
            raise ValueError("Hints are not part of this task. Show solution has an answer.")
        else:
            return super()._obey(intent)
        return None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._task.title}. {self._task.instruction}>"


class Lesson(Puzzle):
    """A lesson of the course, or with a board, a text and a goal one of your own, like a Puzzle.

    >>> Lesson("kings")
    <Lesson: Do not hurry a king. Find a move that keeps the win.>

    Args:
        name: "rules", "aces", "cells", "columns", "kings", "runs" or "undo". By default, the first
            that you have not done.
    """

    def __init__(
        self,
        name: str | Board | int | Task | None = None,
        text: str = "",
        *,
        store: StoreOption = True,
        **task: Any,
    ) -> None:
        self._name, self._done = None, set[str]()
        if name is None or isinstance(name, str):
            if text or task:
                raise ValueError(
                    "A lesson of the course has its own task. For yours, give a board."
                )
            with suppress(StoreError):  # the table will show it
                self._done = {key for key, done in self.progress(store=store).items() if done}
            self._name = name or next((key for key in TITLES if key not in self._done), "rules")
            name = lessons.lesson(self._name)
        super().__init__(name, text, store=store, **task)

    @staticmethod
    def progress(*, store: StoreOption = True) -> dict[str, bool]:
        """The name of each lesson, and whether you have done it."""
        opened = Store.open(store)
        kept = opened.settings() if opened else {}
        return {name: kept.get(f"lesson {name}", False) for name in TITLES}

    def _give(self, feedback: Feedback) -> None:
        if feedback.status == "correct" and self._name and self._name not in self._done:
            self._done.add(self._name)
            self._ask_store(Store.remember, f"lesson {self._name}", True)
        super()._give(feedback)

    def _about_task(self) -> Json:
        course = [
            {
                "name": name,
                "title": title,
                "done": name in self._done,
                "current": name == self._name,
            }
            for name, title in TITLES.items()
        ]
        return super()._about_task() | {"course": course if self._name else []}

    def _obey(self, intent: Json) -> Json | None:
        name = intent.get("name")
        if intent.get("do") != "lesson" or not self._name or not isinstance(name, str):
            return super()._obey(intent)

        def begin(task: Task) -> None:
            self._name, self._task = name, task
            self.game = self._fresh_game()

        self._think(lambda cancel: lessons.lesson(name), begin)
        return None
