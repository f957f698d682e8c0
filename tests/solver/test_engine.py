"""The drivers reach the kernel only through the engine, which loads a build of it."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import freecell_widget as fc
from freecell_widget.solver import builds, engine
from freecell_widget.solver.kernel.memory import BOUND
from freecell_widget.solver.kernel.signatures import SIGNATURES

PACKAGE = Path(fc.__file__).parent
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None\n"
STORED = "import freecell_widget as fc; print(fc.solve(1, goal='fast').stats.stored)"


def run(code, folder):
    env = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME", "TMPDIR"], str(folder))
    command = [sys.executable, "-B", "-c", code]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)


def test_every_search_runs_without_numba_and_writes_no_file(tmp_path):
    every_kernel = Path(__file__).with_name("every_kernel.py").read_text("utf-8")
    done = run(f"{WITHOUT_NUMBA}{every_kernel}\nprint(*call_every_kernel())", tmp_path)
    assert (done.stderr, done.stdout.split()) == ("", sorted(SIGNATURES))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_an_edit_of_the_kernel_runs_without_a_build(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=lambda *_: ["__pycache__"])
    stored = fc.solve(1, goal="fast").stats.stored
    assert run(STORED, tmp_path).stdout == f"{stored}\n"
    source = copy / "solver/kernel/dive.py"
    text = source.read_text("utf-8")
    source.write_text(text.replace("GRAIN = 4", "GRAIN = 11"), "utf-8")
    assert int(run(STORED, tmp_path).stdout) != stored
    assert "edited. Run pip install numba" in run(WITHOUT_NUMBA + STORED, tmp_path).stderr


def test_the_digest_covers_all_that_the_kernel_imports():
    assert builds.is_current()
    for path in PACKAGE.glob("solver/kernel/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert getattr(node, "level", 0) <= 1, path
                assert "freecell_widget" not in ast.unparse(node), path


@pytest.mark.parametrize(
    "sizes", [np.ones(2, np.int32), np.ones((2, 2), np.int64), np.ones(4, np.int64)[::2], b"12"]
)
def test_an_array_of_another_layout_does_not_reach_the_kernel(sizes):
    others = np.zeros(2, np.int64), np.zeros(1, np.uint8)
    with pytest.raises(TypeError, match="flat array of int64"):
        engine.call("bound.tabulate", np.zeros(1, BOUND), sizes, *others)
