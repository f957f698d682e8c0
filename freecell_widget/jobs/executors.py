"""Work can be given to any Executor, or to a Dask Client."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from ..model.arguments import shown
from ..model.errors import FreeCellError


def checked_executor(executor: Any) -> Any:
    """Return None or an Executor, which for a Dask Client is one that runs on it."""
    if isinstance(executor, type) or not (executor is None or hasattr(executor, "submit")):
        raise FreeCellError(
            "executor must be a concurrent.futures.Executor or a Dask Client, "
            f"not {shown(executor)}."
        )
    # A Client has `submit` too, but its futures are not the standard ones.
    if not hasattr(executor, "get_executor"):
        return executor
    if executor.asynchronous:
        raise FreeCellError("executor must be a Dask Client made without asynchronous=True.")
    return _DaskExecutor(executor)


class _DaskExecutor(Executor):
    """Dask's own executor fails if a worker dies just after it has handed over a result."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # A job that is given again must run again.
        task = self._client.submit(work, *args, pure=False, **kwargs)
        future: Future[Any] = Future()

        def finish(_: object) -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(task.result())
                except BaseException as error:
                    future.set_exception(error)

        def cancel(_: object) -> None:
            if future.cancelled():
                task.cancel()

        task.add_done_callback(finish)
        future.add_done_callback(cancel)
        return future
