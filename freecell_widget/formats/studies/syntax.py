"""The reader and the writer of studies share these limits and escapes."""

import re

from ...model.errors import FreeCellError

VERSION = 1
HEADER = "% freecell-widget study"

MAX_CHARACTERS = 2_000_000
MAX_CHAPTERS = 200
MAX_MOVES = 20_000
MAX_NESTING = 100
MAX_COMMENT = 10_000
MAX_TAGS = 100

TAG_NAME = r"[^\W\d][\w-]{0,39}"

# Editors change or drop these characters, and a reader drops the spaces around a comment.
_FRAGILE = r"[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029\ud800-\udfff\ufeff]"
_IN_COMMENT = re.compile(rf"([\\{{}}]|\[(?=%(?i:arrows?|highlight)\b))|{_FRAGILE}|\A\s|\s\Z")
_IN_TAG = re.compile(rf'([\\"\[\]])|{_FRAGILE}')
_ESCAPE = re.compile(r'\\(?:([\\"{}\[\]])|u([0-9a-f]{4}))')


def escape_comment(text: str) -> str:
    return _IN_COMMENT.sub(_escaped, text)


def escape_tag(text: str) -> str:
    return _IN_TAG.sub(_escaped, text)


def unescape(text: str) -> str:
    """Undo either escape. A backslash before anything else stands for itself."""
    return _ESCAPE.sub(lambda match: match[1] or chr(int(match[2], 16)), text)


def _escaped(match: re.Match[str]) -> str:
    return f"\\{match[1]}" if match[1] else f"\\u{ord(match[0]):04x}"


def too_many(what: str, limit: int) -> FreeCellError:
    return FreeCellError(f"There are too many {what}: the limit is {limit:,}.")
