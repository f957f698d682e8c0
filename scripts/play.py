"""Install the package in .venv and run `freecell lab`, passing on any options."""

import subprocess
import sys

from environment import BIN, install

if __name__ == "__main__":
    install(".")
    lab = subprocess.Popen([BIN / "freecell", "lab", *sys.argv[1:]])
    while lab.returncode is None:
        try:
            lab.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab gets it too, and asks before it stops
    sys.exit(lab.returncode)
