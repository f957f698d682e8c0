"""The scheduler hands batches of items to processes, or to any Executor."""

import multiprocessing
import signal
import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack
from typing import Any

from .platform import IN_BROWSER, cpu_count

MAX_BATCH = 8_000
IN_FLIGHT = 64  # This many batches are given to an executor of unknown size.
WARM_UP_BATCHES = 4  # These are done before any process starts, so that a small job starts none.
GRACE_SECONDS = 0.6
MAX_ATTEMPTS = 4  # An item that was lost with this many workers is likely what kills them.

# Work takes a batch and an event that cancels it, and returns a row for each of the first items.
Work = Callable[[list[Any], threading.Event | None], list[Any]]
Submit = Callable[[list[Any]], Future[list[Any]]]
_worker_cancel: Any = None  # In a worker process, this event stops the work.


def run_batches(
    work: Work,
    items: Any,
    record: Callable[[list[Any]], None],
    workers: int | None,
    executor: Executor | None,
) -> None:
    """Work through an array of items, and pass the rows of each finished batch to `record`.

    `work` may stop before the end of its batch. The rest is then handed out again, and the size
    of later batches follows how much it got done.
    """
    if IN_BROWSER and executor is None:
        for item in items.tolist():
            record(work([item], None))
        return
    running: dict[Future[list[Any]], tuple[Submit, list[Any]]] = {}
    returned: deque[Any] = deque()
    losses: Counter[Any] = Counter()
    taken, size, batches = 0, 16, 0
    with ExitStack() as stack:
        if executor is None:
            local = stack.enter_context(_LocalWorkers(work, workers or cpu_count()))
            idle: list[Submit] = [local.submit_to_thread]
        else:
            local, idle = None, [lambda batch: executor.submit(work, batch, None)]
            idle *= workers or IN_FLIGHT
        try:
            while running or returned or taken < len(items):
                while idle and (left := len(returned) + len(items) - taken):
                    count = min(size, max(left // (len(idle) + len(running)), 1))
                    batch = [returned.popleft() for _ in range(min(count, len(returned)))]
                    fresh = items[taken : taken + count - len(batch)].tolist()
                    taken += len(fresh)
                    submit = idle.pop()
                    running[submit(batch + fresh)] = submit, batch + fresh
                if local:
                    local.may_start.set()
                # The timeout lets Ctrl-C through on Windows.
                done = wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done
                for future in done:
                    submit, batch = running[future]
                    rows = _rows_of(future, batch, losses, can_retry=local is not None)
                    record(rows)
                    del running[future]
                    returned.extend(batch[len(rows) :])
                    idle.append(submit)
                    size = min(len(rows) * (4 if len(rows) == len(batch) else 1), MAX_BATCH) or 1
                batches += len(done) or 1
                if local and batches >= WARM_UP_BATCHES and (returned or taken < len(items)):
                    idle += local.start_processes()
        except BaseException:
            if local:
                local.cancel()
            started = [future for future in running if not future.cancel()]
            for future in wait(started, timeout=GRACE_SECONDS).done:
                if not future.cancelled() and future.exception() is None:
                    record(future.result())
            raise


def _rows_of(
    future: Future[list[Any]], batch: list[Any], losses: Counter[Any], *, can_retry: bool
) -> list[Any]:
    """Return the rows of a batch. If its worker was killed there are none, and it is done again."""
    try:
        return future.result()
    except BrokenExecutor as error:
        losses.update(batch)
        if can_retry and max(losses[item] for item in batch) < MAX_ATTEMPTS:
            return []
        raise ChildProcessError(
            f"A worker was killed {'again and again' if can_retry else 'and broke the executor'}, "
            "perhaps for lack of memory. Lower the memory limit or the number of workers. What was "
            "finished is kept for the same call."
        ) from error


class _LocalWorkers:
    """A thread of this process works at once, and a process for each other core joins later."""

    def __init__(self, work: Work, size: int) -> None:
        # A daemon, such as a worker of multiprocessing.Pool, may not start processes.
        self._work, self._size = work, 1 if multiprocessing.current_process().daemon else size
        self._thread = ThreadPoolExecutor(1, "freecell-batches")
        self._cancel_thread = threading.Event()
        # The thread waits until its future has been noted, or Ctrl-C could lose its rows.
        self.may_start = threading.Event()
        self._pool: Any = None
        self._cancel_pool: Any = None

    def submit_to_thread(self, batch: list[Any]) -> Future[list[Any]]:
        self.may_start.clear()
        return self._thread.submit(self._work_in_thread, batch)

    def _work_in_thread(self, batch: list[Any]) -> list[Any]:
        self.may_start.wait()
        return self._work(batch, self._cancel_thread)

    def start_processes(self) -> list[Submit]:
        if self._pool or self._size == 1:
            return []
        self._start_pool()
        return [self._submit_to_process] * (self._size - 1)

    def _start_pool(self) -> None:
        import loky

        # Unlike the standard pool, loky's needs no `__main__` guard in the user's script.
        self._cancel_pool = loky.backend.get_context().Event()
        self._pool = loky.ProcessPoolExecutor(
            self._size - 1, initializer=_initialize_worker, initargs=[self._cancel_pool]
        )

    def _submit_to_process(self, batch: list[Any]) -> Any:
        try:
            return self._pool.submit(_work_in_process, self._work, batch)
        except BrokenExecutor:
            self._pool.shutdown(kill_workers=True)
            self._start_pool()
            return self._pool.submit(_work_in_process, self._work, batch)

    def cancel(self) -> None:
        self._cancel_thread.set()
        self.may_start.set()
        if self._cancel_pool:
            # A worker that was killed may hold the event's lock for good, so nothing waits for it.
            threading.Thread(target=self._cancel_pool.set, daemon=True).start()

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


def _work_in_process(work: Work, batch: list[Any]) -> list[Any]:
    return work(batch, _worker_cancel)
