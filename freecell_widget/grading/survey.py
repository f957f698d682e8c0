"""A survey solves or grades many deals."""

import os
import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..formats.checkpoint import MISSING, Checkpoint, Row
from ..formats.files import checked_path
from ..jobs.executors import checked_executor
from ..jobs.progress import progress_bar, shows_progress
from ..model.arguments import flag, one_of, whole_number
from ..model.board import Board
from ..model.english import counted
from ..model.rules import FREECELL, Rules, checked_rules
from ..solver.chance import RUNS
from ..solver.limits import MIN_MEMORY
from ..solver.solve import MODES, Mode
from . import catalog
from .feature_arrays import features_of_deals
from .features import LABELS
from .levels import MAX_STATES, Bounds, Level
from .survey_deals import Deals, Features, checked_deals, measure
from .survey_memory import run_in_memory
from .survey_rows import VERDICTS, Detailed, SurveySettings

# These are all the columns that a survey makes by itself, apart from the features of the layout.
OWN_COLUMNS = frozenset(
    [
        "deal",
        "board",
        "rules",
        "verdict",
        "level",
        "cells",
        "moves",
        "expanded",
        "stored",
        "steps",
        "lower_bound",
        "cells_low",
        "cells_high",
        "chance",
    ]
)
_OPTIONAL = ("moves", "steps", "lower_bound", "cells_high")

# The table of a survey that was interrupted and had no checkpoint, for the same call to go on with.
_interrupted: dict[SurveySettings, Any] = {}


def survey(
    deals: Iterable[int | Board] | str | os.PathLike[str],
    *,
    rules: Rules = FREECELL,
    goal: Mode = "fast",
    grade: bool = False,
    max_states: int = 4 * MAX_STATES,
    memory: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: bool | None = None,
    chance: bool = False,
    features: Features = (),
) -> pd.DataFrame:
    """Solve many deals, and return a row for each in the order given.

    The columns are deal, rules, verdict, moves (by the game's count), expanded and stored. The goal
    "optimal" adds steps and lower_bound. `grade` adds cells, level, the bounds cells_low and
    cells_high, and the features of the layout. `chance` adds a column with the `win_chance` of the
    club player. The result does not depend on who computes it, unless a warning says that a
    deal found too little free memory even alone.
    After Ctrl-C, the same call goes on where it stopped.

    Args:
        deals: deal numbers or Boards, at most 20 million, or a file of boards. Boards keep their
            own rules, and add the column board.
        max_states, memory: the limits of each search, as in `solve`.
        workers: how many batches of deals are worked on at once: by default one for each core, or
            64 with `executor`. Fewer processes start if the memory would not hold them.
        executor: any `concurrent.futures.Executor`, or a Dask `Client`.
        checkpoint: a file that keeps finished rows, so that another process can go on.
        progress: whether to show a progress bar. By default it does in a notebook or a terminal.
        features: your own functions of a Board, as a list or as a dict by name. Each makes a
            column. They run in this process, before the solving.

    >>> survey(range(11981, 11984)).verdict.tolist()
    ['solved', 'unsolvable', 'solved']
    """
    settings = SurveySettings(
        checked_rules(rules),
        one_of(goal, "goal", MODES),
        flag(grade, "grade"),
        whole_number(max_states, "max_states", 1),
        None if memory is None else whole_number(memory, "memory, in bytes,", MIN_MEMORY),
        chance=flag(chance, "chance"),
    )
    if workers is not None:
        workers = whole_number(workers, "workers", 1, 10_000)
    executor = checked_executor(executor)
    path = None if checkpoint is None else checked_path(checkpoint)
    wanted = checked_deals(deals, rules)
    own = measure(features, wanted, {*OWN_COLUMNS, *LABELS})
    frame = run(settings, wanted, workers, executor, path, shows_progress(progress))
    for name, values in own.items():
        frame[name] = values
    return frame


