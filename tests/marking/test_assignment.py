import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.cli import main
from freecell_widget.marking.autograder import REQUIREMENTS

from ..course.test_problem_sets import ANSWERS, SET
from .classes import BOARD, HONEST, OLD_KERNEL, notebook, write

LAB = Path(__file__).with_name("assignment-1.toml")
HASTY = "def heuristic(board):\n    return 3 * board.cards_left\n"


@pytest.mark.slow
@pytest.mark.linux
def test_points_and_feedback_rest_on_the_optimum_and_on_admissibility(tmp_path):
    steps = fc.search(BOARD, heuristic=lambda board: 3 * board.cards_left).solution.step_count
    assert steps > 22
    # This one is admissible wherever it can tell that it is being checked.
    sly = HASTY.replace("3 *", "(3 if type(board).__name__ == 'State' else 1) *")
    files = {"ada.py": HONEST, "bob.py": HASTY, "cy.py": sly, "di.py": "def search(p): pass"}
    files["ed.py"] = "def heuristic(board):\n    return 0 * board.columns[1][-1].rank"
    marks = fc.Assignment(LAB).mark(write(tmp_path / "in", files), output=tmp_path)
    assert marks.sheet.mark.fillna(-1).tolist() == [10, 5.5, 5.5, -1, 0]
    assert marks.sheet.note[3] == "It does not define heuristic(board)."
    assert marks.details.is_admissible.tolist()[:6:2] == [True, False, False]
    page = (tmp_path / "feedback/bob.html").read_text("utf-8")
    assert f"It won in {steps} steps" in page
    estimate, moves = re.search(r"says (\d+) in this position.*? steps: (.*?)\.", page).groups()
    board = fc.read_board(re.search(r'(?s)role="img" aria-label="(.*?)"', page)[1])
    assert board.play(moves).is_won
    assert int(estimate) == 3 * board.cards_left > len(moves.split())
    assert "bob.py. The points on each board are 2 for a win, 0.5 more for one of at" in page
    page = (tmp_path / "feedback/ed.html").read_text("utf-8")
    shown = re.findall(r'(?s)failed in this position. IndexError.*?aria-label="(.*?)"', page)
    in_a_run, in_the_check = map(fc.read_board, shown)
    assert in_a_run != in_the_check
    assert in_a_run.columns[1] == in_the_check.columns[1] == ()


@pytest.mark.slow
@pytest.mark.linux
def test_a_student_marks_their_own_cells_even_without_isolation(tmp_path):
    cells = [
        "import freecell_widget as fc",
        HASTY,
        HONEST,
        f"print(fc.Assignment({str(LAB)!r}).check())",
    ]
    script = f"""
{OLD_KERNEL}
from IPython.core.interactiveshell import InteractiveShell
for cell in {cells!r}:
    InteractiveShell.instance().run_cell(cell, store_history=True)
"""
    env = os.environ | {"IPYTHONDIR": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", script], text=True, env=env)
    assert output == "<Feedback: 6.5 of 6.5>\n"


def autograde(root, assignment, submission):
    """Lay out /autograder as Gradescope's specification says, with this Python for setup.sh's."""
    assert main(["mark", str(assignment), "--gradescope", str(root / "autograder.zip")]) == 0
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o100
    subprocess.run(["bash", "-n", root / "source/setup.sh"], check=True)
    (root / "venv").symlink_to(sys.prefix)
    (root / "run_autograder").write_bytes((root / "source/run_autograder").read_bytes())
    (root / "run_autograder").chmod(0o755)
    write(root / "submission", submission)
    subprocess.run(["./run_autograder"], cwd=root, check=True, env={"PATH": os.defpath})
    results = json.loads((root / "results/results.json").read_text("utf-8"))
    assert results.keys() == {"score", "output", "tests"}
    for test in results["tests"]:
        assert test.keys() <= {"name", "score", "max_score", "output", "visibility"}
        assert test["visibility"] in ("hidden", "after_due_date", "after_published", "visible")
    assert results["score"] == sum(test.get("score", 0) for test in results["tests"])
    return results


@pytest.mark.slow
@pytest.mark.linux
def test_the_autograder_marks_code_and_keeps_its_boards_secret(tmp_path):
    peek = f"print(open({str(tmp_path / 'source/assignment')!r}).read())"
    results = autograde(tmp_path, LAB, {"lab.ipynb": notebook(peek, HONEST)})
    assert (results["score"], "PermissionError" in results["output"]) == (10, True)
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    assert [test["name"] for test in visible] == [
        "Practice, 3.5 of 3.5: Board 1: 12 cards, deal 10",
        "Practice, 3 of 3: Admissibility",
    ]


@pytest.mark.slow
@pytest.mark.posix
def test_the_autograder_marks_a_problem_set(tmp_path):
    results = autograde(tmp_path, SET, {"answers.json": ANSWERS.read_bytes()})
    assert [test["score"] for test in results["tests"]] == [1, 0, 0]


def test_the_autograder_asks_for_the_versions_that_the_package_does():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert {*REQUIREMENTS} <= {line.split(";")[0] for line in project["project"]["dependencies"]}
