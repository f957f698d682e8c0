"""This series goes through a problem set, and keeps the student's answers in the store."""

import datetime
import sqlite3
from collections.abc import Sequence
from contextlib import suppress

from ...course.assessment import Feedback, answer_in
from ...course.task import Task
from ...formats import problem_files
from ...formats.problem_files import MAX_ANSWER_MOVES, MAX_NAME, Answers
from ...model.arguments import shown, whole_number
from ...model.line import Line
from ...storage.drafts import ANSWERS, read_draft, write_draft
from ..frames import AnswerData
from ..intents import Intent, not_understood
from ..settings import GuardedStore
from . import intents
from .frames import SeriesFrame
from .series import Series

SOLVED = "*"  # In the store, this stands before the moves of a right answer.


class ProblemSeries(Series):
    """A problem's answer is the first right one, or else the moves that are on its board."""

    offers_help = False

    def __init__(self, title: str, tasks: Sequence[Task], store: GuardedStore) -> None:
        self.title, self.tasks, self._store = title, tuple(tasks), store
        self._key = ANSWERS + problem_files.set_id(tasks)
        self._name, self._moves = "", [""] * len(tasks)
        store.use(lambda store: store.read(self._merge))
        super().__init__(tasks[0])
        self._open(next((at for at in range(len(tasks)) if not self._is_solved(at)), 0))

    @property
    def frame(self) -> SeriesFrame:
        count = len(self.tasks)
        return super().frame | {
            "heading": ": ".join(
                filter(None, [self.title, f"Problem {self._index + 1} of {count}"])
            ),
            "steps": [
                {"done": self._is_solved(at), "current": at == self._index} for at in range(count)
            ],
            "onward": None if self._next_open() is None else "Next problem",
            "studentName": self._name,
        }

    def answer_file(self, name: object) -> str:
        if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME:
            raise ValueError(
                f"Give your name, in at most {MAX_NAME} characters, not {shown(name)}."
            )
        self._name = name.strip()
        self._save(keeping=self._index if self._moves[self._index] else None)
        moves = [line.removeprefix(SOLVED) for line in self._moves]
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")
        return problem_files.dump_answers(
            Answers(self._key.removeprefix(ANSWERS), self._name, moves, now)
        )

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        match intent:
            case intents.HandIn(name):
                return {"answers": self.answer_file(name)}
            case intents.OpenStep(index):
                self._open(whole_number(index, "index", 0, len(self.tasks) - 1))
            case intents.GoOnward() if (unsolved := self._next_open()) is not None:
                self._open(unsolved)
            case _:
                raise not_understood(intent)
        return None

    def on_moved(self, line: Line) -> None:
        if not self._is_solved(self._index) and len(line.moves) <= MAX_ANSWER_MOVES:
            self._moves[self._index] = " ".join(map(str, line.moves))
            self._save(keeping=self._index)

    def on_feedback(self, line: Line, feedback: Feedback, was_shown: bool) -> str:
        if feedback and not self._is_solved(self._index):
            moves = (answer_in(self.task, line) or line).moves
            self._moves[self._index] = SOLVED + " ".join(map(str, moves))
            self._save(keeping=self._index)
        is_complete = all(map(self._is_solved, range(len(self.tasks))))
        return (
            "Every problem is done. Now hand in your answers." if feedback and is_complete else ""
        )

    def _is_solved(self, index: int) -> bool:
        return self._moves[index].startswith(SOLVED)

    def _next_open(self) -> int | None:
        others = (*range(self._index + 1, len(self.tasks)), *range(self._index))
        return next((at for at in others if not self._is_solved(at)), None)

    def _open(self, index: int) -> None:
        self._index, moves = index, ""
        with suppress(ValueError):
            moves = str(Line(self.tasks[index].board, self._moves[index].removeprefix(SOLVED)))
        self.turn_to(self.tasks[index], moves)

    def _save(self, keeping: int | None) -> None:
        def write(db: sqlite3.Connection) -> None:
            self._merge(db, keeping)
            text = problem_files.dump_answers(Answers(self._key, self._name, self._moves))
            write_draft(db, self._key, self.title, text)

        self._store.use(lambda store: store.write(write))

    def _merge(self, db: sqlite3.Connection, keeping: int | None = None) -> None:
        """Take in what another widget of this set has saved. A right answer is never given up."""
        with suppress(ValueError):
            stored = problem_files.load_answers(read_draft(db, self._key) or "")
            self._name = self._name or stored.name
            for at, moves in enumerate(stored.moves[: len(self.tasks)]):
                is_newer = moves.startswith(SOLVED) or (moves and at != keeping)
                if is_newer and not self._is_solved(at):
                    self._moves[at] = moves
