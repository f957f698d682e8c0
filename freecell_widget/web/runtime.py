"""A page gets Pyodide from that project's address, from another, or from a copy beside it."""

import base64
import hashlib
import json
import os
import re
from pathlib import Path

from ..formats.files import checked_path
from ..model.arguments import shown
from ..model.english import listed
from ..model.errors import FreeCellError
from .messages import CheckedFile, Runtime

VERSION = "314.0.8"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
# The hashes are those of Pyodide's npm package, and for NumPy that in its lock file. The sizes
# serve only the progress bar.
CORE: list[CheckedFile] = [
    {
        "name": "pyodide.mjs",
        "size": 17_758,
        "integrity": "sha256-G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA=",
    },
    {
        "name": "pyodide.asm.mjs",
        "size": 1_250_259,
        "integrity": "sha256-IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI=",
    },
    {
        "name": "pyodide.asm.wasm",
        "size": 9_597_892,
        "integrity": "sha256-4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk=",
    },
    {
        "name": "python_stdlib.zip",
        "size": 2_545_550,
        "integrity": "sha256-K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg=",
    },
]
NUMPY: CheckedFile = {
    "name": "numpy-2.4.6-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "size": 0,
    "integrity": "sha256-opLB9dfYoiCM1elPxGdgTBMcq80vwU/tbu/eEh5/q98=",
}
ANY_NUMPY = "numpy-*-pyemscripten_2026_0_wasm32.whl"

PyodideOption = str | os.PathLike[str] | None


def described(name: str, data: bytes) -> CheckedFile:
    digest = base64.b64encode(hashlib.sha256(data).digest()).decode()
    return {"name": name, "size": len(data), "integrity": f"sha256-{digest}"}


def runtime_for(pyodide: PyodideOption, *, is_site: bool) -> tuple[Runtime, dict[str, bytes]]:
    """Return where a page finds Pyodide, and any files that must be written beside it for that.

    A page that is opened by a double click may load a script from its folder, but no other file.
    """
    if pyodide is None or (isinstance(pyodide, str) and "://" in pyodide):
        address = ADDRESS if pyodide is None else pyodide.rstrip("/") + "/"
        if not re.fullmatch(r"https?://[\w.-]+(:\d+)?/[\w.~%@+/-]*", address, re.ASCII):
            raise FreeCellError(f"{shown(pyodide)} is not the http or https address of a folder.")
        return {"address": address, "core": CORE, "numpy": NUMPY}, {}
    files = _read_copy(checked_path(pyodide))
    numpy = described(*list(files.items())[-1])
    if is_site:
        address = f"pyodide-{VERSION}/"
        beside = {address + name: data for name, data in files.items()}
    else:
        address = f"pyodide-{VERSION}.js"
        files["numpy"] = files.pop(numpy["name"])
        encoded = {name: base64.b64encode(data).decode() for name, data in files.items()}
        beside = {address: f"self.pyodideFiles = {json.dumps(encoded)};\n".encode()}
    return {"address": address, "core": CORE, "numpy": numpy}, beside


def _read_copy(folder: Path) -> dict[str, bytes]:
    """Return the files by their names, with NumPy last. It may be another release of NumPy."""
    # The pages of a folder share the script, and those of earlier releases read the lock file.
    paths = [*(folder / file["name"] for file in CORE), folder / "pyodide-lock.json"]
    paths.append(max(folder.glob(ANY_NUMPY), default=folder / NUMPY["name"]))
    if missing := [path.name for path in paths if not path.is_file()]:
        raise FreeCellError(
            f"The folder {os.fspath(folder)!r} lacks {listed(missing)}. They are in Pyodide "
            f"{VERSION}, which is at {ADDRESS}."
        )
    files = {path.name: path.read_bytes() for path in paths}
    for file in (*CORE, NUMPY):
        name = file["name"]
        if name in files and described(name, files[name])["integrity"] != file["integrity"]:
            raise FreeCellError(
                f"{name} in {os.fspath(folder)!r} is damaged, or is not of Pyodide {VERSION}. "
                f"Download it from {ADDRESS}."
            )
    return files
