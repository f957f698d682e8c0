"""Put together a copy of Pyodide for the tests and benchmarks, in .scratch/pyodide.

The runtime is the npm package. Its lock file is rewritten for the wheels that pip can get, which
are NumPy and what JupyterLite's kernel needs. The widget libraries go in the folder `widgets`.
"""

import hashlib
import json
import shutil
from pathlib import Path

from environment import BIN, ROOT, run

RUNTIME, FOLDER = ROOT / "js/node_modules/pyodide", ROOT / ".scratch/pyodide"
FOR_PYODIDE = "--only-binary=:all: --python-version=3.14 --platform=pyemscripten_2026_0_wasm32"
LOCKED = ["micropip", "ipython", "jedi", "platformdirs", "tqdm", "typing-extensions"]
WIDGETS = ["anywidget", "comm", "ipywidgets", "jupyterlab_widgets", "psygnal"]


def download(folder: Path, *wanted: str) -> None:
    options = "--quiet", "--no-deps", *FOR_PYODIDE.split(), "--dest", folder
    run(BIN / "python", "-m", "pip", "download", *options, *wanted)


def make() -> None:
    """Make the copy, unless it is there for this runtime and this script."""
    source = (RUNTIME / "package.json").read_bytes() + Path(__file__).read_bytes()
    stamp = FOLDER / f"made-{hashlib.sha256(source).hexdigest()[:12]}"
    if stamp.exists():
        return
    shutil.rmtree(FOLDER, ignore_errors=True)
    shutil.copytree(RUNTIME, FOLDER)
    lock = json.loads((FOLDER / "pyodide-lock.json").read_text("utf-8"))
    names, known = list(LOCKED), lock["packages"]
    for name in names:  # The list grows by what each package depends on.
        names += {other.replace("_", "-") for other in known[name]["depends"]} - set(names)
    download(FOLDER, "numpy>=2.6.0rc1", *(f"{name}=={known[name]['version']}" for name in names))
    download(FOLDER / "widgets", *WIDGETS)
    lock["packages"] = {}
    for wheel in FOLDER.glob("*.whl"):
        name, version, *_ = wheel.name.lower().split("-")
        name, digest = name.replace("_", "-"), hashlib.sha256(wheel.read_bytes()).hexdigest()
        changes = {"file_name": wheel.name, "version": version, "sha256": digest}
        lock["packages"][name] = known[name] | changes
    (FOLDER / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")
    stamp.touch()


if __name__ == "__main__":
    make()
