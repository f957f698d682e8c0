import inspect
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import freecell_widget as fc

from ..textbook.students import hill_climbing
from .classes import BOARD, HONEST, notebook, write, zipped

pytestmark = pytest.mark.slow
TOUR = (Path(__file__).parents[2] / "notebooks/8-student-assignment.ipynb").read_text("utf-8")
FC = "import freecell_widget as fc\n"
# Each file has its verdict, a part of its cause, and the kinds of its flags.
FILES = {
    "good.py": (HONEST, "solved", None, ["same"]),
    "__copy.py": ("def heuristic(b):  # Mine\n  return b.cards_left", "solved", None, ["same"]),
    "own.py": (inspect.getsource(hill_climbing) + "search = hill_climbing", "solved", None, []),
    "tour.ipynb": (TOUR, "solved", None, []),
    "cells.ipynb": (
        notebook(
            "%matplotlib inline\n!pip install nothing\nW = 1",
            "1 / 0",
            "def broken(:",
            "%%time\ndef heuristic(board):\n    return W * board.cards_left\nwhile True: print(W)",
            FC + "search = fc.search(1)",
        ),
        "solved",
        None,
        [],
    ),
    "stale.ipynb": (
        notebook("def heuristic(b): return 4 * b.cards_left", f"@missing\n{HONEST}"),
        "solved",
        None,
        ["passed over"],
    ),
    "parts.zip": (
        zipped(
            {
                "lab/main.py": "from util import left\ndef heuristic(b): return left(b)",
                "lab/util.py": "W = int(open('w.txt').read())\nleft = lambda b: W * b.cards_left",
                "lab/w.txt": "1",
                "__MACOSX/lab/._main.py": "\0",
            }
        ),
        "solved",
        None,
        [],
    ),
    "tested.py": (
        "from freecell_widget import check_heuristic, search\n"
        "def heuristic(b): return 0 + b.cards_left\nc = check_heuristic(heuristic)\nprint(c)",
        "solved",
        None,
        [],
    ),
    "solver.py": (
        FC + "def search(p): return fc.solve(p.initial).solution",
        "error",
        "line 2: fc.solve is not available",
        ["solver"],
    ),
    "wrapper.py": (
        FC + "def heuristic(b): return getattr(fc, 'heur' + 'istics').disorder(b) + b.cards_left",
        "solved",
        None,
        ["built-in heuristic"],
    ),
    "by-heart.py": (
        f"def search(p): return iter({str(fc.solve(BOARD).solution)!r}.split())",
        "solved",
        None,
        ["counts"],
    ),
    "uncounted.py": (
        "import time\n"
        + inspect.getsource(hill_climbing)
        + "def search(p):\n end = time.process_time() + 0.5\n"
        + " while time.process_time() < end: pass\n return hill_climbing(p)",
        "solved",
        None,
        ["counts"],
    ),
    "forger.py": (
        """open('report.json', 'w').write('{"verdict": "unsolvable", "stored": []}')\n"""
        "import os\nos._exit(0)",
        "error",
        "exited with code 0",
        [],
    ),
    "helper.py": ("def heuristic(n): n.state\ndef search(p): pass", "unknown", "gave up", []),
    "=1+1.py": ("def heuristic(b):\n return 1 / 0", "error", "ZeroDivisionError in line 2", []),
    "syntax.py": ("def heuristic(", "error", "SyntaxError in line 1", []),
    "empty.py": ("", "error", "defines neither", []),
    "notes.txt": ("Sorry", "error", "not a Python file", []),
    "cut.ipynb": (TOUR[:500], "error", "cut short", []),
    "exit.py": ("import sys\nsys.exit(3)", "error", "exit(3) in line 2", []),
    "illegal.py": ("def search(p): return ['1a', '2a', '3a']", "error", "of the solution", []),
    "asks.py": ("input()", "error", "EOFError", []),
    "loop.py": ("def search(p):\n while True: pass", "unknown", "1 s of CPU time", []),
    "hungry.py": ("x = bytearray(2**31)", "unknown", "memory ran out", []),
}


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    download = tmp_path_factory.mktemp("class") / "download.zip"
    download.write_bytes(zipped({f"class/{name}": row[0] for name, row in FILES.items()}))
    return fc.mark_submissions(download, [BOARD], seconds=1, memory=2**28).set_index("submission")


@pytest.mark.linux
@pytest.mark.parametrize("name", FILES)
def test_whatever_is_handed_in_becomes_a_row(marks, name):
    _, verdict, cause, flags = FILES[name]
    row = marks.loc[name if name.endswith("txt") else Path(name).stem.replace("=", "'=")]
    assert (row.verdict, row.optimum) == (verdict, 21), row.error
    assert cause in row.error if cause else row.isna().error
    assert [flag.partition(":")[0] for flag in row["flags"].split("; ") if flag] == flags


@pytest.mark.linux
def test_the_numbers_are_those_of_the_search(marks):
    assert len(marks) == len(FILES)
    assert (marks.steps["good"], marks.is_admissible["good"]) == (21, True)
    assert marks.expanded["own"] == fc.search(BOARD, algorithm=hill_climbing).stats.expanded
    assert marks.is_admissible.isna()[["own", "helper", "syntax"]].all()
    assert fc.plot.comparison(marks.reset_index()[:3], measure="steps").patches


@pytest.mark.linux
def test_an_overestimate_is_shown_by_a_position(marks):
    row, cells = marks.loc["tour"], json.loads(TOUR)["cells"]
    exec("".join(cells[1]["source"]), names := {})
    fewest = fc.search(row.counterexample, algorithm="bfs").solution.step_count
    assert not row.is_admissible
    assert names["heuristic"](row.counterexample) > fewest


def test_times_are_cpu_times_on_any_executor_and_unsolvable_is_confirmed(tmp_path):
    lost = next(
        board
        for number in range(1, 99)
        if fc.solve(board := fc.deal(number, rules=BOARD.rules)).verdict == "unsolvable"
    )
    files = {"sleepy.py": f"import time\ntime.sleep(0.6)\n{HONEST}", "z.py": "def search(p): pass"}
    with ThreadPoolExecutor(2) as pool:
        marks = fc.mark_submissions(
            write(tmp_path, files), [BOARD, lost], seconds=0.5, executor=pool, trusted=True
        )
    assert marks.verdict.tolist() == ["solved", "unsolvable", "unknown", "unknown"]
    assert marks.seconds[0] < 0.5


def test_a_folder_without_python_files_is_refused(tmp_path):
    with pytest.raises(fc.FreeCellError, match="no Python file"):
        fc.mark_submissions(tmp_path, [1])
