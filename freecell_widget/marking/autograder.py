"""This module writes an autograder for Gradescope: two scripts, the assignment and this package."""

import io
import os
import re
import zipfile
from pathlib import Path

from ..formats.assignment_file import CodeAssignment, ProblemAssignment
from ..formats.files import write_file
from .isolation import PACKAGE

ASSIGNMENT, PROBLEMS = "assignment", "problems.json"
# Marking needs no widgets and no JupyterLab, which would make the image slow to build.
REQUIREMENTS = (
    *("charset-normalizer>=3.4", "ipython>=7.34", "landlock>=1.0.0.dev5", "loky>=3.5"),
    *("llvmlite>=0.44", "matplotlib>=3.8", "nbformat>=5.9", "numpy>=1.26", "pandas>=2.2"),
    *("platformdirs>=4", "psutil>=5.9", "pyseccomp>=0.1.2", "tqdm>=4.66"),
)
_LEFT_OUT = re.compile(r"notebooks/|.*/static/|.*__pycache__")
# Gradescope unpacks the ZIP in /autograder/source, and copies run_autograder to /autograder.
_SETUP = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
[ -f requirements.txt ] || cd /autograder/source
python=python3
if ! python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))'; then
  # Ubuntu 22.04 has Python 3.10, with 3.11 as another package.
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y "$python" "$python-venv" libseccomp2
fi
"$python" -m venv ../venv
../venv/bin/python -m pip install --requirement requirements.txt
../venv/bin/python -m freecell_widget.marking.gradescope prepare
"""
_RUN = """#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")/source"
exec ../venv/bin/python -m freecell_widget.marking.gradescope {mode}
"""


def write_autograder(
    path: str | os.PathLike[str],
    source: Path,
    content: CodeAssignment | ProblemAssignment,
    *,
    trusted: bool,
) -> None:
    files = {
        "setup.sh": _SETUP.encode(),
        "run_autograder": _RUN.format(mode="trusted" if trusted else "isolated").encode(),
        "requirements.txt": "".join(f"{line}\n" for line in REQUIREMENTS).encode(),
    }
    if isinstance(content, CodeAssignment):
        files[ASSIGNMENT] = source.read_bytes()
    else:  # The problem set may lie anywhere, so the assignment is written anew.
        files[PROBLEMS] = content.file.read_bytes()
        files[ASSIGNMENT] = f'problems = "{PROBLEMS}"\npoints.correct = {content.points}\n'.encode()
    for file in sorted(PACKAGE.rglob("*")):
        name = file.relative_to(PACKAGE).as_posix()
        if file.is_file() and not _LEFT_OUT.match(name):
            files[f"{PACKAGE.name}/{name}"] = file.read_bytes()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Only then does the mode count.
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    write_file(path, buffer.getvalue())
