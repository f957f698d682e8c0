"""This measures the first hint after installing, and play while the kernel is being compiled.

It starts a real JupyterLab with an empty cache, shows a table, plays, and then asks for a hint.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser.lab import TableView, scratch_notebook

WAIT_SECONDS = 20


def play_until(table: TableView, deadline: float) -> str:
    """Take the J♦ from cell to cell, and say how long Python took to confirm the moves."""
    times = []
    while time.monotonic() < deadline:
        started = time.monotonic()
        table.keys(*("wq" if len(times) % 2 else "qw"))
        table.settle()
        times.append((time.monotonic() - started) * 1e3)
        time.sleep(0.3)
    table.keys(*("wq" if len(times) % 2 else ""))
    return f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as cache,
        scratch_notebook(env={"NUMBA_CACHE_DIR": cache}) as notebook,
    ):
        table, shown = notebook.table("617", store="store=True"), time.monotonic()
        table.keys(*"1q")
        print("Moves while it compiles:", play_until(table, shown + WAIT_SECONDS))
        asked = time.monotonic()
        table.keys("h")
        table.root.locator(".fc-arrow path[d]").wait_for()
        print(f"A hint {WAIT_SECONDS} s after the table showed: {time.monotonic() - asked:.2f} s")
        time.sleep(WAIT_SECONDS)
        print("Moves afterwards:", play_until(table, time.monotonic() + 10))
