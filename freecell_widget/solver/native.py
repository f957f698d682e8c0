"""This module loads the kernel's machine code, with the part of LLVM that llvmlite has."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

import llvmlite.binding as llvm

from . import builds
from .builds import Target
from .kernel.signatures import symbol

# A call through this releases the GIL.
_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p)


def native_function(name: str) -> Callable[[bytes], int]:
    """Return a function of the build for this machine. Without one, Numba compiles the source."""
    engine = _built() or loaded(_compiled(name))
    function = _FUNCTION(engine.get_function_address(symbol(name)))
    vars(function)["engine"] = engine  # The code lives as long as its engine.
    return function


def own_target() -> Target | None:
    processor = llvm.get_process_triple().partition("-")[0].replace("arm64", "aarch64")
    # Only on x86-64 can LLVM name the features under every system.
    features = llvm.get_host_cpu_features() if processor == "x86_64" else {}
    for target in builds.TARGETS:
        if target[:2] == (sys.platform, processor) and all(map(features.get, target.features)):
            return target
    return None


def loaded(code: bytes, machine: Any = None) -> Any:
    """Return an engine of LLVM's that has put this object code in executable memory."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine or _own_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


@cache
def _built() -> Any:
    target = own_target()
    return loaded(target.path.read_bytes()) if target and builds.is_current() else None


def _compiled(name: str) -> bytes:
    if not find_spec("numba"):
        cause = "has been edited" if own_target() else "has no build for this kind of computer"
        raise RuntimeError(f"The solver's kernel {cause}. Run pip install numba to compile it.")
    from .compiler import object_code, portable_code

    return object_code([portable_code(name)], _own_machine(llvm.get_host_cpu_name()))


def _own_machine(cpu: str = "") -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu=cpu, opt=3, jit=True)
