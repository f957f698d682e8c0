"""Build the solver's kernel from its Python source, for each desktop and for the browser.

This needs Numba, and `wasm-ld`, which is in Debian's package lld-19. With --check it only says
whether the committed builds are out of date.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from freecell_widget.solver import builds
from freecell_widget.solver.kernel.signatures import SIGNATURES

LINKERS = ["wasm-ld", *(f"wasm-ld-{version}" for version in range(30, 18, -1))]
FILES = [*(target.path for target in builds.TARGETS), builds.WASM]
RECIPE = [Path(__file__), builds.FOLDER.with_name("compiler.py"), Path(builds.__file__)]


def digests() -> dict[str, str]:
    """Return what ties the committed builds to the source from which they were made."""

    def digest(paths: list[Path]) -> str:
        return hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()

    return {"source": builds.source_digest(), "recipe": digest(RECIPE), "built": digest(FILES)}


def machine(triple: str, features: tuple[str, ...], **options: Any) -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    listed = ",".join(f"+{feature}" for feature in features)
    return llvm.Target.from_triple(triple).create_target_machine(features=listed, opt=3, **options)


def build() -> None:
    linker = next(filter(shutil.which, LINKERS), None) or sys.exit("Please install wasm-ld.")
    # Numba reads these when it is imported. IR for this processor would not be portable.
    os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
    os.environ.update(NUMBA_OPT="0", NUMBA_LOOP_VECTORIZE="0", NUMBA_SLP_VECTORIZE="0")
    from freecell_widget.solver.compiler import object_code, portable_code

    functions = [portable_code(name) for name in SIGNATURES]
    for target in builds.TARGETS:
        # These are the options with which Numba makes code to be loaded in the same way.
        options = {"reloc": "static" if target.processor == "x86_64" else "default", "jit": True}
        desktop = machine(target.triple, target.features, **options)
        target.path.write_bytes(object_code(functions, desktop))
    features = "bulk-memory", "sign-ext", "mutable-globals"
    browser = machine("wasm32-unknown-emscripten", features, reloc="pic", codemodel="default")
    with tempfile.TemporaryDirectory() as folder:
        (code := Path(folder, "kernel.o")).write_bytes(object_code(functions, browser))
        command = [linker, "-shared", "--experimental-pic", "--strip-all", code, "-o", builds.WASM]
        subprocess.run(command, check=True)
    builds.WASM.chmod(0o644)
    builds.DIGESTS.write_text(json.dumps(digests(), indent=1) + "\n")
    for path in FILES:
        print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    if not parser.parse_args().check:
        build()
    elif digests() != json.loads(builds.DIGESTS.read_text()):
        sys.exit("The kernel's builds are out of date. Run python scripts/make_kernel.py.")
