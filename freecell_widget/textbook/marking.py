"""This module marks students' heuristics and searches, each in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm.auto import tqdm

from ..formats.files import files_in
from ..formats.spreadsheet import as_text
from ..formats.studies.chapter import start_tags
from ..formats.text import read_file
from ..jobs.platform import cpu_count, refuse_in_browser
from ..jobs.processes import python_command
from ..jobs.progress import shows_progress
from ..model.arguments import check_executor, one_of, positive, whole_number
from ..model.board import Board
from ..model.errors import FreeCellError
from ..model.line import Line
from ..solver.limits import DEFAULT_MEMORY, MIN_MEMORY
from . import submission_process
from .compare import labelled

COLUMNS = [
    "submission",
    "board",
    "verdict",
    "error",
    "moves",
    "steps",
    "expanded",
    "stored",
    "seconds",
]
MAX_BYTES = 1_000_000
MAX_ERROR = 500
# A process that waits uses no CPU time, so the clock ends it, long after its time would be up.
CLOCK_FACTOR, START_SECONDS = 4, 20


def mark_submissions(
    folder: str | os.PathLike[str],
    boards: Board | int | Iterable[Board | int],
    *,
    seconds: float = 60,
    memory: int = DEFAULT_MEMORY,
    max_states: int | None = None,
    algorithm: str = "astar",
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Run each Python file in a folder on each board, and return a row for each pair.

    This is no sandbox: a file can do whatever you can. Read it first, or mark in a container.

    A file defines `search(problem)`, as for `fc.search`, or `heuristic(board)`, or both. Every win
    is replayed here. A run that used up a limit has the verdict "unknown", and one that failed has
    "error". Either has its cause in `error`. `seconds` is CPU time.

    Args:
        seconds, memory, max_states: the limits of each run, in CPU seconds, bytes and states made.
        algorithm: what a heuristic is tried with: "astar", "greedy", "idastar" or "beam".
        workers: how many runs go on at once, by default one for each core.
        executor: any `concurrent.futures.Executor`. Its workers need no access to the folder.

    >>> from pathlib import Path
    >>> _ = Path("ada.py").write_text("def heuristic(board): return 1 / board.cards_left")
    >>> mark_submissions(".", next(iter(fc.SMALL_DEALS))).error[0]
    'ZeroDivisionError in line 1: division by zero'
    """
    refuse_in_browser("Marking submissions", "a process for each run")
    settings = {
        "seconds": min(positive(seconds, "seconds"), 1e6),
        "memory": whole_number(memory, "memory, in bytes,", MIN_MEMORY, 2**60),
        "max_states": None if max_states is None else whole_number(max_states, "max_states", 1),
        "options": {
            "algorithm": one_of(algorithm, "algorithm", ("astar", "greedy", "idastar", "beam"))
        },
    }
    workers = cpu_count() if workers is None else whole_number(workers, "workers", 1, 10_000)
    check_executor(executor)
    starts, files = labelled(boards), files_in(folder)
    if not any(name.lower().endswith(".py") for name in files):
        raise FreeCellError(f"There is no Python file in {os.fspath(folder)!r}.")
    rows = []
    with ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(workers, "freecell-marking"))
        runs = []
        for name, path in files.items():
            source = _source(path)
            for label, board in starts.items():
                job = settings | {"name": "submission.py", "board": start_tags(board)}
                future = pool.submit(run_job, job, source) if isinstance(source, bytes) else None
                stack.callback(future.cancel if future else bool)
                runs.append((as_text(name.removesuffix(".py")), label, board, future or source))
        for name, label, board, run in tqdm(
            runs, unit=" runs", delay=1, disable=not shows_progress(progress)
        ):
            report = {"error": run} if isinstance(run, str | bytes) else run.result()
            rows.append({"submission": name, "board": label} | _row(report, board, settings))
    frame = pd.DataFrame(rows, columns=COLUMNS)
    return frame.astype(dict.fromkeys(COLUMNS[4:8], "Int64") | {"seconds": float})


def _source(path: Path) -> bytes | str:
    """Return the bytes of a file, or as text the reason why it cannot be run."""
    if path.suffix.lower() != ".py" or not path.is_file():
        return "This is not a Python file."
    try:
        source = read_file(path, MAX_BYTES)
    except FreeCellError as error:
        return str(error)
    return source if len(source) <= MAX_BYTES else f"The file has more than {MAX_BYTES:,} bytes."


def run_job(job: dict[str, Any], source: bytes) -> dict[str, Any]:
    """Run one job in a new process and a new folder, and return its report."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / job["name"]).write_bytes(source)
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        command, env = python_command(submission_process.main)
        env |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}
        quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        with subprocess.Popen(
            command, cwd=folder, env=env, start_new_session=True, **quiet
        ) as process:
            try:
                code = process.wait(START_SECONDS + CLOCK_FACTOR * job["seconds"])
            except subprocess.TimeoutExpired:
                return {"limit": "clock"}
            finally:
                _end(process)
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(read_file(folder / "report.json", MAX_BYTES)))
    if sys.platform != "win32" and code == -signal.SIGXCPU:
        return {"limit": "seconds", "seconds": job["seconds"]}
    how = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
    return {"error": f"Its process {how} before the search was done."}


def _end(process: "subprocess.Popen[bytes]") -> None:
    """End a process with whatever it has started."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()


def _row(report: dict[str, Any], board: Board, settings: dict[str, Any]) -> dict[str, Any]:
    causes = {
        "seconds": f"The time ran out: it used its {settings['seconds']:g} s of CPU time.",
        "clock": "The time ran out: it was stopped by the clock, and may have been waiting.",
        "memory": f"The memory ran out: it needed more than {settings['memory'] / 2**20:,.0f} MiB.",
        "max_states": "The limit on states was reached.",
    }
    row = {name: report.get(name) for name in ("expanded", "stored", "seconds")}
    try:
        if "error" in report:
            raise FreeCellError(report["error"])
        if report.get("line") is None:
            is_proved = report.get("verdict") == "unsolvable"
            cause = causes.get(str(report.get("limit")), None if is_proved else "It gave up.")
            return row | {"verdict": "unsolvable" if is_proved else "unknown", "error": cause}
        if not (line := Line(board, report["line"])).end.is_won:
            raise FreeCellError("Its moves do not win.")
    except FreeCellError as error:
        return row | {"verdict": "error", "error": as_text(str(error)[:MAX_ERROR])}
    return row | {"verdict": "solved", "moves": line.move_count, "steps": line.step_count}
