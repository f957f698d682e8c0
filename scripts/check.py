"""Install all that the checks need, and run them. Other options are passed on to pytest."""

import argparse
import os
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import local_pyodide
from environment import BIN, ROOT, install, run

# Programs, and the Debian packages that have them.
PROGRAMS = {
    "npm": "npm",
    "chromium-headless-shell": "chromium-headless-shell",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb",
    "xauth": "xauth",
    "fc-solve": "freecell-solver-bin",
}
BROWSERS = ["chromium-headless-shell", "firefox-esr", "WebKitWebDriver", "xvfb-run", "xauth"]


def install_programs(wanted: set[str]) -> None:
    missing = sorted(program for program in wanted if not shutil.which(program))
    if missing and shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        packages = [*map(PROGRAMS.get, missing), "fonts-dejavu-core"]
        run(*apt, "update", "-qq")
        run(*apt, "install", "-y", "-qq", "--no-install-recommends", *packages)
    elif missing:
        sys.exit(f"Please install these and put them on PATH: {', '.join(missing)}.")


def check_python() -> None:
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "mypy")
    run(BIN / "lint-imports")
    run(BIN / "python", "scripts/make_protocol.py", "--check")
    run(BIN / "python", "scripts/make_kernel.py", "--check")


def build_manual() -> None:
    run(BIN / "mkdocs", "build", "--strict")


def npm(command: str) -> None:
    run(shutil.which("npm") or "npm", *command.split(), cwd=ROOT / "js")


def check_front_end(programs: set[str]) -> None:
    def bundle() -> dict[Path, str]:
        return {path: path.read_text("utf-8") for path in ROOT.glob("freecell_widget/*/static/*")}

    install_programs(programs)
    committed = bundle()
    for command in ("install --no-audit --no-fund --loglevel=error", "run check", "run build"):
        npm(command)
    if bundle() != committed:
        sys.exit("The bundle was out of date. It has been rebuilt: commit it.")


def together(*jobs: Callable[[], None]) -> None:
    with ThreadPoolExecutor(len(jobs)) as pool:
        for job in [pool.submit(job) for job in jobs]:
            job.result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--quick",
        action="store_true",
        help="leave out browsers, notebooks, slow tests and the manual",
    )
    args, for_pytest = parser.parse_known_args()
    programs = set(PROGRAMS) - set(BROWSERS if args.quick else ())
    together(lambda: install(".[dev,docs]"), lambda: check_front_end(programs))
    only_in_full = [] if args.quick else [build_manual]
    together(lambda: npm("test"), check_python, local_pyodide.make, *only_in_full)
    run(BIN / "pytest", *(() if args.quick else ["--all"]), *for_pytest)
