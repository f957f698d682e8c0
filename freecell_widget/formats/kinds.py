"""A file's kind is told by how it opens. What its comments and texts say does not count."""

import re

from .text import plain_lines

# Within a JSON text each quote has a backslash, so only the field itself matches.
_JSON_START = re.compile(r'[\s\ufeff]*\{\s*"')
_FORMAT_FIELD = re.compile(r'"format"\s*:\s*"freecell-widget ([a-z ]{1,20})"')
_OPENINGS = {
    "game": re.compile(r"freecell-widget\s+game(?:\s+\S+)?$", re.I),
    "study": re.compile(
        r'%\s*freecell-widget\s+study\s+\d|\[\s*(?:deal|board|title|goal|lesson)\s*["„]', re.I
    ),
}


def kind_of(text: str) -> str | None:
    """Return "game", "study", "web page", or what the "format" of our JSON names, or else None."""
    if text[:20].lower().startswith("<!doctype html"):
        return "web page"
    if _JSON_START.match(text):
        field = _FORMAT_FIELD.search(text)
        return field and field[1]
    # A title or a greeting may come first.
    for _, line in plain_lines(text):
        for kind, opening in _OPENINGS.items():
            if opening.match(line.strip()):
                return kind
    return None
