"""The project's virtual environment, made with nothing but Python."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    """Run a command, and exit with its code if it fails."""
    print("$", *command, flush=True)
    # Only the modules in use are compiled, on first use, so their bytecode must be kept.
    if code := subprocess.call(command, cwd=cwd, env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""}):
        sys.exit(code)


def install(target: str) -> None:
    """Install `target`, such as ".[dev]", unless it was done for this pyproject.toml."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Python 3.11 or later is needed, and this is {sys.version.split()[0]}.")
    digest = hashlib.sha256(target.encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{digest[:12]}"
    if not stamp.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        run(BIN / "python", "-m", "pip", "install", "--quiet", "--no-compile", "--editable", target)
        stamp.touch()
