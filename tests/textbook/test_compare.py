import gc
import itertools
import os
import subprocess
import sys

import numpy as np
import pytest
from IPython.core.compilerop import CachingCompiler

import freecell_widget as fc

BOARD = next(iter(fc.SMALL_DEALS))
MOVES = fc.search(BOARD).solution.moves


def test_a_crash_is_a_row_and_unknown_says_why():
    def crashes(board):
        return board.cards_left / 0

    thresholds = gc.get_threshold()
    searches = {
        "crashes": {"heuristic": crashes},
        "exits": lambda problem: sys.exit(3),
        "illegal": lambda problem: ["1h"] * 9,
        "gives up": lambda problem: None,
        "spent": "bfs",
        "fine": "astar",
    }
    frame = fc.compare(BOARD, searches, max_states=300)
    assert frame.verdict.tolist() == [*["error"] * 3, "unknown", "unknown", "solved"]
    line = crashes.__code__.co_firstlineno + 1
    assert (
        frame.error[0] == f"ZeroDivisionError in line {line} of test_compare.py: division by zero"
    )
    for cause, part in zip(frame.error[1:5], ["exit(3)", "Action", "gave up", "300"], strict=True):
        assert part in cause
    assert frame.error.isna()[5]
    assert gc.get_threshold() == thresholds
    assert fc.plot.comparison(frame).patches
    assert "time ran out" in fc.compare(1, ["bfs"], seconds=1e-6).error[0]


@pytest.mark.parametrize(
    ("search", "options"),
    [("a-star", {}), ({"weight": 0}, {}), ({"heuristic": 3}, {}), ("bfs", {"max_states": 0})],
)
def test_a_bad_option_is_still_refused(search, options):
    with pytest.raises(fc.FreeCellError):
        fc.compare(BOARD, [search], **options)


@pytest.mark.parametrize(
    "form",
    [
        iter,
        lambda moves: (move for move in moves),
        lambda moves: map(str, moves),
        lambda moves: dict(enumerate(moves)).values(),
        lambda moves: np.array(list(map(str, moves))),
        lambda moves: " ".join(map(str, moves)),
    ],
)
def test_a_plan_may_be_any_iterable(form):
    assert fc.search(BOARD, algorithm=lambda problem: form(MOVES)).solution.moves == MOVES


def test_a_generator_is_held_to_the_limits():
    def wanders(problem):
        while True:
            problem.result(problem.initial, problem.actions(problem.initial)[0])
        yield

    assert fc.search(BOARD, algorithm=wanders, max_states=50).limit == "max_states"
    with pytest.raises(fc.FreeCellError, match="goes on for more than"):
        fc.search(BOARD, algorithm=lambda problem: itertools.repeat("1a"))


@pytest.mark.slow
def test_an_error_names_the_line_of_the_cell(tmp_path):
    script = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell("import statistics, freecell_widget as fc", store_history=True)
shell.run_cell("def h(board):\\n    x = []\\n    return statistics.mean(x)", store_history=True)
shell.run_cell("print(fc.compare(1, [{'heuristic': h}]).error[0])", store_history=True)
"""
    env = os.environ | {"IPYTHONDIR": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", script], text=True, env=env)
    cell = "cell In[2]: " if hasattr(CachingCompiler, "format_code_name") else "<ipython-input-2-"
    assert output.startswith(f"StatisticsError in line 3 of {cell}")
