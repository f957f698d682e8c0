"""This module compiles kernel functions, and adds machine instructions that Numba lacks."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core.caching import FunctionCache
from numba.extending import intrinsic

from .memory import Array

F = TypeVar("F", bound=Callable[..., Any])

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:12]
# Without the runtime there is no reference counting, which costs more than a move does.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inline(function: F) -> F:
    """Compile a helper that only other kernel functions call."""
    return cast(F, njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def merged(function: F) -> F:
    """Mark a large helper that is called from one place, and is compiled only as part of that.

    LLVM optimises an `inline` helper again in each of its callers, which is slow if they nest.
    """
    return cast(F, njit(inline="always", no_cpython_wrapper=True, **_OPTIONS)(function))


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """This cache only saves time: if its files cannot be read or written, Numba compiles."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise nearly anything.
            with suppress(OSError):
                self.flush()  # With an empty index, what is compiled now can be saved.
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def entry(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    # Numba's cache misses an edit in another file, so the cached name depends on all of them.
    # The kernel imports nothing of ours from outside its folder, which a test checks.
    function.__qualname__ += f"_{_DIGEST}"
    dispatcher = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder is writable.
        dispatcher._cache = _ForgivingCache(function)
    return cast(F, dispatcher)


def _instruction(emit: Callable[..., Any]) -> Callable[[int], int]:
    def typer(context: Any, value: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typer))


def _mix(builder: Any, value: Any) -> Any:
    product = builder.mul(value, value.type(0x2545F4914F6CDD1D))
    return builder.xor(product, builder.lshr(product, value.type(29)))


def _highest(builder: Any, value: Any) -> Any:
    return builder.sub(value.type(63), builder.ctlz(value, ir.IntType(1)(0)))


widen = cast(Callable[[Any], int], types.int64)
count = _instruction(lambda builder, value: builder.ctpop(value))
lowest = _instruction(lambda builder, value: builder.cttz(value, ir.IntType(1)(0)))
highest = _instruction(_highest)
mix = _instruction(_mix)  # This multiplication wraps around, which Numba's signed one does not.


def _prefetch(context: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(array)(context, builder, args[0]).data
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        address = builder.bitcast(builder.gep(data, [args[1]]), pointer)
        builder.call(function, [address, word(0), word(3), word(1)])

    return types.void(array, types.int64), emit


prefetch = cast(Callable[[Array, int], None], intrinsic(_prefetch))
