"""Handing a survey's batches to workers."""

import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from typing import Any

import loky

from .rows import Job, Row, work

MAX_BATCH = 8_000
IN_FLIGHT = 64  # batches given to an executor of unknown size
WARM_UP_BATCHES = 4  # done here before any process starts, so that a small survey starts none
GRACE_SECONDS = 0.6

Submit = Callable[[list[int]], Future[list[Row]]]
_cancel: Any = None  # in a worker process, the event that stops it


def dispatch(
    job: Job,
    numbers: Any,
    record: Callable[[list[Row]], None],
    workers: int | None,
    executor: Executor | None,
) -> None:
    """Work through an array of deal numbers, passing each finished batch to `record`."""
    running: dict[Future[list[Row]], tuple[Submit, list[int]]] = {}
    returned: deque[int] = deque()
    taken, size, batches = 0, 16, 0
    with ExitStack() as stack:
        if executor is None:
            team = stack.enter_context(_Team(job, workers or loky.cpu_count()))
            idle: list[Submit] = [team.here]
        else:
            team, idle = None, [lambda batch: executor.submit(work, job, batch)]
            idle *= workers or IN_FLIGHT
        try:
            while running or returned or taken < len(numbers):
                while idle and (left := len(returned) + len(numbers) - taken):
                    count = min(size, max(left // (len(idle) + len(running)), 1))
                    batch = [returned.popleft() for _ in range(min(count, len(returned)))]
                    fresh = numbers[taken : taken + count - len(batch)].tolist()
                    taken += len(fresh)
                    submit = idle.pop()
                    running[submit(batch + fresh)] = submit, batch + fresh
                # The timeout lets Ctrl-C through on Windows.
                done = wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done
                for future in done:
                    rows = future.result()
                    record(rows)
                    submit, batch = running.pop(future)
                    returned.extend(batch[len(rows) :])
                    idle.append(submit)
                    size = min(len(rows) * (4 if len(rows) == len(batch) else 1), MAX_BATCH) or 1
                batches += len(done) or 1
                if team and batches >= WARM_UP_BATCHES and (returned or taken < len(numbers)):
                    idle += team.recruit()
        except BaseException:
            if team:
                team.stop()
            started = [future for future in running if not future.cancel()]
            for future in wait(started, timeout=GRACE_SECONDS).done:
                if not future.cancelled() and future.exception() is None:
                    record(future.result())
            raise


class _Team:
    """This process, which starts at once, and one more for each other core."""

    def __init__(self, job: Job, size: int) -> None:
        self._job, self._missing = job, size - 1
        self._thread = ThreadPoolExecutor(1, "freecell-survey")
        self._events: list[Any] = [threading.Event()]
        self._pool: Any = None

    def here(self, batch: list[int]) -> Future[list[Row]]:
        return self._thread.submit(work, self._job, batch, self._events[0])

    def recruit(self) -> list[Submit]:
        count, self._missing = self._missing, 0
        if count == 0:
            return []
        # Unlike the standard pool, loky's needs no `__main__` guard in the user's script.
        self._events.append(loky.backend.get_context().Event())
        self._pool = loky.ProcessPoolExecutor(count, initializer=_enlist, initargs=self._events[1:])
        return [partial(self._pool.submit, _work_there, self._job)] * count

    def stop(self) -> None:
        for event in self._events:
            event.set()

    def __enter__(self) -> "_Team":
        return self

    def __exit__(self, *error: object) -> None:
        self._thread.shutdown(wait=error[0] is None)
        if self._pool:
            self._pool.shutdown(kill_workers=True)


def _enlist(cancel: Any) -> None:
    global _cancel
    _cancel = cancel
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent says when to stop


def _work_there(job: Job, batch: list[int]) -> list[Row]:
    return work(job, batch, _cancel)
