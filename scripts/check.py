"""Install all that the checks need, and run them. Other options are passed on to pytest."""

import argparse
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import local_pyodide
from environment import BIN, ROOT, install, run

# Programs, and the Debian packages that have them.
PROGRAMS = {
    "npm": "npm",
    "chromium": "chromium",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "fc-solve": "freecell-solver-bin",
}
COMPILE = "from freecell_widget.solver.warm_up import _compile_all; _compile_all()"
QUICK = ["-m", "not slow", "--ignore=tests/browser", "--ignore-glob=*.ipynb"]


def install_programs() -> None:
    missing = [package for program, package in PROGRAMS.items() if not shutil.which(program)]
    if missing and shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        run(*apt, "update", "-qq")
        run(*apt, "install", "-y", "-qq", "--no-install-recommends", *missing, "fonts-dejavu-core")
    elif missing:
        sys.exit(f"Please install these and put them on PATH: {', '.join(missing)}.")


def check_python() -> None:
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "mypy")
    run(BIN / "lint-imports")
    run(BIN / "python", "scripts/make_protocol.py", "--check")
    run(BIN / "python", "scripts/make_wasm.py", "--check")
    run(BIN / "mkdocs", "build", "--strict")


def check_front_end() -> None:
    def bundle() -> dict[Path, str]:
        return {path: path.read_text("utf-8") for path in ROOT.glob("freecell_widget/*/static/*")}

    install_programs()
    npm, committed = shutil.which("npm") or "npm", bundle()
    install_packages = "install --no-audit --no-fund --loglevel=error"
    for command in (install_packages, "run check", "test", "run build"):
        run(npm, *command.split(), cwd=ROOT / "js")
    if bundle() != committed:
        sys.exit("The bundle was out of date. It has been rebuilt: commit it.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--quick", action="store_true", help="leave out the browser, the notebooks and slow tests"
    )
    args, for_pytest = parser.parse_known_args()
    with ThreadPoolExecutor() as pool:
        for job in [pool.submit(install, ".[dev,docs]"), pool.submit(check_front_end)]:
            job.result()
        # Left to the tests, each worker would compile the solver for itself.
        compiling = pool.submit(run, BIN / "python", "-c", COMPILE)
        for job in [pool.submit(check_python), pool.submit(local_pyodide.make), compiling]:
            job.result()
    run(
        BIN / "pytest",
        "-n2",
        "--dist=loadfile",
        "--no-loadscope-reorder",
        *(QUICK if args.quick else ()),
        *for_pytest,
    )
