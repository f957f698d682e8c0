"""This series goes through a problem set, for one student at a time."""

import datetime
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from ...course.assessment import Feedback, answer_in, assess
from ...course.task import Task
from ...formats import problem_files
from ...formats.problem_files import MAX_ANSWER_MOVES, Answers, checked_name
from ...model.arguments import whole_number
from ...model.english import counted, when
from ...model.errors import FreeCellError
from ...model.line import Line
from ...storage.answers import FIRST_FORM, owner_for, unnamed_owner
from ..frames import AnswerData
from ..intents import Intent, not_understood
from ..settings import GuardedStore
from . import intents
from .answer_book import AnswerBook
from .frames import SeriesFrame
from .series import LateCheck, Series


class ProblemSeries(Series):
    """A problem's answer is the first right one, or else the moves that are on its board.

    It opens with nobody's answers. What is played before a name is given goes to that name.

    Attributes:
        student: the name of who is working, or else it is empty.
    """

    offers_help = False

    def __init__(self, title: str, tasks: Sequence[Task], store: GuardedStore) -> None:
        self.title, self.tasks = title, tuple(tasks)
        self._book = AnswerBook(problem_files.set_id(tasks), len(tasks), store)
        self.student, self._owner, self._forgets_name = "", unnamed_owner(), False
        self._declined: set[str] = set()
        super().__init__(tasks[0])
        self._open(0)

    @property
    def frame(self) -> SeriesFrame:
        count, solved = len(self.tasks), self._solved()
        return super().frame | {
            "heading": ": ".join(
                filter(None, [self.title, f"Problem {self._index + 1} of {count}"])
            ),
            "steps": [{"done": at in solved, "current": at == self._index} for at in range(count)],
            "onward": None if self._next_open() is None else "Next problem",
            "studentName": self.student,
            "unclaimed": self.unclaimed,
        }

    # Who is working

    def set_student(self, name: object) -> None:
        """Turn to a student's answers, or for None to nobody's."""
        name = "" if name is None else checked_name(name)
        owner = owner_for(name) if name else unnamed_owner()
        old_owner, was_unnamed = self._owner, not self.student
        self.student, self._owner = name, owner
        self._book.sync()
        if owner == old_owner:
            return
        self._declined, self._forgets_name = set(), False
        if name:
            self._book.enrol(name)
        if name and was_unnamed:
            self._book.claim(old_owner, name)
        self._book.sync()
        self._turn_to_own_work(keeps_game=bool(name) and was_unnamed)

    @property
    def unclaimed(self) -> str | None:
        """This describes answers without a name, about which the student is to be asked."""
        if not (owners := self._unclaimed_owners()):
            return None
        rows = self._book.sheet(owners[0]).values()
        return (
            f"Somebody worked here without a name {when(max(row.updated for row in rows))}, "
            f"and solved {sum(row.is_right for row in rows)} of {counted(len(rows), 'problem')} "
            "tried."
        )

    def claim(self) -> None:
        """Give the student the answers that `unclaimed` describes."""
        if not self.student:
            raise FreeCellError("Give the student's name first.")
        if not (owners := self._unclaimed_owners()):
            raise FreeCellError("There are no answers without a name to add.")
        self._claim(owners[:1])

    def take_earlier_runs(self, name: object) -> None:
        """Turn to a student for whom a program hands in, with what it played before a restart.

        That work has no name. It is taken only if nothing suggests that it is somebody else's.
        """
        has_played = bool(self.student or self._book.sheet(self._owner))
        self.set_student(checked_name(name))
        self._forgets_name = True
        if not (has_played or self._book.has_other_students(self._owner)):
            self._claim([owner for owner in self._unclaimed_owners() if owner != FIRST_FORM])

    def on_view_closed(self) -> None:
        """Whoever opens the next view may be somebody else. Only `student = name` stands."""
        if self._forgets_name:
            self.set_student(None)

    def _unclaimed_owners(self) -> list[str]:
        owners = self._book.unclaimed(self._owner) if self.student else []
        return [owner for owner in owners if owner not in self._declined]

    def _claim(self, owners: list[str]) -> None:
        self._book.sync()
        before = self._book.sheet(self._owner)
        for owner in reversed(owners):
            self._book.claim(owner, self.student)
        self._book.sync()
        if (after := self._book.sheet(self._owner)) != before:
            self._turn_to_own_work(keeps_game=after.get(self._index) == before.get(self._index))

    def _turn_to_own_work(self, *, keeps_game: bool) -> None:
        """Open the first unsolved problem, unless the game on the table is the student's own."""
        solved = self._solved()
        index = next((at for at in range(len(self.tasks)) if at not in solved), 0)
        is_open = index == self._index and index not in self._book.sheet(self._owner)
        if not (keeps_game and (self._on_board or is_open)):
            self._open(index)

    # The answers

    def answer_file(self) -> str:
        if self._on_board:  # Another widget may have stored other moves since.
            self._save(self._index, self._on_board, is_right=False)
        sheet = self._book.sheet(self._owner)
        moves = [sheet[at].moves if at in sheet else "" for at in range(len(self.tasks))]
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")
        return problem_files.dump_answers(Answers(self._book.problem_set, self.student, moves, now))

    @property
    def bookmark(self) -> None:
        """The next visitor may be another student."""
        return None

    @property
    def credit(self) -> Callable[[Line], object]:
        return partial(self._credit, self._owner, self._index)

    def stored_answers(self) -> list[LateCheck]:
        found = []
        for at, row in self._book.sheet(self._owner).items():
            if at != self._index and not row.is_right:
                task, credit = self.tasks[at], partial(self._credit, self._owner, at)
                assessor = partial(assess, task, tells_why=False)
                with suppress(FreeCellError):
                    found.append(LateCheck(task, Line(task.board, row.moves), assessor, credit))
        return found

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        match intent:
            case intents.SetStudent(name):
                self.set_student(name)
                self._forgets_name = name is not None
            case intents.ClaimAnswers(True):
                self.claim()
            case intents.ClaimAnswers(False):
                self._declined.update(self._unclaimed_owners()[:1])
            case intents.HandIn(name):
                self.set_student(name)
                return {"answers": self.answer_file()}
            case intents.OpenStep(index):
                index = whole_number(index, "index", 0, len(self.tasks) - 1)
                self._book.sync()
                self._open(index)
            case intents.GoOnward() if (unsolved := self._next_open()) is not None:
                self._book.sync()
                self._open(unsolved)
            case _:
                raise not_understood(intent)
        return None

    def on_moved(self, line: Line) -> None:
        if len(line.moves) <= MAX_ANSWER_MOVES:
            self._on_board = " ".join(map(str, line.moves))
            self._save(self._index, self._on_board, is_right=False)

    def on_feedback(self, line: Line, feedback: Feedback, was_shown: bool) -> str:
        if not feedback:
            return ""
        self.credit(line)
        is_complete = len(self._solved()) == len(self.tasks)
        return "Every problem is done. Now hand in your answers." if is_complete else ""

    def _solved(self) -> set[int]:
        return {at for at, row in self._book.sheet(self._owner).items() if row.is_right}

    def _next_open(self) -> int | None:
        others = (*range(self._index + 1, len(self.tasks)), *range(self._index))
        solved = self._solved()
        return next((at for at in others if at not in solved), None)

    def _open(self, index: int) -> None:
        self._index, moves = index, ""
        self._on_board = ""  # These are the moves, once the student has changed them here.
        if row := self._book.sheet(self._owner).get(index):
            with suppress(FreeCellError):
                moves = str(Line(self.tasks[index].board, row.moves))
        self.turn_to(self.tasks[index], moves)

    def _credit(self, owner: str, index: int, line: Line) -> None:
        if owner == self._owner:  # Another student's answer is checked when they come back.
            answer = answer_in(self.tasks[index], line) or line
            self._save(index, " ".join(map(str, answer.moves)), is_right=True)

    def _save(self, index: int, moves: str, *, is_right: bool) -> None:
        if index not in self._solved():
            self._book.write(self._owner, self.student, index, moves, is_right=is_right)
        self._book.sync()
