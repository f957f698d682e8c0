"""The `freecell` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit code."""
    parser = argparse.ArgumentParser(prog="freecell", description="FreeCell inside Jupyter.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open the notebooks in JupyterLab",
        description="Put the notebooks in a folder, keeping any that are there, and open the "
        "first. Other options, such as --no-browser or --port, go to JupyterLab.",
        allow_abbrev=False,
    )
    lab.add_argument(
        "--folder",
        type=Path,
        default=platformdirs.user_documents_path() / "FreeCell",
        help="where your notebooks are kept (default: %(default)s)",
    )
    args, for_jupyter = parser.parse_known_args(argv)
    try:
        first = place_notebooks(args.folder.expanduser())
    except OSError as error:
        parser.exit(2, f"freecell: cannot put the notebooks in {args.folder}: {error.strerror}\n")
    return run_lab(first, for_jupyter)


def place_notebooks(folder: Path) -> Path:
    """Copy the shipped notebooks that `folder` lacks, and return the path of the first."""
    package = Path(__file__).parent
    shipped = package / "notebooks"
    # In a checkout they lie beside the package.
    sources = sorted(
        (shipped if shipped.is_dir() else package.parent / "notebooks").glob("*.ipynb")
    )
    folder.mkdir(parents=True, exist_ok=True)
    for source in sources:
        with suppress(FileExistsError), (folder / source.name).open("xb") as copy:
            copy.write(source.read_bytes())
    return folder.resolve() / sources[0].name


def run_lab(notebook: Path, options: list[str]) -> int:
    """Run JupyterLab on a notebook until it is stopped."""
    from jupyterlab.labapp import LabApp

    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options = ["--allow-root", *options]
    # The kernel must be this Python, even when its environment was never activated.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={notebook.parent}",
            f"--LabApp.default_url=/lab/tree/{notebook.name}",
            *options,
        ]
    )
    return 0
