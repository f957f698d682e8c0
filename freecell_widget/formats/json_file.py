"""Tasks, problem sets and answers are JSON objects that begin with their format and version."""

import json
import os
from typing import Any

from ..model.arguments import whole_number
from ..model.errors import FreeCellError
from .files import checked_path, write_file
from .text import check_size, encodable, text_of


def dumps(kind: str, version: int, fields: dict[str, Any]) -> str:
    data = {"format": f"freecell-widget {kind}", "version": version, **fields}
    return encodable(json.dumps(data, indent=1, ensure_ascii=False)) + "\n"


def write(path: str | os.PathLike[str], text: str, limit: int) -> None:
    check_size(text, limit)
    write_file(path, text.encode())


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    return text_of(checked_path(path), limit)


def loads(text: str, kind: str, newest: int) -> dict[str, Any]:
    """Return the fields of a file of this kind, apart from its format and version."""
    name = f"{'an' if kind[0] in 'aeiou' else 'a'} {kind} file"
    try:
        data = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise FreeCellError(f"This is not {name}, or it was cut short: {error}.") from None
    if not isinstance(data, dict) or data.pop("format", None) != f"freecell-widget {kind}":
        raise FreeCellError(f'This is not {name}: those have "format": "freecell-widget {kind}".')
    if whole_number(data.pop("version", None), f"The version of {name}", 1) > newest:
        raise FreeCellError(f"This {kind} file is from a newer release.")
    return data
