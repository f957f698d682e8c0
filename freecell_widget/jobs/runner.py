"""The job runner does long work in the background, and drops results that are no longer wanted."""

import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from ..model.errors import FreeCellError
from . import turns
from .platform import IN_BROWSER

T = TypeVar("T")
log = logging.getLogger("freecell_widget")


@dataclass
class BackgroundJob:
    """`work` is given the event that cancels it, and `done` is given its result.

    `notes` has what the work keeps between turns, if it may be stopped and called again.
    """

    name: str
    work: Callable[[threading.Event], Any]
    done: Callable[[Any], object]
    notes: turns.Notes | None = None
    cancel: threading.Event = field(default_factory=threading.Event)


class JobRunner:
    """A runner has at most one job of each name, and runs each on a thread of its own.

    In a browser, jobs take turns instead. Anywhere else that no thread can start, a job waits until
    its owner has sent its answer and calls `run_waiting`.

    Args:
        locked: a context that guards the runner and its owner. Hold it to start or cancel a job.
            Results are delivered within it.
        failed: what to call with a message when a job raises an error.
    """

    def __init__(
        self, locked: Callable[[], AbstractContextManager[object]], failed: Callable[[str], object]
    ) -> None:
        self._locked, self._failed = locked, failed
        self._jobs: dict[str, BackgroundJob] = {}
        self._waiting: list[BackgroundJob] = []

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def is_running(self, name: str) -> bool:
        return name in self._jobs

    def start(
        self,
        name: str,
        work: Callable[[threading.Event], T],
        done: Callable[[T], object],
        *,
        keeps_notes: bool = False,
    ) -> None:
        """Start a job in the place of any other of that name. `turns` explains its notes."""
        self.cancel(name)
        job = self._jobs[name] = BackgroundJob(name, work, done, {} if keeps_notes else None)
        if IN_BROWSER:
            turns.start_soon(partial(self._run, job))
            return
        try:
            threading.Thread(target=self._run, args=[job], name="freecell-job", daemon=True).start()
        except RuntimeError:
            self._waiting.append(job)

    def cancel(self, name: str) -> None:
        if job := self._jobs.pop(name, None):
            job.cancel.set()
            self._waiting = [other for other in self._waiting if other is not job]

    def cancel_all(self) -> None:
        for name in list(self._jobs):
            self.cancel(name)

    def run_waiting(self) -> None:
        """Run, one after another, the jobs for which no thread could be started."""
        while self._waiting:
            self._run(self._waiting.pop(0))

    def _run(self, job: BackgroundJob) -> None:
        if job.cancel.is_set():
            return
        try:
            with turns.taking_turns(job.notes):
                deliver = partial(job.done, job.work(job.cancel))
        except turns.TurnOver:
            turns.start_again(partial(self._run, job))
            return
        except Exception as error:
            deliver = partial(self._failed, error_message(error))
        with self._locked():
            if not job.cancel.is_set():
                del self._jobs[job.name]
                try:
                    deliver()
                except Exception as error:  # On a thread it would be shown nowhere.
                    self._failed(error_message(error))


def error_message(error: Exception) -> str:
    """Return what to tell the user of an error, and log it unless bad input caused it."""
    if isinstance(error, FreeCellError):
        return str(error)
    log.error("A widget met an error", exc_info=error)
    return f"Something went wrong in Python: {type(error).__name__}: {error}"
