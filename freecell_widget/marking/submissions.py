"""`mark_submissions` gives the runs of a class's code as a table, without points or a roster."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor

import pandas as pd

from ..formats.assignment_file import ALGORITHMS
from ..formats.downloads import read_download
from ..formats.spreadsheet import as_text
from ..jobs.platform import refuse_in_browser
from ..model.arguments import flag, one_of, positive, whole_number
from ..model.board import Board
from ..solver.limits import DEFAULT_MEMORY, MIN_MEMORY
from ..textbook.compare import labelled
from .jobs import Jobs
from .runs import Run, Submission, Terms, require_code, run_works, solve_boards

COLUMNS = ["submission", "board", *Run._fields, "is_admissible", "counterexample", "flags"]
COUNTS = ("moves", "steps", "expanded", "stored", "optimum")


def mark_submissions(
    folder: str | os.PathLike[str],
    boards: Board | int | Iterable[Board | int],
    *,
    seconds: float = 60,
    memory: int = DEFAULT_MEMORY,
    max_states: int | None = None,
    algorithm: str = "astar",
    trusted: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Run each submission in a folder or a ZIP on each board, and return a row for each pair.

    A submission is a Python file, a notebook, a ZIP or a folder. It defines `search(problem)`, as
    for `fc.search`, or `heuristic(board)`, or both. Each run is isolated, and every win is replayed
    outside it. A run that used up a limit has the verdict "unknown", and one that failed has
    "error". Either has its cause in `error`. `seconds` is CPU time.

    `optimum` is the board's fewest steps, where that is proved. `is_admissible` is false if the
    heuristic overestimates at the position in `counterexample`, and true if no such position was
    found. `flags` has what the lecturer should look at, or is "".

    Args:
        seconds, memory, max_states: the limits of each run, in CPU seconds, bytes and states made.
        algorithm: what a heuristic is tried with: "astar", "greedy", "idastar" or "beam".
        trusted: whether to run the code without isolation, so that it can do whatever you can.
        workers: how many runs go on at once, by default one for each core.
        executor: any `concurrent.futures.Executor`, or a Dask `Client`. Its workers need no
            access to the folder.

    >>> from pathlib import Path
    >>> _ = Path("ada.py").write_text("def heuristic(board): return 1 / board.cards_left")
    >>> mark_submissions(".", next(iter(fc.SMALL_DEALS)), trusted=True).error[0]
    'ZeroDivisionError in line 1: division by zero'
    """
    refuse_in_browser("Marking submissions", "a process for each run")
    terms = Terms(
        function="either",
        algorithm=one_of(algorithm, "algorithm", ALGORITHMS),
        seconds=min(positive(seconds, "seconds"), 1e6),
        memory=whole_number(memory, "memory, in bytes,", MIN_MEMORY, 2**60),
        max_states=None if max_states is None else whole_number(max_states, "max_states", 1),
        trusted=flag(trusted, "trusted"),
    )
    jobs, starts = Jobs(workers, executor, progress), labelled(boards)
    require_code(works := read_download(folder).works, folder)
    known = solve_boards([*starts.values()], jobs)
    return runs_frame(run_works(works, [*starts.values()], known, terms, jobs), list(starts))


def runs_frame(submissions: Sequence[Submission], labels: Sequence[str]) -> pd.DataFrame:
    rows = [
        (
            as_text(submission.label),
            label,
            *run._replace(error=run.error and as_text(run.error)),
            submission.is_admissible,
            submission.overestimate.win.start if submission.overestimate else None,
            as_text("; ".join(submission.flags)),
        )
        for submission in submissions
        for label, run in zip(labels, submission.runs, strict=True)
    ]
    kinds = dict.fromkeys(COUNTS, "Int64") | {"seconds": "float", "is_admissible": "boolean"}
    return pd.DataFrame(rows, columns=COLUMNS).astype(kinds)
