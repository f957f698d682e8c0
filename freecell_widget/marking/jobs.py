"""Marking is many small jobs. They run on any executor, and none is done twice."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from importlib import import_module
from typing import Any

from ..formats.journal import Journal
from ..jobs.executors import checked_executor
from ..jobs.platform import IN_BROWSER, cpu_count
from ..jobs.progress import progress_bar, shows_progress
from ..model.arguments import whole_number
from ..solver.memory_watch import ignoring_free_memory

Job = dict[str, Any]
Function = Callable[[Job, threading.Event | None], Job]


class Jobs:
    """A job and its result are JSON, so a worker needs none of the lecturer's files."""

    def __init__(
        self,
        workers: int | None = None,
        executor: Executor | None = None,
        progress: bool | None = None,
    ) -> None:
        executor = checked_executor(executor)
        self._workers = None if workers is None else whole_number(workers, "workers", 1, 10_000)
        self._executor, self._shows_progress = executor, shows_progress(progress)
        self.journal = Journal()

    def do(self, function: Function, jobs: Sequence[Job], activity: str) -> list[Job]:
        """Return the result of each job. One that the machine may have spoilt is not kept."""
        keys = [_key(function, job) for job in jobs]
        results = {key: self.journal.results[key] for key in keys if key in self.journal.results}
        waiting = {key: job for key, job in zip(keys, jobs, strict=True) if key not in results}
        if IN_BROWSER:
            return [_run(function, job, None) for job in jobs]
        with ExitStack() as stack:
            pool, cancel = self._executor, None
            if pool is None:
                threads = ThreadPoolExecutor(self._workers or cpu_count(), "freecell-marking")
                pool, cancel = stack.enter_context(threads), threading.Event()
                stack.callback(cancel.set)
            bar = progress_bar(
                desc=activity,
                total=len(results) + len(waiting),
                initial=len(results),
                unit="job",
                delay=1,
                disable=not self._shows_progress,
            )
            stack.callback(bar.close)
            futures = {}
            for key, job in waiting.items():
                futures[future := pool.submit(_run, function, job, cancel)] = key
                stack.callback(future.cancel)
            for future in as_completed(futures):
                try:
                    result = results[futures[future]] = future.result()
                except BrokenExecutor as error:
                    raise ChildProcessError(
                        "A worker was killed, and broke the executor."
                    ) from error
                if "crash" not in result and result.get("limit") != "clock":
                    self.journal.add(futures[future], result)
                bar.update()
        return [results[key] for key in keys]


def _run(function: Function, job: Job, cancel: threading.Event | None) -> Job:
    with ignoring_free_memory():  # A mark must not depend on the machine.
        return function(job, cancel)


def _key(function: Function, job: Job) -> str:
    release = import_module(__name__.partition(".")[0]).__version__
    text = json.dumps([release, function.__name__, job])
    return hashlib.sha256(text.encode()).hexdigest()[:32]
