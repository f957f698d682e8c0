"""Run the solver on arm64 under qemu, and on Windows under Wine, and compare it with this machine.

This needs Linux on x86-64, micromamba, and Debian's qemu-user and wine64. It puts the other Pythons
in .scratch/platforms. Each of them runs the builds of all three systems for its processor.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from environment import ROOT, run

FOLDER = ROOT / ".scratch/platforms"
ARM, WINDOWS = FOLDER / "linux-aarch64", FOLDER / "win-64"
WINE = "/usr/lib/wine/wine64"
# Each has conda's name, pip's, and the command for its Python.
PLATFORMS = {
    "arm64": (
        ARM,
        ["manylinux_2_28_aarch64", "manylinux2014_aarch64"],
        ["qemu-aarch64", "-L", ARM / "aarch64-conda-linux-gnu/sysroot", ARM / "bin/python3.11"],
    ),
    "windows": (WINDOWS, ["win_amd64"], [WINE, WINDOWS / "python.exe"]),
}


def install(prefix: Path, tags: list[str], wanted: list[str]) -> Path:
    if not (prefix / "conda-meta").exists():
        system = ["sysroot_linux-aarch64>=2.28"] if prefix == ARM else []
        options = "--quiet", "--yes", "--platform", prefix.name, "--channel", "conda-forge"
        run("micromamba", "create", "--prefix", prefix, *options, "python=3.11", *system)
    packages = prefix / "-".join(wanted).replace("=", "")
    if not packages.exists():
        options = "--quiet", "--only-binary=:all:", "--python-version=3.11", "--target", packages
        platforms = (f"--platform={tag}" for tag in tags)
        run(sys.executable, "-m", "pip", "install", *options, *platforms, *wanted)
    return packages


def digests(python: list[str | Path], packages: Path | str = "") -> set[str]:
    env = os.environ | {"PYTHONPATH": str(packages), "WINEPREFIX": str(FOLDER / "wine")}
    command = [*python, "-m", "tests.solver.foreign"]
    text = subprocess.check_output(command, cwd=ROOT, env=env | {"WINEDEBUG": "-all"}, text=True)
    print(text, flush=True)
    return {line.split()[1] for line in text.splitlines()[1:]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platform", choices=PLATFORMS)
    parser.add_argument("--numpy", default="numpy==1.26.4", help="Wine 8 cannot run NumPy 2")
    parser.add_argument("--llvmlite", default="llvmlite", help="such as llvmlite==0.44.0")
    args = parser.parse_args()
    prefix, tags, python = PLATFORMS[args.platform]
    packages = install(prefix, tags, [args.numpy, args.llvmlite, "platformdirs"])
    if digests(python, packages) != digests([sys.executable]):
        sys.exit("The searches differ.")
