"""Every call of the kernel goes through `call`, to Numba's build or to the WebAssembly one.

A kernel function is named by its module and its own name, as in "dive.dive". It takes integers,
bytes and NumPy arrays of the records in `kernel/memory.py`, and returns an integer or nothing.
"""

import threading
from collections.abc import Callable
from time import perf_counter
from typing import Any, Literal

from ..jobs.platform import IN_BROWSER

KernelName = Literal[
    "astar.astar",
    "beam.expand",
    "beam.select",
    "bound.tabulate",
    "dive.dive",
    "exhaust.exhaust",
    "lookahead.play",
    "nodes.gather",
    "nodes.reindex",
    "nodes.replay",
    "tracing.beam_positions",
    "tracing.describe_nodes",
    "tracing.estimates",
    "tracing.scores",
]


class _Loading(threading.local):
    seconds = 0.0


_loading = _Loading()
_functions: dict[KernelName, Callable[..., int]] = {}


def call(name: KernelName, *arguments: Any) -> int:
    """Call a kernel function. Its first call loads it, which may mean compiling it."""
    if name not in _functions:
        started = perf_counter()
        _functions[name] = _load(name, arguments)
        _loading.seconds += perf_counter() - started
    return _functions[name](*arguments)


def clock() -> float:
    """Return the seconds on a clock that stands still while this thread loads a kernel function."""
    return perf_counter() - _loading.seconds


def _load(name: KernelName, arguments: tuple[Any, ...]) -> Callable[..., int]:
    if IN_BROWSER:
        from .wasm_engine import load
    else:
        from .numba_engine import load

    return load(name, arguments)
