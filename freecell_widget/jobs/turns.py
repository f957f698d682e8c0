"""Pyodide has no threads, so there jobs take turns with each other and with the player's messages.

A job gives way by letting the event loop run. In a browser that cannot suspend WebAssembly, each
job runs to its end instead.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from .platform import IN_BROWSER

TURN_SECONDS = 0.03
# After a shorter pause than this, Chromium takes up the job again before any waiting message.
PAUSE_SECONDS = 0.003

_turn_ends: float | None = None  # This is None unless the work of a job is running.
_held: list[Callable[[], object]] | None = None


def start_soon(job: Callable[[], object]) -> None:
    """Run a job once the message in hand has been answered."""
    import asyncio

    if _held is None:
        asyncio.get_event_loop().call_soon(job)
    else:
        _held.append(job)


def hold_jobs() -> Callable[[], None]:
    """Keep new jobs waiting, as while the solver loads. Return a function that lets them start."""
    global _held
    waiting = _held = []

    def release() -> None:
        global _held
        _held = None
        for job in waiting:
            start_soon(job)

    return release


@contextmanager
def taking_turns() -> Iterator[None]:
    """Let the code within give way. It must hold no lock, since all of it has the same thread."""
    global _turn_ends
    _turn_ends = perf_counter() + TURN_SECONDS if IN_BROWSER else None
    try:
        yield
    finally:
        _turn_ends = None


def give_way() -> None:
    """Let others run, if this is a job whose turn is over."""
    global _turn_ends
    if _turn_ends is not None and perf_counter() > _turn_ends:
        import asyncio

        from pyodide.ffi import can_run_sync, run_sync

        _turn_ends = None
        if can_run_sync():
            run_sync(asyncio.sleep(PAUSE_SECONDS))
            _turn_ends = perf_counter() + TURN_SECONDS
