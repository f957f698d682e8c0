"""This module has Numba compile the kernel's source. Only whoever edits the kernel needs it."""

import re
from collections.abc import Iterable
from importlib import import_module
from typing import Any

import llvmlite.binding as llvm
from numba import from_dtype, types

from .kernel.signatures import SIGNATURES, symbol

_OF_THE_HOST = re.compile(r'(?m)^target (triple|datalayout) = .*$|"target-(cpu|features)"="[^"]*"')
_DEFINITION = re.compile(r"(?m)^define .* (?={$)")
_ARRAY_DATA = re.compile(r"\bptr (?=[^,]*%arg\.\w+\.4\b)")


def portable_code(name: str) -> bytes:
    """Return a kernel function as LLVM bitcode for no target, to be called as `engine.py` says."""
    file, _, attribute = name.partition(".")
    function = getattr(import_module(f".kernel.{file}", __package__), attribute)
    arguments = tuple(
        types.int64 if kind is int else types.Array(from_dtype(kind), 1, "C")
        for kind in SIGNATURES[name]
    )
    function.compile(arguments)
    text = _OF_THE_HOST.sub("", function.inspect_llvm(arguments))
    module = llvm.parse_assembly(_DEFINITION.sub(_with_promises, text))
    module.get_function(function.overloads[arguments].fndesc.llvm_func_name).name = "core"
    module.link_in(llvm.parse_assembly(_entry_point(name)))
    # The optimiser then drops the wrapper for CPython. A common symbol would abort the back end.
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol(name):
            value.linkage = "internal"
    return bytes(module.as_bitcode())


def object_code(functions: Iterable[bytes], machine: Any) -> bytes:
    """Return one object file with these functions, for a target machine of LLVM's."""
    module = llvm.parse_assembly("")
    for code in functions:
        module.link_in(llvm.parse_bitcode(code))
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    # The loops are over a few columns, and vectors have no instruction to count bits.
    options.loop_vectorization, options.slp_vectorization = False, True
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _with_promises(definition: re.Match[str]) -> str:
    """Tell the optimiser that a call's arrays do not overlap, and that there is no `memset`."""
    return _ARRAY_DATA.sub("ptr noalias ", definition[0]) + '"no-builtins" '


def _entry_point(name: str) -> str:
    """Return the IR of a function that reads the words, and calls Numba's function with them.

    That takes a place for its result, one for an exception, and the fields of each array: two
    pointers that are not used, the size, the size of an item, the data, the shape and the stride.
    """
    loads: list[str] = []

    def word(kind: str) -> str:
        at = len(loads)
        loads.append(
            f"%p{at} = getelementptr i64, ptr %words, i32 {at}\n"
            f"%v{at} = load {kind}, ptr %p{at}, align 1"
        )
        return f"{kind} %v{at}"

    fields = ["ptr %result", "ptr %exception"]
    for kind in SIGNATURES[name]:
        if kind is int:
            fields.append(word("i64"))
        else:
            data, length, item = word("ptr"), word("i64"), f"i64 {kind.itemsize}"
            fields += ["ptr null", "ptr null", length, item, data, length, item]
    lines = [
        f"declare i32 @core({', '.join(field.split()[0] for field in fields)})",
        f'define i32 @{symbol(name)}(ptr %words) nounwind "no-builtins" {{',
        *("%result = alloca i64", "%exception = alloca ptr", "store i64 0, ptr %result"),
        *loads,
        f"call i32 @core({', '.join(fields)})",
        *("%value = load i32, ptr %result", "ret i32 %value", "}"),
    ]
    return "\n".join(lines)
