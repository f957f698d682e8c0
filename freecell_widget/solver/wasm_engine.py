"""This engine calls the kernel as `scripts/make_wasm.py` built it. Pyodide has no Numba."""

import ctypes
import json
import struct
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..jobs.turns import give_way

MODULE = Path(__file__).with_name("kernel.wasm")


def signature(arguments: tuple[Any, ...]) -> str:
    """Return the layout of some arguments: "int", or an array's item size and dimensions."""
    return " ".join(
        "int" if isinstance(value, int) else f"{(a := _as_array(value)).itemsize}x{a.ndim}"
        for value in arguments
    )


def load(name: str, arguments: tuple[Any, ...]) -> Callable[..., int]:
    """Return a kernel function. It has one build, so the arguments must have its layout."""
    library, signatures = _library()
    function = library[name.replace(".", "_")]

    def call(*arguments: Any) -> int:
        if signature(arguments) != signatures[name]:
            raise TypeError(f"{name} was built for {signatures[name]}, not {signature(arguments)}.")
        give_way()
        words = [word for value in arguments for word in _words(value)]
        result: int = function(struct.pack(f"{len(words)}q", *words))
        return result

    return call


@cache
def _library() -> tuple[ctypes.CDLL, dict[str, str]]:
    manifest = json.loads(MODULE.with_suffix(".json").read_text("utf-8"))
    return ctypes.CDLL(str(MODULE)), manifest["signatures"]


def _as_array(value: Any) -> Any:
    return np.frombuffer(value, np.uint8) if isinstance(value, bytes) else value


def _words(value: Any) -> tuple[int, ...]:
    """Return a value as Numba passes it. An array starts with two pointers that are not used."""
    if isinstance(value, int):
        return (value,)
    array = _as_array(value)
    return 0, 0, array.size, array.itemsize, array.ctypes.data, *array.shape, *array.strides
