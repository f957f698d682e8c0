"""Pyodide has no threads, so there jobs take turns with each other and with the player's messages.

A job gives way by letting the event loop run. A browser without JSPI cannot suspend WebAssembly.
There a job runs to its end, unless it keeps its work in `notes()`. Such a job is stopped at a
`checkpoint()`, and is called again from its start.
"""

from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any, TypeVar

from .platform import IN_BROWSER

T = TypeVar("T")
Notes = dict[Hashable, Any]

TURN_SECONDS = 0.03
# After a shorter pause than this, Chromium takes up the job again before any waiting message.
PAUSE_SECONDS = 0.003

_turn_ends: float | None = None  # This is None unless the work of a job is running.
_held: list[Callable[[], object]] | None = None
_notes: Notes | None = None  # This is None unless a job that can be called again is running.
_stop_after: float | None = None


class TurnOver(BaseException):
    """This stops a job at a checkpoint."""


def start_soon(job: Callable[[], object]) -> None:
    """Run a job once the message in hand has been answered."""
    import asyncio

    if _held is None:
        asyncio.get_event_loop().call_soon(job)
    else:
        _held.append(job)


def start_again(job: Callable[[], object]) -> None:
    """Run a job that was stopped, once any waiting messages have been answered."""
    import asyncio

    asyncio.get_event_loop().call_later(PAUSE_SECONDS, job)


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
def taking_turns(notes: Notes | None = None) -> Iterator[None]:
    """Let the code within give way. It must hold no lock, since all of it has the same thread.

    With `notes`, it may raise `TurnOver`, and is then to be run again with the same notes.
    """
    global _turn_ends, _notes, _stop_after
    if IN_BROWSER and _can_suspend():
        _turn_ends = perf_counter() + TURN_SECONDS
    elif IN_BROWSER:
        _notes, _stop_after = notes, None
    try:
        yield
    finally:
        _turn_ends = _notes = None


def give_way() -> None:
    """Let others run, if this is a job whose turn is over and that can be suspended."""
    global _turn_ends
    if _turn_ends is not None and perf_counter() > _turn_ends:
        import asyncio

        from pyodide.ffi import run_sync

        _turn_ends = None
        run_sync(asyncio.sleep(PAUSE_SECONDS))
        _turn_ends = perf_counter() + TURN_SECONDS


def notes() -> Notes:
    """Return what this job has kept from its earlier turns. Outside such a job, it is empty."""
    return {} if _notes is None else _notes


def checkpoint() -> None:
    """Stop a job that has notes, if its turn is over.

    Call this before a piece of work whose result is kept. The turn begins at the first call, so
    each turn does at least one new piece, however long the way back to it is.
    """
    global _stop_after
    if _notes is None:
        return
    if _stop_after is None:
        _stop_after = perf_counter() + TURN_SECONDS
    elif perf_counter() > _stop_after:
        raise TurnOver


async def in_turns(items: Iterable[T]) -> AsyncIterator[T]:
    """Yield the items, and pause whenever the work on them has taken a turn."""
    import asyncio

    ends = perf_counter() + TURN_SECONDS
    for item in items:
        yield item
        if perf_counter() > ends:
            await asyncio.sleep(PAUSE_SECONDS)
            ends = perf_counter() + TURN_SECONDS


def _can_suspend() -> bool:
    from pyodide.ffi import can_run_sync

    return bool(can_run_sync())
