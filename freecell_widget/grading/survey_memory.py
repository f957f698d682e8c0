"""A survey's workers share the memory, and no row may depend on how they do.

So a deal that finds too little is put off, and is tried again with fewer workers, and at last
alone.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Executor
from functools import cache, partial
from typing import Any, NamedTuple, cast

import numpy as np

from ..formats.checkpoint import Row
from ..jobs.free_memory import free_memory
from ..jobs.platform import IN_BROWSER, cpu_count
from ..jobs.scheduler import IN_FLIGHT, Work, run_batches
from ..solver.memory_watch import Sharing, sharing
from .survey_rows import Item, SurveySettings, make_rows

WORKER_BYTES = 256 << 20  # This holds an interpreter, NumPy, the solver and an ordinary search.
FEWER = 4  # Each new try divides the number of workers by this.


class _PutOff(NamedTuple):
    item: Item


class _CutShort(NamedTuple):
    row: Row


def run_in_memory(
    settings: SurveySettings,
    items: Any,
    record: Callable[[list[Row]], None],
    workers: int | None,
    executor: Executor | None,
) -> list[Row]:
    """Pass to `record` the rows that any machine would make, and return the others.

    Those had too little memory even alone.
    """
    put_off: list[Item] = []
    cut_short: list[Row] = []

    def sort(rows: list[Any]) -> None:
        # Only the last row of a batch can be special.
        last = rows[-1] if rows else None
        if isinstance(last, _PutOff):
            put_off.append(last.item)
        elif isinstance(last, _CutShort):
            cut_short.append(last.row)
        record(rows[:-1] if isinstance(last, _PutOff | _CutShort) else rows)

    workers = (workers or IN_FLIGHT) if executor else local_workers(workers)
    work: Work = partial(_shared_rows, settings, workers, executor is not None)
    while len(items):
        run_batches(work, items, sort, workers, executor)
        items = np.fromiter(put_off, object, len(put_off))
        put_off.clear()
        workers = max(min(workers // FEWER, len(items)), 1)
        work = partial(_shared_rows, settings, workers, executor is not None)
        if workers == 1:
            work = partial(_lone_row, settings)
    return cut_short


def local_workers(wanted: int | None) -> int:
    """Return how many workers to start on this machine: those wanted, as far as they fit."""
    if IN_BROWSER or wanted == 1:
        return 1
    return max(min(wanted or cpu_count(), free_memory() // WORKER_BYTES), 1)


class _Stop:
    """This cancels a batch as its own event does, and also when a search has too little memory."""

    def __init__(self, cancel: threading.Event | None, shared: Sharing) -> None:
        self._cancel, self._shared = cancel, shared

    def is_set(self) -> bool:
        return self._shared.fell_short or (self._cancel is not None and self._cancel.is_set())


_cores = cache(cpu_count)


def _shared_rows(
    settings: SurveySettings,
    workers: int,
    is_remote: bool,
    items: list[Item],
    cancel: threading.Event | None,
) -> list[Row | _PutOff]:
    # An executor does not say how many of its workers are on one machine.
    with sharing(min(workers, _cores()) if is_remote and not IN_BROWSER else workers) as shared:
        rows = make_rows(settings, items, cast(threading.Event, _Stop(cancel, shared)))
    return [*rows, *map(_PutOff, items[len(rows) : len(rows) + shared.fell_short])]


def _lone_row(
    settings: SurveySettings, items: list[Item], cancel: threading.Event | None
) -> list[Row | _CutShort]:
    with sharing(1) as shared:
        rows = make_rows(settings, items[:1], cancel)
    return [_CutShort(row) if shared.fell_short else row for row in rows]
