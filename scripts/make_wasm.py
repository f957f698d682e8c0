"""Build the solver's kernel as WebAssembly, from the same Python source that Numba compiles.

This needs `wasm-ld`, which is in Debian's package lld-19. With --check it only says whether the
committed build is out of date.
"""

import argparse
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, get_args

from environment import ROOT

SOLVER = ROOT / "freecell_widget/solver"
MODULE, MANIFEST = SOLVER / "kernel.wasm", SOLVER / "kernel.json"
TRIPLE = "wasm32-unknown-emscripten"
LINKERS = ["wasm-ld", *(f"wasm-ld-{version}" for version in range(30, 18, -1))]


def digests() -> dict[str, str]:
    """Return what ties the committed module to the source from which it was built."""
    sources = [*sorted(SOLVER.glob("kernel/*.py")), Path(__file__)]
    return {
        "source": hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest(),
        "module": hashlib.sha256(MODULE.read_bytes()).hexdigest(),
    }


def compile_kernels() -> dict[str, tuple[Any, str]]:
    """Return each Numba function with its signature, after searches that call them all."""
    sys.path.insert(0, str(ROOT))
    from freecell_widget.solver import engine, numba_engine, wasm_engine
    from tests.solver.every_kernel import call_every_kernel

    found = {}

    def load(name: str, arguments: tuple[Any, ...]) -> Any:
        found[name] = numba_engine.load(name, arguments), wasm_engine.signature(arguments)
        return found[name][0]

    engine._load = load
    call_every_kernel()
    return {name: found[name] for name in get_args(engine.KernelName)}


def entry_point(symbol: str, core: Any) -> str:
    """Return the IR of a function that takes all arguments as one array of 64-bit words.

    Numba's own function takes a place for its result, one for an exception, and then the fields
    of each argument. A call through ctypes costs time for each of those.
    """
    types = [str(argument.type) for argument in core.arguments][2:]
    lines, values = ["%result = alloca i64", "%exception = alloca ptr"], []
    for at, kind in enumerate(types):
        lines += [f"%p{at} = getelementptr i64, ptr %words, i32 {at}"]
        lines += [f"%v{at} = load {kind}, ptr %p{at}, align 1"]
        values.append(f"{kind} %v{at}")
    lines += ["store i64 0, ptr %result"]
    lines += [f"call i32 @{core.name}(ptr %result, ptr %exception, {', '.join(values)})"]
    lines += ["%value = load i32, ptr %result", "ret i32 %value"]
    declared = f"declare i32 @{core.name}(ptr, ptr, {', '.join(types)})"
    return "\n".join([declared, f"define i32 @{symbol}(ptr %words) {{", *lines, "}"])


def object_code(symbol: str, function: Any) -> bytes:
    """Return one kernel function as a WebAssembly object file."""
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        features="+bulk-memory,+sign-ext,+mutable-globals", opt=3, reloc="pic", codemodel="default"
    )
    (compiled,) = function.overloads.values()
    text = function.inspect_llvm(compiled.signature.args)
    text = re.sub(
        r'(?m)^target (triple|datalayout) = .*$|"target-(cpu|features)"="[^"]*"', "", text
    )
    module = llvm.parse_assembly(text)
    core = module.get_function(compiled.fndesc.llvm_func_name)
    core.name = "core"
    module.link_in(llvm.parse_assembly(entry_point(symbol, core)))
    # The optimiser then drops the wrapper for CPython. A common symbol would abort the back end.
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return machine.emit_object(module)


def build(folder: Path) -> None:
    linker = next(filter(shutil.which, LINKERS), None) or sys.exit("Please install wasm-ld.")
    # A function from the disk cache has no IR, and IR for this processor would not be portable.
    os.environ.update(NUMBA_CACHE_DIR=str(folder), NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
    os.environ.update(NUMBA_LOOP_VECTORIZE="0", NUMBA_SLP_VECTORIZE="0")
    kernels, objects = compile_kernels(), []
    for name, (function, _) in kernels.items():
        objects.append(folder / f"{name}.o")
        objects[-1].write_bytes(object_code(name.replace(".", "_"), function))
    options = ["-shared", "--experimental-pic", "--strip-all"]
    subprocess.run([linker, *options, *objects, "-o", MODULE], check=True)
    MODULE.chmod(0o644)
    signatures = {name: signature for name, (_, signature) in kernels.items()}
    MANIFEST.write_text(json.dumps({**digests(), "signatures": signatures}, indent=1) + "\n")
    print(f"{MODULE.name} has {len(kernels)} functions in {MODULE.stat().st_size:,} bytes.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        with tempfile.TemporaryDirectory() as name:
            build(Path(name))
    elif not digests().items() <= json.loads(MANIFEST.read_text()).items():
        sys.exit(f"{MODULE.name} is out of date. Run python scripts/make_wasm.py, and commit it.")
