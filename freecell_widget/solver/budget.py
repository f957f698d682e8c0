"""The limits on a search, and its account of what it has spent."""

import math
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from time import perf_counter
from typing import Any

from ..model.errors import flag, positive, shown, whole_number
from .result import Stats

DEFAULT_MEMORY = 1 << 30
MIN_MEMORY = 1 << 20
PROGRESS_DELAY = 2.0

_compiled: set[Callable[..., Any]] = set()


class Budget:
    """Searches run in short slices and call `spent` between them, which is where Ctrl-C lands."""

    def __init__(
        self,
        max_states: int | None = None,
        seconds: float | None = None,
        memory: int = DEFAULT_MEMORY,
        cancel: threading.Event | None = None,
        progress: bool | None = False,
    ) -> None:
        self.max_states = (
            sys.maxsize if max_states is None else whole_number(max_states, "max_states", 1)
        )
        self.seconds = math.inf if seconds is None else positive(seconds, "seconds")
        self.memory = whole_number(memory, "memory, in bytes,", MIN_MEMORY)
        if cancel is not None and not hasattr(cancel, "is_set"):
            raise ValueError(f"cancel must be a threading.Event, not {shown(cancel)}.")
        self.cancel = cancel
        self.progress = None if progress is None else flag(progress, "progress")
        self.stats = Stats()
        self.limit: str | None = None
        self.recorder: Any = None  # told of each stage of the search, if a trace is wanted
        self._bar: Any = None
        self.started = perf_counter()

    @property
    def states_left(self) -> int:
        return self.max_states - self.stats.stored

    def charge(self, expanded: int, stored: int, memory: int) -> None:
        """Add work done, and note the bytes now in use."""
        stats = self.stats
        stats.expanded += expanded
        stats.stored += stored
        stats.peak_memory = max(stats.peak_memory, memory)

    def spent(self, doing: str = "Searching") -> bool:
        """Whether the search must stop."""
        elapsed = perf_counter() - self.started
        if self.cancel is not None and self.cancel.is_set():
            self.limit = "cancel"
        elif elapsed > self.seconds:
            self.limit = "seconds"
        elif elapsed > PROGRESS_DELAY:
            self._report(doing)
        return self.limit is not None

    def run(self, kernel: Callable[..., Any], *args: Any) -> Any:
        """Call a kernel function. Its first call compiles it, which is not on the clock."""
        if kernel not in _compiled:
            before = perf_counter()
            _compile(kernel, args)
            self.started += perf_counter() - before
        return kernel(*args)

    def close(self) -> None:
        self.stats.seconds = perf_counter() - self.started
        if self._bar is not None:
            self._bar.close()

    def _report(self, doing: str) -> None:
        if self._bar is None and shows_progress(self.progress):
            from tqdm.auto import tqdm

            total = None if self.max_states == sys.maxsize else self.max_states
            self._bar = tqdm(
                initial=self.stats.stored, total=total, unit=" states", unit_scale=True, leave=False
            )
        if self._bar is not None:
            self._bar.set_description_str(doing, refresh=False)
            self._bar.update(self.stats.stored - self._bar.n)


def shows_progress(progress: bool | None) -> bool:
    """Whether to show a progress bar. For None, whether a notebook or a terminal waits for it."""
    if progress is not None:
        return flag(progress, "progress")
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return watched and threading.current_thread() is threading.main_thread()


def _compile(kernel: Any, args: tuple[Any, ...]) -> None:
    from numba import typeof

    done: Future[object] = Future()

    def work() -> None:
        try:
            done.set_result(kernel.compile(tuple(map(typeof, args))))
        except Exception as error:
            done.set_exception(error)

    # LLVM cannot be interrupted, so it gets a thread and Ctrl-C lands in this wait.
    thread = threading.Thread(target=work, name="freecell-compile")
    thread.start()
    while not wait([done], timeout=0.1).done:
        pass
    thread.join()
    done.result()
    _compiled.add(kernel)
