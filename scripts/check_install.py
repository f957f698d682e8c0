"""Install the package as a user would, outside the checkout, and run its tests there.

python scripts/check_install.py sdist --python python3.11 --lowest
"""

import argparse
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import BIN, ROOT, install, run

TOOLS = [
    "dask[distributed]",
    "hypothesis",
    "nbval",
    "networkx",
    "notebook",
    "playwright",
    "psutil",
    "pysol-cards",
]
TOOLS += ["pytest", "pytest-timeout", "pytest-xdist"]
# These need the checkout, or other hosts that would raise the lowest versions.
LEFT_OUT = ["test_install.py", "test_other_hosts.py", "test_accessibility.py"]
LEFT_OUT += [
    "test_each_widget.py",
    "test_homework.py",
    "test_page.py",
    "test_webkit.py",
    "test_old_browsers.py",
    "test_jupyterlite.py",
    "test_wasm.py",
    "test_layers.py",
    "test_publish.py",
    "test_phone.py",
    "test_return_visits.py",
    "test_answer.py",
    "test_kernel.py",  # This needs Numba, which an install must do without.
]
NEEDS_NUMBA = "tests/solver/test_engine.py::test_an_edit_of_the_kernel_runs_without_a_build"
# An old IPython cannot itself be imported by such a user.
NEEDS_NEW_IPYTHON = "tests/formats/test_files.py::test_a_user_without_a_home_folder"


def package(source: str, folder: Path) -> str:
    if source == "git":
        return f"git+{ROOT.as_uri()}"
    run(BIN / "python", "-m", "build", f"--{source}", "--outdir", folder / "dist")
    return str(next((folder / "dist").iterdir()))


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = project["dependencies"] + project["optional-dependencies"]["dask"]
    # The oldest widget libraries need a front end of their own, which test_colab.py installs.
    pinned = (need for need in needs if not need.startswith(("ipykernel", "ipywidgets")))
    return [need.replace(">=", "==") for need in pinned]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["wheel", "sdist", "git"])
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--lowest", action="store_true", help="the lowest versions declared")
    args, for_pytest = parser.parse_known_args()
    install(".[dev,docs]")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(args.python, "-m", "venv", folder / "env")
        python = folder / "env" / BIN.name / "python"
        pins = lowest_versions() if args.lowest else []
        run(python, "-m", "pip", "install", "--quiet", package(args.source, folder), *pins, *TOOLS)
        for part in ("tests", "notebooks", "docs", "scripts"):
            shutil.copytree(ROOT / part, folder / part)
        for part in ("js", ".scratch"):  # Some tests use the tools that check.py put there.
            (folder / part).symlink_to(ROOT / part)
        for part in ("conftest.py", "pyproject.toml", "README.md", "CHANGELOG.md"):
            shutil.copy(ROOT / part, folder)
        ignored = [f"--ignore-glob=*/{name}" for name in LEFT_OUT]
        ignored += [f"--deselect={NEEDS_NUMBA}"] + [f"--deselect={NEEDS_NEW_IPYTHON}"] * args.lowest
        run(python, "-m", "pytest", "--quiet", "--all", *ignored, *for_pytest, cwd=folder)
