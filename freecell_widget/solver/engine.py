"""Every call of the kernel goes through this module, on a desktop and in a browser.

A built function takes one pointer to 64-bit words: an integer is one word, and an array is its
address and its length. It returns an integer, or else 0.
"""

import struct
import threading
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

from ..jobs.platform import IN_BROWSER
from ..jobs.turns import give_way

Function = Callable[[bytes], int]


class _Loading(threading.local):
    seconds = 0.0


_loading = _Loading()
_functions: dict[str, tuple[Function, tuple[Any, ...]]] = {}


def call(name: str, *arguments: Any) -> int:
    """Call a function of `kernel/signatures.py`. It may be given bytes for an array of bytes."""
    give_way()
    return prepare(name, *arguments)()


def prepare(name: str, *arguments: Any) -> Callable[[], int]:
    """Return a call that can be made many times, without the cost of checking its arguments."""
    if name not in _functions:
        started = perf_counter()
        _functions[name] = _load(name)
        _loading.seconds += perf_counter() - started
    (function, signature), words = _functions[name], list[int]()
    for value, kind in zip(arguments, signature, strict=True):
        words += [value] if kind is int else _words_of(value, kind)
    prepared = partial(function, struct.pack(f"{len(words)}q", *words))
    vars(prepared)["arguments"] = arguments  # Their memory must live as long as the call.
    return prepared


def clock() -> float:
    """Return the seconds on a clock that stands still while this thread loads a kernel function."""
    return perf_counter() - _loading.seconds


def _words_of(array: Any, kind: Any) -> tuple[int, int]:
    if isinstance(array, bytes):
        import numpy as np

        array = np.frombuffer(array, np.uint8)
    # The kernel checks nothing, so it would write over other memory.
    if array.dtype != kind or array.ndim != 1 or not array.flags.c_contiguous:
        raise TypeError(f"The kernel takes a flat array of {kind}, not {array!r}.")
    return array.ctypes.data, len(array)


def _load(name: str) -> tuple[Function, tuple[Any, ...]]:
    from . import builds
    from .kernel.signatures import SIGNATURES

    if IN_BROWSER:
        return builds.wasm_function(name), SIGNATURES[name]
    from .native import native_function

    return native_function(name), SIGNATURES[name]
