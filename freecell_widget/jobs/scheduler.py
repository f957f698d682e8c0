"""The scheduler hands batches of numbered items to processes, or to any Executor."""

import signal
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from typing import Any

import loky

MAX_BATCH = 8_000
IN_FLIGHT = 64  # This many batches are given to an executor of unknown size.
WARM_UP_BATCHES = 4  # These are done before any process starts, so that a small job starts none.
GRACE_SECONDS = 0.6

# Work takes a batch and an event that cancels it, and returns a row for each of the first items.
Work = Callable[[list[int], threading.Event | None], list[Any]]
Submit = Callable[[list[int]], Future[list[Any]]]
_worker_cancel: Any = None  # In a worker process, this event stops the work.


def run_batches(
    work: Work,
    numbers: Any,
    record: Callable[[list[Any]], None],
    workers: int | None,
    executor: Executor | None,
) -> None:
    """Work through an array of numbers, and pass the rows of each finished batch to `record`.

    `work` may stop before the end of its batch. The rest is then handed out again, and the size
    of later batches follows how much it got done.
    """
    running: dict[Future[list[Any]], tuple[Submit, list[int]]] = {}
    returned: deque[int] = deque()
    taken, size, batches = 0, 16, 0
    with ExitStack() as stack:
        if executor is None:
            local = stack.enter_context(_LocalWorkers(work, workers or loky.cpu_count()))
            idle: list[Submit] = [local.submit_to_thread]
        else:
            local, idle = None, [lambda batch: executor.submit(work, batch, None)]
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
                if local and batches >= WARM_UP_BATCHES and (returned or taken < len(numbers)):
                    idle += local.start_processes()
        except BaseException:
            if local:
                local.cancel()
            started = [future for future in running if not future.cancel()]
            for future in wait(started, timeout=GRACE_SECONDS).done:
                if not future.cancelled() and future.exception() is None:
                    record(future.result())
            raise


class _LocalWorkers:
    """A thread of this process works at once, and a process for each other core joins later."""

    def __init__(self, work: Work, size: int) -> None:
        self._work, self._missing = work, size - 1
        self._thread = ThreadPoolExecutor(1, "freecell-batches")
        self._events: list[Any] = [threading.Event()]
        self._pool: Any = None

    def submit_to_thread(self, batch: list[int]) -> Future[list[Any]]:
        return self._thread.submit(self._work, batch, self._events[0])

    def start_processes(self) -> list[Submit]:
        count, self._missing = self._missing, 0
        if count == 0:
            return []
        # Unlike the standard pool, loky's needs no `__main__` guard in the user's script.
        self._events.append(loky.backend.get_context().Event())
        self._pool = loky.ProcessPoolExecutor(
            count, initializer=_initialize_worker, initargs=self._events[1:]
        )
        return [partial(self._pool.submit, _work_in_process, self._work)] * count

    def cancel(self) -> None:
        for event in self._events:
            event.set()

    def __enter__(self) -> "_LocalWorkers":
        return self

    def __exit__(self, *error: object) -> None:
        self._thread.shutdown(wait=error[0] is None)
        if self._pool:
            self._pool.shutdown(kill_workers=True)


def _initialize_worker(cancel: Any) -> None:
    global _worker_cancel
    _worker_cancel = cancel
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent says when to stop.


def _work_in_process(work: Work, batch: list[int]) -> list[Any]:
    return work(batch, _worker_cancel)
