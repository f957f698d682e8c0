import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pytest

import freecell_widget as fc
from freecell_widget.jobs.scheduler import run_batches


def work(parent, deaths, folder, batch, cancel):
    """Return the first item. In a worker process, die instead for the first few times."""
    if os.getpid() != parent and len(list(folder.iterdir())) < deaths:
        (folder / str(os.getpid())).touch()
        os._exit(9)
    if os.getpid() == parent and len(list(folder.iterdir())) < deaths:
        time.sleep(0.2)  # This leaves work for the processes.
    return batch[:1]


def test_the_items_of_a_killed_worker_are_done_again(tmp_path):
    rows = []
    run_batches(partial(work, os.getpid(), 2, tmp_path), np.arange(300), rows.extend, 2, None)
    assert (sorted(rows), len(list(tmp_path.iterdir()))) == (list(range(300)), 2)


def test_a_broken_executor_is_reported(tmp_path):
    deadly = partial(work, os.getpid(), 99, tmp_path)
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as pool, pytest.raises(ChildProcessError, match="killed"):
        run_batches(deadly, np.arange(9), print, 1, pool)


def survey_size():
    return len(fc.survey(range(1, 3_001), workers=2))


@pytest.mark.slow
def test_a_survey_runs_inside_a_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(survey_size) == 3_000
