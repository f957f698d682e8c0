"""Work done off the message thread, whose answer is dropped if it is no longer wanted."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ..play.game import LOCK
from .base import log

T = TypeVar("T")


class Errand:
    """One job at a time. Call its methods, as it calls `done` and `failed`, holding the lock."""

    def __init__(self) -> None:
        self._cancel: threading.Event | None = None

    @property
    def is_running(self) -> bool:
        return self._cancel is not None

    def start(
        self,
        work: Callable[[threading.Event], T],
        done: Callable[[T], None],
        failed: Callable[[str], None],
    ) -> None:
        """Run `work`, which is given the event that cancels it, in place of any earlier job."""
        self.cancel()
        cancel = self._cancel = threading.Event()

        def run() -> None:
            try:
                finish = partial(done, work(cancel))
            except Exception as error:
                finish = partial(failed, report(error))
            with LOCK:
                if not cancel.is_set():
                    self._cancel = None
                    finish()

        threading.Thread(target=run, name="freecell-errand", daemon=True).start()

    def cancel(self) -> None:
        if self._cancel is not None:
            self._cancel.set()
            self._cancel = None


def report(error: Exception) -> str:
    """What to show on a widget. Errors that are not the user's are logged too."""
    if isinstance(error, ValueError):
        return str(error)
    log.error("A widget met an error", exc_info=error)
    return f"Something went wrong in Python: {type(error).__name__}: {error}"
