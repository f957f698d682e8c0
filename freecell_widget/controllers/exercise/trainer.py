"""This series offers puzzles without end, and keeps the rating."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ...course import bank, training
from ...course.assessment import Feedback
from ...course.mistakes import from_mistakes, mistake_task
from ...course.task import Task
from ...course.themes import THEMES
from ...formats.links import read_link
from ...jobs.runner import JobRunner
from ...model.arguments import one_of
from ...model.errors import FreeCellError
from ...model.line import Line
from ...play.habits import LAST_GAMES, Habit, habits
from ...storage.attempts import Attempt, add_attempt, all_attempts
from ..base import Bookmark
from ..intents import Intent, not_understood
from ..settings import GuardedStore
from . import intents
from .frames import SeriesFrame
from .series import Series


class TrainerSeries(Series):
    """The first wrong move at a puzzle, or the first move shown, makes it a missed one.

    It starts where a bookmark of its own leads. One that only names a puzzle holds if that is new.

    Attributes:
        mistakes: puzzles from the player's own games, once they have been found.
    """

    def __init__(self, theme: str | None, store: GuardedStore, at: Bookmark | None = None) -> None:
        self._store, self.attempts = store, list[Attempt]()
        self.mistakes: list[Task] | None = None
        self._habits: list[Habit] = []
        self._passed: list[str] = []
        self.theme = None if theme is None else one_of(theme, "theme", THEMES)
        self._choose()
        with suppress(FreeCellError):  # The browser may have damaged the bookmark.
            self._go_back_to(at or {})
        super().__init__(self.choice.task)

    @property
    def rating(self) -> int:
        return round(training.rating_of(self.attempts))

    @property
    def frame(self) -> SeriesFrame:
        return super().frame | {
            "heading": self.choice.reason,
            "onward": "Next puzzle",
            "trainer": {
                "rating": self.rating,
                "change": self._change or 0,
                "solved": sum(attempt.solved for attempt in self.attempts),
                "tried": len(self.attempts),
                "theme": self.theme or "",
                "themes": [(name, theme.title) for name, theme in THEMES.items()],
            },
        }

    @property
    def bookmark(self) -> Bookmark:
        return {
            "puzzle": self.choice.id,
            "theme": self.theme or "",
            "reason": self.choice.reason,
            "text": "" if self.choice.id in bank.entries() else self.task.text,
            "earlier": str(self._earlier),
        }

    @property
    def credit(self) -> Callable[[Line], object]:
        id, earlier = self.choice.id, self._earlier

        def credit(line: Line) -> None:
            self._read()
            if id == self.choice.id:
                self._record(is_solved=True)
            elif all(attempt.puzzle != id for attempt in self.attempts[earlier:]):
                self._add_attempt(id, is_solved=True)

        return credit

    def handle_intent(self, intent: Intent) -> None:
        match intent:
            case intents.ChooseTheme(name):
                self.theme = one_of(name, "theme", THEMES) if name else None
            case intents.GoOnward():
                pass
            case _:
                raise not_understood(intent)
        if self._change is None:
            self._passed.append(self.choice.id)
        self.turn_to(self._choose())

    def prepare(self, jobs: JobRunner) -> None:
        def done(found: list[Task]) -> None:
            self.mistakes = found
            if store:
                jobs.start("mistakes", partial(habits, store, ()), self._habits.extend)

        if (
            self.mistakes is None
            and (store := self._store.store)
            and not jobs.is_running("mistakes")
        ):
            jobs.start("mistakes", lambda cancel: [*from_mistakes(store, LAST_GAMES, cancel)], done)

    def on_shown(self) -> None:
        self._record(is_solved=False)

    def on_feedback(self, line: Line, feedback: Feedback, was_shown: bool) -> str:
        is_first = self._change is None
        if feedback.kind in ("correct", "wrong"):
            self._record(is_solved=bool(feedback) and not was_shown)
        return (
            "This puzzle will come back." if feedback and not is_first and self._is_missed else ""
        )

    def _choose(self) -> Task:
        self._read()
        self.choice = training.choose(
            self.attempts, self.theme, self.mistakes or (), self._passed, time.time(), self._habits
        )
        self._change: int | None = None
        self._is_missed, self._earlier = False, len(self.attempts)
        return self.choice.task

    def _go_back_to(self, bookmark: Bookmark) -> None:
        """Take up a puzzle again. An attempt at it after the `earlier` ones is not counted anew."""
        id, earlier = bookmark.get("puzzle", ""), bookmark.get("earlier", "")
        tries = [at for at, attempt in enumerate(self.attempts) if attempt.puzzle == id]
        is_own = bool(re.fullmatch(r"[0-9]{1,9}", earlier))
        if id in bank.entries() and (is_own or not tries):
            choice = training.new_puzzle(bank.entry(id))
        elif is_own and bookmark.get("text"):
            task = mistake_task(read_link(bookmark.get("start", "")).start, bookmark["text"])
            choice = training.Choice(training.mistake_id(task), task, "")
        else:
            return
        self.choice = choice._replace(reason=bookmark.get("reason", choice.reason))
        self._earlier = int(earlier) if is_own else self._earlier
        if tries and (at := tries[-1]) >= self._earlier:
            attempt, before = self.attempts[at], training.rating_of(self.attempts[:at])
            self._change, self._is_missed = (
                round(attempt.rating) - round(before),
                not attempt.solved,
            )

    def _read(self) -> None:
        """Take in the attempts of other trainers too."""
        self.attempts = self._store.use(lambda store: store.read(all_attempts)) or self.attempts

    def _record(self, *, is_solved: bool) -> None:
        if self._change is not None:
            return
        self._read()
        before = self.rating
        self._add_attempt(self.choice.id, is_solved=is_solved)
        self._change, self._is_missed = self.rating - before, not is_solved

    def _add_attempt(self, id: str, *, is_solved: bool) -> None:
        attempt = Attempt(
            id, time.time(), is_solved, training.rating_after(self.attempts, id, is_solved)
        )
        self.attempts.append(attempt)
        self._store.use(lambda store: store.write(lambda db: add_attempt(db, attempt)))
