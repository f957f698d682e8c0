"""The page's worker calls these functions. They run only under Pyodide.

A page keeps an image of Python's memory from just after this module is imported. So nothing that
it imports may read the store, the time or a random number while it loads.
"""

import asyncio
import gc
import io
import json
import os
import random
import re
import sys
import zipfile
from collections.abc import Callable
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

from ..grading import catalog
from ..jobs import turns
from ..solver.solve import solve
from ..storage.store import FILE_NAME
from .dispatcher import Dispatcher

LIBRARY = Path(__file__).parents[2]
FILE_TIME = 1e9  # The page gives every file this time, with which the bytecode must agree.
# These have the modules that the first search imports.
SOLVER_FOLDERS = ("numpy", "numpy/_core", "numpy/lib", "numpy/linalg", "freecell_widget/solver")
UNUSED = re.compile(r"/(tests|testing|f2py|random|polynomial)/")  # Each visit would load these.

catalog.entries()  # Every table needs this, and the image then has it.


class Worker:
    """A worker answers moves at once, and holds the jobs back until the solver has loaded."""

    def __init__(self, sections: str, post: Callable[[str, bytes | None], object]) -> None:
        random.seed()
        gc.freeze()
        gc.enable()
        sys.dont_write_bytecode = False  # The page keeps it for later imports.
        soon = asyncio.get_event_loop().call_soon
        self.dispatcher = Dispatcher(json.loads(sections), Path.home() / FILE_NAME, post, soon)
        self._release_jobs = turns.hold_jobs()

    def merge(self, base: Any, theirs: Any) -> None:
        self.dispatcher.merge(base.to_bytes(), theirs.to_bytes())

    async def load_solver(self, wheel: Any = None) -> None:
        """Import NumPy, and run one search. Without its wheel, its files must be there already."""
        pause = _GiveWayOnImport()
        sys.meta_path.insert(0, pause)
        try:
            if wheel is not None:
                await _install(wheel.to_bytes())
            invalidate_caches()
            with turns.taking_turns():
                solve(1, goal="fast" if wheel is None else "natural")
        finally:
            sys.meta_path.remove(pause)
            self._release_jobs()
            self.dispatcher.on_solver_loaded()


async def _install(wheel: bytes) -> None:
    """Unpack and compile NumPy. Unlike an import, this can give way to moves in any browser."""
    import py_compile

    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        names = [n for n in archive.namelist() if n.endswith((".py", ".so"))]
        async for name in turns.in_turns(n for n in names if not UNUSED.search(n)):
            os.utime(archive.extract(name, LIBRARY), (FILE_TIME, FILE_TIME))
    sources = [path for folder in SOLVER_FOLDERS for path in (LIBRARY / folder).glob("*.py")]
    async for path in turns.in_turns(sources):
        py_compile.compile(str(path), doraise=True)


class _GiveWayOnImport:
    """Importing NumPy is made of many short imports. This finds no module."""

    def find_spec(self, *_: object) -> None:
        turns.give_way()
