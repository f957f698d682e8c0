"""A caller sets limits on a search."""

import math
import sys
import threading

from ..jobs.platform import IN_BROWSER
from ..model.arguments import positive, shown, whole_number
from ..model.errors import FreeCellError
from .memory_watch import UNWATCHED, MemoryWatch

# A browser keeps all the memory that a page has once used, and a phone closes a page with too much.
DEFAULT_MEMORY = 128 << 20 if IN_BROWSER else 1 << 30
MAX_MEMORY = 1 << 30 if IN_BROWSER else sys.maxsize
MIN_MEMORY = 1 << 20
UNLIMITED = sys.maxsize


class Limits:
    """These are the checked limits of one search. None means that there is no limit.

    For `memory`, None means DEFAULT_MEMORY, or less if `lacks_room` says so on the way.
    """

    __slots__ = ("_watch", "cancel", "max_states", "memory", "seconds")

    def __init__(
        self,
        max_states: int | None = None,
        seconds: float | None = None,
        memory: int | None = None,
        cancel: threading.Event | None = None,
    ) -> None:
        self.max_states = (
            UNLIMITED if max_states is None else whole_number(max_states, "max_states", 1)
        )
        self.seconds = math.inf if seconds is None else positive(seconds, "seconds")
        self.memory = DEFAULT_MEMORY
        self._watch: MemoryWatch | bool = memory is None  # True is a watch that is not yet made.
        if memory is not None:
            self.memory = min(whole_number(memory, "memory, in bytes,", MIN_MEMORY), MAX_MEMORY)
        if cancel is not None and not hasattr(cancel, "is_set"):
            raise FreeCellError(f"cancel must be a threading.Event, not {shown(cancel)}.")
        self.cancel = cancel

    def lacks_room(self, held: int) -> bool:
        """Return whether a search that holds this many bytes must stop short of `memory`."""
        if held <= UNWATCHED or self._watch is False:
            return False
        if self._watch is True:
            self._watch = MemoryWatch()
        return self._watch.is_short(held)
