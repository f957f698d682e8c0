"""The folder `built` has the kernel for each target, as `scripts/make_kernel.py` made it."""

import ctypes
import hashlib
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .kernel.signatures import symbol

FOLDER = Path(__file__).with_name("built")
DIGESTS, WASM = FOLDER / "digests.json", FOLDER / "wasm32.wasm"


class Target(NamedTuple):
    """A target is named by `sys.platform`, and by LLVM's words for a processor and its features."""

    system: str
    processor: str
    features: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        # A name that ends in ".o" is ignored by many tools that make packages.
        return FOLDER / f"{'-'.join((self.system, self.processor, *self.features[:1]))}.bin"

    @property
    def triple(self) -> str:
        return f"{self.processor}-{_SYSTEMS[self.system]}"


# On Windows too, LLVM loads only ELF files into a running process.
_SYSTEMS = {
    "linux": "unknown-linux-gnu",
    "darwin": "apple-darwin",
    "win32": "pc-windows-msvc-elf",
}
_SINCE_2013 = ("avx2", "bmi", "bmi2", "lzcnt", "popcnt")
# The first that fits a machine is used there.
TARGETS = [
    Target(system, *kind)
    for system in _SYSTEMS
    for kind in [("x86_64", _SINCE_2013), ("x86_64", ()), ("aarch64", ())]
]


def source_digest() -> str:
    # On some drives macOS puts a file "._name.py" beside each.
    sources = sorted(Path(__file__).parent.glob("kernel/[!.]*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()


def is_current() -> bool:
    """Return whether the kernel's source is that from which the builds were made."""
    return bool(json.loads(DIGESTS.read_text("utf-8"))["source"] == source_digest())


def wasm_function(name: str) -> Callable[[bytes], int]:
    return _wasm_library()[symbol(name)]


@cache
def _wasm_library() -> ctypes.CDLL:
    return ctypes.CDLL(str(WASM))
