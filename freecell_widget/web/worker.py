"""The page's worker calls these functions. They run only under Pyodide."""

import asyncio
import io
import json
import sys
import sysconfig
import zipfile
from collections.abc import Callable
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

from ..jobs import turns
from ..solver.solve import solve
from ..storage.store import FILE_NAME
from .dispatcher import Dispatcher


class Worker:
    """A worker answers moves at once, and holds the jobs back until the solver has loaded."""

    def __init__(self, sections: str, post: Callable[[str, bytes | None], object]) -> None:
        soon = asyncio.get_event_loop().call_soon
        self.dispatcher = Dispatcher(json.loads(sections), Path.home() / FILE_NAME, post, soon)
        self._release_jobs = turns.hold_jobs()

    def merge(self, base: Any, theirs: Any) -> None:
        self.dispatcher.store.merge(base.to_bytes(), theirs.to_bytes())
        self.dispatcher.flush()

    async def load_solver(self, numpy: Any) -> None:
        """Install NumPy from its wheel, and run one search. Both give way to the player's moves."""
        pause = _GiveWayOnImport()
        sys.meta_path.insert(0, pause)
        try:
            with turns.taking_turns(), zipfile.ZipFile(io.BytesIO(numpy.to_bytes())) as wheel:
                for name in wheel.namelist():
                    if name.endswith((".py", ".so")) and "/tests/" not in name:
                        wheel.extract(name, sysconfig.get_path("purelib"))
                        turns.give_way()
                invalidate_caches()
                solve(1, goal="natural")
        finally:
            sys.meta_path.remove(pause)
            self._release_jobs()
            self.dispatcher.on_solver_loaded()


class _GiveWayOnImport:
    """Importing NumPy takes seconds, but is made of many short imports. This finds no module."""

    def find_spec(self, *_: object) -> None:
        turns.give_way()