def run(
    settings: SurveySettings,
    deals: Deals,
    workers: int | None,
    executor: Executor | None,
    checkpoint: Path | None,
    progress: bool,
) -> pd.DataFrame:
    """Run a survey whose options are checked already."""
    wanted = deals.keys
    in_order = bool(np.all(wanted[1:] > wanted[:-1]))
    numbers = wanted if in_order else np.unique(wanted)
    table = np.zeros((len(settings.columns), len(numbers)), np.int64)  # Deal 0 marks a row to do.

    def insert(rows: Any) -> None:
        rows = np.array(rows, np.int64).reshape(-1, len(settings.columns))
        rows = rows[rows[:, 0] <= (numbers[-1] if len(numbers) else -1)]
        at = np.searchsorted(numbers, rows[:, 0])
        asked = numbers[at] == rows[:, 0]
        table[:, at[asked]] = rows[asked].T

    file = checkpoint and Checkpoint(
        checkpoint, settings.as_dict(), settings.columns, settings.player
    )
    saved = file.read() if file else iter(())
    while rows := list(islice(saved, 10_000)):
        insert(rows)
    if file is None and settings in _interrupted:
        insert(_interrupted.pop(settings).T)
    to_do = _items_to_do(numbers, table, deals.boards, settings.chance)
    done = len(numbers) - len(to_do)
    with progress_bar(
        total=len(numbers), initial=done, unit=" deals", delay=1, disable=not progress
    ) as bar:

        def record(rows: list[Row]) -> None:
            if file:
                file.append(rows)
            insert(rows)
            bar.update(len(rows))

        try:
            cut_short = run_in_memory(settings, to_do, record, workers, executor)
        except BaseException:
            _interrupted.clear()
            if file is None:
                _interrupted[settings] = table
            raise
    if cut_short:
        insert(cut_short)
        warnings.warn(
            f"There was too little free memory for {counted(len(cut_short), 'deal')}. Such a row "
            'has "unknown", or the best that was found, and a checkpoint does not keep it.',
            RuntimeWarning,
            stacklevel=3,
        )
    if not in_order:
        table = table[:, np.searchsorted(numbers, wanted)]
    boards = list(deals.each_board()) if deals.boards else []
    return _frame(dict(zip(settings.columns, table, strict=True)), settings.rules, boards)


def _items_to_do(numbers: Any, table: Any, boards: dict[int, Board], chance: bool) -> Any:
    """Return an item for each row of the table that is empty, or lacks its simulated wins."""
    unplayed = (table[-1] == MISSING) & chance
    keys = numbers[(table[0] == 0) | unplayed]
    saved = {row[0]: tuple(row) for row in table[:-1, unplayed].T.tolist()}
    if not boards and not saved:
        return keys
    items = (Detailed(key, boards.get(key), saved.get(key)) for key in keys.tolist())
    return np.fromiter(items, object, len(keys))


@cache
def catalog_frame() -> pd.DataFrame:
    """Return the catalog with each deal's features, as a graded survey has them.

    It needs no solver.
    """
    numbers = range(1, catalog.SIZE + 1)
    bounds = [(low, MISSING if high is None else high) for low, high in catalog.entries()]
    low, high = np.array(bounds).T
    columns = {"deal": np.array(numbers), "cells_low": low, "cells_high": high}
    return _frame(columns | features_of_deals(numbers), FREECELL, [])


def _frame(columns: dict[str, Any], rules: Rules, boards: list[Board]) -> pd.DataFrame:
    def labels(codes: Any, names: Iterable[str]) -> Any:
        return pd.Categorical.from_codes(codes, pd.Index(map(str, names)))

    numbers = columns.pop("deal")
    front = {"deal": numbers, "rules": labels(np.zeros(len(numbers), np.int8), [rules.name])}
    cells = np.full(len(numbers), rules.cells, np.int8)
    if boards:
        front = {
            "deal": pd.array([board.number for board in boards], "Int64"),
            "board": np.fromiter(boards, object, len(boards)),
            "rules": pd.Categorical([board.rules.name for board in boards]),
        }
        cells[:] = [board.rules.cells for board in boards]
    if "verdict" in columns:
        front["verdict"] = labels(columns.pop("verdict"), VERDICTS)
    if "cells_low" in columns:
        low, high = columns["cells_low"], columns["cells_high"]
        codes = np.zeros(len(numbers), np.int8)
        for fewest, most, count in set(zip(low, high, cells, strict=True)):
            level = Bounds(fewest, None if most == MISSING else most).level(int(count))
            codes[(low == fewest) & (high == most) & (cells == count)] = list(Level).index(level)
        front["level"] = labels(codes, Level)
        front["cells"] = pd.arrays.IntegerArray(low.copy(), low != high)
    if "simulated_wins" in columns:
        columns["chance"] = columns.pop("simulated_wins") / RUNS
    for name in columns.keys() & _OPTIONAL:
        columns[name] = pd.arrays.IntegerArray(columns[name], columns[name] == MISSING)
    return pd.DataFrame(front | columns, copy=False)
