"""This module compiles kernel functions, and adds machine instructions that Numba lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from .memory import Array, Record

F = TypeVar("F", bound=Callable[..., Any])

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


def entry(function: F) -> F:
    """Compile a function that Python calls, which must be in `signatures.py`."""
    return cast(F, njit(**_OPTIONS)(function))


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


def _copy_record(context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        # As one vector it takes a few wide moves, and never a call of `memcpy`.
        words = ir.VectorType(ir.IntType(64), target.size // 8).as_pointer()
        to, of = (builder.bitcast(pointer, words) for pointer in args)
        builder.store(builder.load(of, align=8), to, align=8)

    return types.void(target, source), emit


# `copy(target, source)` takes two different records of one kind.
copy = cast(Callable[[Record, Record], None], intrinsic(_copy_record))
