"""Under the default limit, a large search stops before the machine or its container is full.

A container kills a process without a MemoryError, and its other processes grow meanwhile. So the
search keeps looking at what is free. It is never made smaller to fit: it either runs as it would
on any machine, or ends with the limit "memory".
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import perf_counter

from ..jobs.free_memory import free_memory

UNWATCHED = 16 << 20  # A search that holds no more than this never looks.
STEP = 8 << 20  # It looks again when it has grown by this much, or after a pause.
PAUSE_SECONDS = 0.05
RESERVE = 96 << 20  # This is left for making the result or its trace, and for the notebook.


@dataclass
class Sharing:
    """This many searches may be growing at once, or 0 if ours are not to be watched.

    `fell_short` is set when one of ours stops for lack of room.
    """

    searches: int
    fell_short: bool = False


_sharing: ContextVar[Sharing | None] = ContextVar("sharing", default=None)


@contextmanager
def sharing(searches: int) -> Iterator[Sharing]:
    """Have this thread's searches leave room for others."""
    token = _sharing.set(shared := Sharing(searches))
    try:
        yield shared
    finally:
        _sharing.reset(token)


@contextmanager
def ignoring_free_memory() -> Iterator[None]:
    """Give this thread's searches the whole default limit, for results that may never vary."""
    with sharing(0):
        yield


class MemoryWatch:
    """A watch follows one search."""

    def __init__(self) -> None:
        self._held, self._next_look = UNWATCHED, 0.0

    def is_short(self, held: int) -> bool:
        """Return whether a search whose tables have this many bytes has no room to go on."""
        grown, now = held - self._held, perf_counter()
        if grown < STEP and now < self._next_look:
            return False
        shared = _sharing.get() or Sharing(1)
        if not shared.searches:
            return False
        # New arrays take memory only once they are written, and a new hash table adds a tenth.
        needed = RESERVE + grown + shared.searches * (STEP + held // 8)
        if free_memory() < needed:
            shared.fell_short = True
            return True
        # Adding up a hub's processes is slow, and must not take over the search.
        self._held, self._next_look = held, now + max(PAUSE_SECONDS, 50 * (perf_counter() - now))
        return False
