"""`freecell lab` starts JupyterLab on the tour."""

import os
from pathlib import Path

import platformdirs

from ..formats.files import checked_path, user_folder
from ..jobs.platform import refuse_in_browser
from ..tour import place_tour
from .exit_codes import SOLVED
from .inputs import Args

JUPYTER = Path(__file__).with_name("jupyter")  # This has our default settings and our extension.


def open_lab(args: Args) -> int:
    """Open the notebooks in JupyterLab.

    New notebooks are put in your folder, and one that you have changed is never overwritten.
    Other options, such as --no-browser, go to JupyterLab."""
    refuse_in_browser("freecell lab", "a JupyterLab server")
    folder = args.folder or user_folder(platformdirs.user_documents_dir, "--folder") / "FreeCell"
    first, news = place_tour(checked_path(folder))
    for sentence in news:
        print(sentence, flush=True)
    from jupyter_core import paths
    from jupyterlab.labapp import LabApp

    # These are searched last. JUPYTER_CONFIG_PATH would outrank the user, and reach every kernel.
    paths.SYSTEM_CONFIG_PATH.append(str(JUPYTER))
    paths.SYSTEM_JUPYTER_PATH.append(str(JUPYTER))
    options = [
        f"--ServerApp.root_dir={first.parent}",
        f"--LabApp.default_url=/lab/tree/{first.name}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in args.others:
        options.append("--allow-root")
    LabApp.launch_instance(options + args.others)
    return SOLVED
