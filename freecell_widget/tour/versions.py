"""This module tells the versions of a file apart, whether or not it has been run and saved."""

import hashlib
import json
import re
from typing import NamedTuple

_WAY_ON = re.compile(r"^(Next: |This is the end of the tour\.).*|(?<=\]\()[\w-]+\.ipynb", re.M)


class Version(NamedTuple):
    """These are two digests of a file. For one that is no notebook, both are of its bytes.

    Attributes:
        cells: the same for a notebook that has only been run.
        content: also the same if only the order or the names of the tour have changed.
    """

    cells: str
    content: str


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def version_of(data: bytes) -> Version:
    if (cells := cells_of(data)) is None:
        return Version(digest(data), digest(data))
    content = [(kind, _WAY_ON.sub("", text)) for kind, text in cells]
    return Version(_digest_of_cells(cells), _digest_of_cells(content))


def cells_of(data: bytes) -> list[tuple[str, str]] | None:
    """Return the kind and the source of each cell, or None if this is no notebook."""
    try:
        return [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(data)["cells"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def _digest_of_cells(cells: list[tuple[str, str]]) -> str:
    # Shift+Enter in the last cell adds an empty one.
    kept = [(kind, text.strip()) for kind, text in cells if text.strip()]
    return digest(json.dumps(kept).encode())
