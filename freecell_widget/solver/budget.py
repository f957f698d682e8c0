"""A budget compares what a search has spent with its limits."""

from collections.abc import Callable
from dataclasses import dataclass

from .engine import clock
from .limits import UNLIMITED, Limits

PROGRESS_DELAY = 2.0

# A long search reports what it is doing, how many states it has stored, and how many it may.
OnProgress = Callable[[str, int, int | None], None]


@dataclass(slots=True)
class Stats:
    """Stats say what a search cost.

    Attributes:
        expanded: states whose moves were tried.
        stored: states kept, over all stages of the search.
        seconds: time on the clock, without loading the kernel.
        peak_memory: the most bytes that the search's own tables held at once.
    """

    expanded: int = 0
    stored: int = 0
    seconds: float = 0.0
    peak_memory: int = 0


class Budget:
    """A search runs in short slices, and asks `is_spent` between them. Ctrl-C lands there too.

    Attributes:
        reached: the name of the limit that ended the search, or None.
    """

    __slots__ = ("_on_progress", "_started", "limits", "reached", "stats")

    def __init__(self, limits: Limits, stats: Stats, on_progress: OnProgress | None = None) -> None:
        self.limits, self.stats, self._on_progress = limits, stats, on_progress
        self.reached: str | None = None
        self._started = clock()

    @property
    def seconds_spent(self) -> float:
        return clock() - self._started

    @property
    def states_left(self) -> int:
        return self.limits.max_states - self.stats.stored

    def charge(self, expanded: int, stored: int, memory: int) -> None:
        """Add work done to the statistics, and note the bytes now in use."""
        stats = self.stats
        stats.expanded += expanded
        stats.stored += stored
        stats.peak_memory = max(stats.peak_memory, memory)

    def is_spent(self, activity: str = "Searching") -> bool:
        """Return whether the search must stop."""
        limits, seconds = self.limits, self.seconds_spent
        if limits.cancel is not None and limits.cancel.is_set():
            self.reached = "cancel"
        elif seconds > limits.seconds:
            self.reached = "seconds"
        elif limits.lacks_room(self.stats.peak_memory):
            self.reached = "memory"
        elif seconds > PROGRESS_DELAY and self._on_progress:
            total = None if limits.max_states == UNLIMITED else limits.max_states
            self._on_progress(activity, self.stats.stored, total)
        return self.reached is not None
