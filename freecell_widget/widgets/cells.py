"""This module knows which cell of a notebook is running."""

import os
import sys
from typing import Any

from ..studies.opening import Cell


def shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def running_cell() -> Cell:
    request = getattr(shell(), "parent_header", None) or {}
    if cell := request.get("metadata", {}).get("cellId"):
        # Copies of a notebook have the same ids for their cells.
        return Cell(f"{os.environ.get('JPY_SESSION_NAME', '')} {cell}", request["header"]["msg_id"])
    return Cell()
