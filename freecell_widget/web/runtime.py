"""A page gets Pyodide from that project's address, from another, or from a copy beside it."""

import base64
import json
import os
import re
from pathlib import Path

from ..formats.files import checked_path, write_file
from ..model.arguments import shown
from ..model.english import listed
from ..model.errors import FreeCellError

VERSION = "314.0.8"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
SCRIPT = f"pyodide-{VERSION}.js"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
NUMPY = "numpy-*-pyemscripten_2026_0_wasm32.whl"

PyodideOption = str | os.PathLike[str] | None


def prepare_runtime(pyodide: PyodideOption, page: Path) -> str:
    """Return where a page finds Pyodide. A local copy is first packed into a script beside it.

    A page that is opened by a double click may load a script from its folder, but no other file.
    """
    if pyodide is None:
        return ADDRESS
    if isinstance(pyodide, str) and "://" in pyodide:
        if not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w.~%@+/-]*)?", pyodide, re.ASCII):
            raise FreeCellError(f"{shown(pyodide)} is not the http or https address of a folder.")
        return pyodide.rstrip("/") + "/"
    files = _read_copy(checked_path(pyodide))
    encoded = {name: base64.b64encode(data).decode() for name, data in files.items()}
    write_file(page.with_name(SCRIPT), f"self.pyodideFiles = {json.dumps(encoded)};\n".encode())
    return SCRIPT


def _read_copy(folder: Path) -> dict[str, bytes]:
    paths = {name: folder / name for name in FILES}
    paths["numpy"] = max(folder.glob(NUMPY), default=folder / NUMPY)
    if missing := [path.name for path in paths.values() if not path.is_file()]:
        raise FreeCellError(
            f"The folder {os.fspath(folder)!r} lacks {listed(missing)}. They are in Pyodide "
            f"{VERSION}, which is at {ADDRESS}."
        )
    files = {name: path.read_bytes() for name, path in paths.items()}
    if f'"{VERSION}"'.encode() not in files["pyodide.mjs"]:
        raise FreeCellError(f"The Pyodide in {os.fspath(folder)!r} is not version {VERSION}.")
    return files
