"""This program runs one student's file on one board. Marking starts it, and reads its report."""

import json
import os
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from ..formats.studies.chapter import start_of
from ..model.errors import FreeCellError
from .search import search

GRACE_SECONDS = 2  # A search that ignores the request to stop is killed this much later.


class OutOfTime(BaseException):
    """Like KeyboardInterrupt, this passes through `except Exception`."""


def run(job: dict[str, Any]) -> dict[str, Any]:
    board, module = start_of(job["board"]), ModuleType("submission")
    sys.modules["submission"] = module  # Dataclasses look their module up.
    exec(
        compile(Path(job["name"]).read_bytes(), job["name"], "exec", dont_inherit=True),
        vars(module),
    )
    # A file may import our own `search`, or our module of heuristics, under these names.
    found = {name: getattr(module, name, None) for name in ("search", "heuristic")}
    own: dict[str, Any] = {
        name: value for name, value in found.items() if callable(value) and value is not search
    }
    if not own:
        raise FreeCellError("The file defines neither heuristic(board) nor search(problem).")

    def their_search(problem: Any) -> Any:
        # The heuristic may be a helper that takes nodes, so it is called only if asked for.
        if "heuristic" in own:
            problem.h = lambda node: own["heuristic"](getattr(node, "state", node))
        return own["search"](problem)

    their_search.__name__ = "search"
    options = {"algorithm": their_search} if "search" in own else job["options"] | own
    result = search(board, max_states=job["max_states"], progress=False, **options)
    return {
        "verdict": str(result.verdict),
        "line": str(result.solution) if result.solution else None,
        "expanded": result.stats.expanded,
        "stored": result.stats.stored,
        "limit": result.limit,
    }


def describe(error: BaseException, name: str) -> str:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == name]
    where = f" in line {lines[-1]}" if lines else ""
    if isinstance(error, SystemExit):
        return f"It called exit({'' if error.code is None else repr(error.code)}){where}."
    return f"{type(error).__name__}{where}: {error}"


def set_limits(seconds: float, memory: int) -> None:
    """Limit what is used from now on. Windows has neither limit, and macOS none on memory."""
    if sys.platform == "win32":
        return
    import resource

    def stop(*_: object) -> None:
        raise OutOfTime

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    most = int(time.process_time() + seconds) + GRACE_SECONDS
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (most, most + 1))
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + memory, in_use + memory))


def main() -> None:
    job = json.loads(Path("job.json").read_text("utf-8"))
    with Path("report.json").open("w", encoding="utf-8") as file:
        reserve, started = bytearray(1 << 22), time.process_time()
        try:
            set_limits(job["seconds"], job["memory"])
            report = run(job)
        except OutOfTime:
            report = {"limit": "seconds"}
        except MemoryError:
            del reserve  # This leaves room to write the report.
            report = {"limit": "memory"}
        except BaseException as error:
            report = {"error": describe(error, job["name"])}
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, 0)
        json.dump(report | {"seconds": time.process_time() - started}, file)
    os._exit(0)  # The student's threads and exit handlers must not keep it alive.
