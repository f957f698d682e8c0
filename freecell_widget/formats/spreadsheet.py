"""A spreadsheet runs a cell that looks like a formula, so other people's text is guarded."""

import re

from .text import encodable


def as_text(text: str) -> str:
    """Return text on one line, with an apostrophe before it if it could be taken for a formula.

    >>> as_text("=1+1"), as_text("Ada\\nByron")
    ("'=1+1", 'Ada Byron')
    """
    line = encodable(re.sub(r"[\x00-\x1f\x7f\u2028\u2029]+", " ", text).strip())
    return f"'{line}" if line.startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else line
