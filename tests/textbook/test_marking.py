import inspect
from concurrent.futures import ThreadPoolExecutor

import pytest

import freecell_widget as fc

from .students import hill_climbing

BOARD = list(fc.SMALL_DEALS)[1]
# Each file has its verdict, and a part of its cause.
FILES = {
    "good.py": ("def heuristic(board): return board.cards_left", "solved", None),
    "own.py": (inspect.getsource(hill_climbing) + "search = hill_climbing", "solved", None),
    "helper.py": ("def heuristic(n): n.state\ndef search(p): pass", "unknown", "gave up"),
    "=1+1.py": ("def heuristic(b):\n return 1 / 0", "error", "ZeroDivisionError in line 2"),
    "syntax.py": ("def heuristic(", "error", "SyntaxError"),
    "empty.py": ("", "error", "defines neither"),
    "notes.txt": ("Sorry", "error", "not a Python file"),
    "exit.py": ("import sys\nsys.exit(3)", "error", "exit(3) in line 2"),
    "hard-exit.py": ("import os\nos._exit(4)", "error", "exited with code 4"),
    "illegal.py": ("def search(p): return ['1a', '2a', '3a']", "error", "of the solution"),
    "asks.py": ("input()", "error", "EOFError"),
    "gives-up.py": ("def search(p): return None", "unknown", "gave up"),
    "loop.py": ("def heuristic(b):\n while True: pass", "unknown", "1 s of CPU time"),
    "hungry.py": ("x = bytearray(2**31)", "unknown", "memory ran out"),
}


@pytest.mark.slow
@pytest.mark.linux  # Only Linux limits both time and memory.
def test_whatever_a_submission_does_becomes_a_row(tmp_path):
    for name, (source, _, _) in FILES.items():
        (tmp_path / name).write_text(source)
    marks = fc.mark_submissions(tmp_path, [BOARD], seconds=1, memory=2**28).set_index("submission")
    assert len(marks) == len(FILES)
    for name, (_, verdict, cause) in FILES.items():
        row = marks.loc[name.removesuffix(".py").replace("=", "'=")]
        assert row.verdict == verdict, (name, row.error)
        assert cause in row.error if cause else row.isna().error
    assert marks.steps["good"] == fc.SMALL_DEALS[BOARD]
    assert marks.expanded["own"] == fc.search(BOARD, algorithm=hill_climbing).stats.expanded


def test_times_are_cpu_times_on_any_executor(tmp_path):
    source = "import time\ntime.sleep(1.2)\ndef heuristic(board): return board.cards_left"
    (tmp_path / "sleepy.py").write_text(source)
    with ThreadPoolExecutor(1) as pool:
        marks = fc.mark_submissions(tmp_path, BOARD, seconds=1, executor=pool)
    assert (marks.verdict[0], marks.seconds[0] < 1) == ("solved", True)
    assert fc.plot.comparison(marks, measure="steps").patches[0].get_height() == marks.steps[0]


def test_a_folder_without_python_files_is_refused(tmp_path):
    with pytest.raises(fc.FreeCellError, match="no Python file"):
        fc.mark_submissions(tmp_path, [1])
