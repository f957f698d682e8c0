"""This module splits one line into words that keep their places."""

import re

from ..card_names import GAP, is_gap, words

_FOUNDATION = re.compile(r"([CDHS])-(1[0-3]|[0-9ATJQK])")
_FOUR_WIDE = re.compile(r"(?:    |  \w\w| 10\w)+")
_DELIMITERS = "\t;,|"


def fields(text: str) -> list[list[str]] | None:
    """Return the fields of a line from a spreadsheet or a table, if each has at most one word."""
    for delimiter in _DELIMITERS:
        if delimiter in text:
            found = [words(part) if part else [] for part in text.split(delimiter)]
            return found if all(len(part) <= 1 for part in found) else None
    return None


def leading_fields(text: str) -> int:
    """Return how many empty fields come before the first word."""
    lead = text[: len(text) - len(text.lstrip(f' "{_DELIMITERS}'))]
    return max(map(lead.count, _DELIMITERS))


def placed_words(text: str) -> list[str]:
    """Return the words of a line, with GAP for each mark of an empty place and each empty field."""
    found = fields(text)
    listed = [part[0] if part else GAP for part in found] if found else words(text)
    return [GAP if is_gap(word) else word for word in listed]


def heading_words(text: str) -> list[str]:
    """Return the words after a heading. Freecell Solver gives each cell four characters."""
    if _FOUR_WIDE.fullmatch(text):
        return [text[at : at + 4].strip().upper() or GAP for at in range(0, len(text), 4)]
    listed, found = placed_words(text), fields(text)
    if found is None:
        return listed
    # The first field is the heading's own, and a spreadsheet pads every line to one width.
    last = max((at for at, part in enumerate(found) if part), default=0)
    return listed[not found[0] : last + 1]


def foundation_top(word: str) -> str:
    """Return "4H" for "H-4", and GAP for "H-0". Other words stay as they are."""
    match = _FOUNDATION.fullmatch(word)
    return word if match is None else GAP if match[2] == "0" else match[2] + match[1]
