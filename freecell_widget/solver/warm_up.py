"""Warming up compiles the kernel before anybody waits for it.

Compiling holds the GIL for seconds, which would slow play. So another process compiles and fills
the disk cache, and this process only loads the result.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

from ..jobs.processes import python_command
from .solve import Mode, solve

# These searches call every kernel function that a table needs, with those of a hint first.
SEARCHES: tuple[tuple[int, Mode], ...] = (
    (1, "natural"),
    (1, "short"),
    (11982, "fast"),
    (1941, "fast"),
)
NICENESS = 10


@cache
def start_warm_up(*, load: bool = True) -> None:
    """Start compiling, once in a process. With `load`, each part is loaded when it is ready."""
    with suppress(RuntimeError):  # Where no thread can start, the first search compiles.
        threading.Thread(target=_follow, args=[load], name="freecell-warm-up", daemon=True).start()


def _follow(load: bool) -> None:
    command, env = python_command(_compile_all)
    with (
        suppress(OSError),
        subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=env,
            start_new_session=True,  # Interrupting the notebook's kernel must not end it.
        ) as child,
    ):
        for _, (number, mode) in zip(child.stdout or (), SEARCHES, strict=False):
            if load:
                _search(number, mode)


def _search(number: int, mode: Mode) -> object:
    return solve(number, goal=mode, progress=False).obstacle


def _compile_all() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    for number, mode in SEARCHES:
        _search(number, mode)
        print(flush=True)
