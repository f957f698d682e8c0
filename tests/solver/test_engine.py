"""The drivers reach the kernel only through the engine, so another build can stand behind it."""

import subprocess
import sys
from typing import get_args

import numpy as np

from freecell_widget.solver import engine

from .every_kernel import call_every_kernel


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
    call_every_kernel()
    assert called == set(get_args(engine.KernelName))
