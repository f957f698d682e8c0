"""The WebAssembly build finds the same lines as the desktop's."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

import freecell_widget as fc
from freecell_widget.solver.kernel.signatures import SIGNATURES

from . import same_in_both

ROOT = Path(__file__).parents[2]
RUN_IN_NODE = """
const [folder, ...mounts] = process.argv.slice(1);
const pyodide = await (await import(`${folder}/pyodide.mjs`)).loadPyodide();
await pyodide.loadPackage("numpy", { messageCallback() {} });
mounts.forEach((mount, at) => {
    pyodide.FS.mkdir(`/mount${at}`);
    pyodide.mountNodeFS(`/mount${at}`, mount);
});
console.log(pyodide.runPython(`
import json, sys
sys.dont_write_bytecode = True
sys.path += ["/mount0", "/mount1"]
from same_in_both import in_pyodide
json.dumps(in_pyodide())`));
"""


@pytest.mark.slow
@pytest.mark.external
def test_both_builds_agree_and_a_phones_memory_ends_in_unknown(tmp_path, monkeypatch):
    folders = ROOT / ".scratch/pyodide", Path(fc.__file__).parents[1], Path(__file__).parent
    command = ["node", "--input-type=module", "--eval", RUN_IN_NODE, *folders]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr[-3_000:]
    theirs = json.loads(run.stdout)
    monkeypatch.chdir(tmp_path)
    ours = list(same_in_both.searches())
    assert theirs["searches"] == ours
    assert len(ours) > 300
    assert {found[1] for found in ours} == {"solved", "unsolvable", "unknown"}
    assert theirs["kernels"] == sorted(SIGNATURES)
    verdict, limit, peak = theirs["huge"]
    assert (verdict, limit) == ("unknown", "memory")
    assert 100 << 20 < peak <= 128 << 20


@pytest.mark.parametrize("goal", same_in_both.GOALS)
@pytest.mark.parametrize(("number", "verdict"), [(11982, "unknown"), (1, "solved")])
def test_a_system_that_has_no_more_memory_is_a_limit(goal, number, verdict, monkeypatch):
    fc.solve(number, goal=goal, max_states=10_000)

    def no_memory(*arguments):
        raise MemoryError

    monkeypatch.setattr(np, "zeros", no_memory)
    result = fc.solve(number, goal=goal)
    assert result.verdict == verdict
    assert result.limit == (None if (goal, number) == ("fast", 1) else "memory")
    assert result.solution is None or result.solution.end.is_won
