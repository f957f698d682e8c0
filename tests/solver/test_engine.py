"""The drivers reach the kernel only through the engine, so another build can stand behind it."""

import subprocess
import sys
from typing import get_args

import numpy as np

import freecell_widget as fc
from freecell_widget.solver import engine


def test_the_drivers_load_without_numba():
    code = "import sys; sys.modules['numba'] = None\n"
    code += "from freecell_widget.solver import fast, natural, obstacle, optimal, recording, short"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_kernel_call_passes_the_seam_with_plain_memory(monkeypatch):
    called, load = set(), engine._load

    def load_spy(name, arguments):
        function = load(name, arguments)

        def spy(*arguments):
            called.add(name)
            for value in arguments:
                assert isinstance(value, int | bytes | np.ndarray), name
                assert not isinstance(value, np.ndarray) or value.flags.c_contiguous, name
            return function(*arguments)

        return spy

    monkeypatch.setattr(engine, "_functions", {})
    monkeypatch.setattr(engine, "_load", load_spy)
    assert fc.solve(11982, trace=True).obstacle
    fc.solve(1, goal="natural")
    fc.solve(1, trace=True)
    fc.solve(fc.deal(551, rules=fc.Rules(cells=1)), goal="fast")
    fc.solve(3, goal="optimal", trace=True)
    fc.solve(1941, goal="fast")
    assert called == set(get_args(engine.KernelName))
