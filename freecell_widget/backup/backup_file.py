"""A backup is a JSON object with the rows of each table. docs/formats.md describes it."""

import datetime
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

from ..formats import json_file
from ..formats.kinds import kind_of
from ..formats.text import encodable
from ..model.arguments import shown
from ..model.errors import FreeCellError
from ..play.daily import date_in
from ..storage.attempts import Attempt
from ..storage.games import GIVEN_UP, UNFINISHED, WON
from ..storage.tables import KEYED, Tables

VERSION = 1
MAX_BYTES = 50_000_000
SQLITE_HEADER = b"SQLite format 3\0"

_DAMAGED = "This backup is damaged"
_OTHER_FILES = {
    "game": "a game file",
    "study": "a study",
    "answer": "an answer file",
    "problem set": "a problem set",
    "task": "a lesson file",
    "web page": "a web page",
}

_Row = dict[str, Any]
_Kind = tuple[str, Callable[[Any], object]]  # This is what a value must be, in words and as a test.


def _is_text(value: object) -> bool:
    return isinstance(value, str) and (value.isascii() or encodable(value) == value)


def _is_date(value: Any) -> bool:
    try:
        return datetime.date.fromisoformat(day := date_in(value) or "").isoformat() == day
    except (AttributeError, TypeError, ValueError):
        return False


def _number(what: str, low: float, high: float, *types: type) -> _Kind:
    return what, lambda value: type(value) in types and low <= value <= high


def _or_null(kind: _Kind) -> _Kind:
    return f"{kind[0]} or null", lambda value: value is None or kind[1](value)


_TEXT: _Kind = "text", _is_text
_NAME: _Kind = "a short text", lambda v: _is_text(v) and len(v) <= 500 and "\0" not in v
_FLAG = _number("0 or 1", 0, 1, int)
_COUNT = _number("a count", 0, 2**53, int)
_TIME = _number("a time from 1970 to 2250", 1, 8.8e9, int, float)  # pandas has no later dates.
_COLUMNS: dict[str, dict[str, _Kind]] = {
    "games": {
        "id": _NAME,
        "started": _TIME,
        "ended": _or_null(_TIME),
        "rules": _NAME,
        "deal": _or_null(_number("a deal number", 1, 2**53, int)),
        "level": _or_null(_NAME),
        "daily": _or_null(("a date such as 2027-01-31", _is_date)),
        "outcome": (f'"{WON}", "{GIVEN_UP}" or "{UNFINISHED}"', (WON, GIVEN_UP, UNFINISHED).count),
        "moves": _COUNT,
        "seconds": _number("a time in seconds", 0, sys.maxsize, int, float),
        "assisted": _FLAG,
    },
    "saves": {
        "id": _NAME,
        "game": _NAME,
        "version": _COUNT,
        "updated": _TIME,
        "open": _FLAG,
        "text": _TEXT,
    },
    "drafts": {"key": _NAME, "title": _TEXT, "text": _TEXT, "updated": _TIME},
    "settings": {"name": _NAME, "value": _number("a whole number", -(2**63), 2**63 - 1, int)},
    "attempts": {
        "puzzle": _NAME,
        "time": _TIME,
        "solved": _FLAG,
        "rating": _number("a rating", -10_000, 10_000, int, float),
    },
}


def dumps(tables: Tables) -> str:
    """Return the file, in ASCII and with a row to a line."""
    parts = ['"format": "freecell-widget backup"', f'"version": {VERSION}']
    for name in _COLUMNS:
        rows = ",".join(f"\n  {json.dumps(row)}" for row in _rows(tables, name))
        parts.append(f'"{name}": [{rows}\n ]')
    text = "{\n " + ",\n ".join(parts) + "\n}\n"
    if len(text) > MAX_BYTES:
        raise FreeCellError(f"The store is too large for a backup, of at most {MAX_BYTES:,} bytes.")
    return text


def loads(data: bytes) -> Tables:
    """Return the rows of a file, once each value has been checked for its type and range."""
    fields, tables = _fields(data), Tables()
    for name in fields.keys() - _COLUMNS.keys():
        raise FreeCellError(f"{_DAMAGED}: {shown(name)} is not one of its tables.")
    for name in _COLUMNS:
        if not isinstance(fields.get(name), list):
            raise FreeCellError(f'{_DAMAGED}: it has no list of "{name}".')
        for number, row in enumerate(fields[name], 1):
            if fault := _fault(name, row) or _add(tables, name, row):
                raise FreeCellError(f'{_DAMAGED} in row {number:,} of "{name}": {fault}.')
    return tables


def well_formed(tables: Tables) -> Tables:
    """Return a store's rows without any that `loads` would refuse, as a damaged store may have."""
    kept = Tables()
    for name in _COLUMNS:
        for row in _rows(tables, name):
            if not _fault(name, row):
                _add(kept, name, row)
    return kept


def _fields(data: bytes) -> dict[str, Any]:
    if data.startswith(SQLITE_HEADER):
        raise FreeCellError("This is a database, not a backup. save_backup makes one of a store.")
    if len(data) > MAX_BYTES:
        raise FreeCellError(f"This file is too large: a backup has at most {MAX_BYTES:,} bytes.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise FreeCellError("This is not a backup file: it is not text in UTF-8.") from None
    if (kind := kind_of(text[:2_000])) in _OTHER_FILES:
        raise FreeCellError(f"This is {_OTHER_FILES[kind]}, not a backup.")
    return json_file.loads(text, "backup", VERSION)


def _rows(tables: Tables, name: str) -> Iterator[_Row]:
    if name not in KEYED:
        return (attempt._asdict() for attempt in tables.attempts)
    return ({KEYED[name][0]: key} | row._asdict() for key, row in getattr(tables, name).items())


def _fault(name: str, row: object) -> str | None:
    columns = _COLUMNS[name]
    if not isinstance(row, dict):
        return f"{shown(row)} is not an object"
    for column in sorted(row.keys() ^ columns.keys()):
        return f'"{column}" is missing' if column in columns else f"{shown(column)} is not a field"
    for column, (what, is_right) in columns.items():
        if not is_right(row[column]):
            return f'"{column}" must be {what}, not {shown(row[column])}'
    return None


def _add(tables: Tables, name: str, row: _Row) -> str | None:
    """Add a row, or return why that cannot be done."""
    if name not in KEYED:
        tables.attempts.append(Attempt(**row))
        return None
    (column, kind), rows = KEYED[name], getattr(tables, name)
    if (key := row.pop(column)) in rows:
        return f"an earlier row has the {column} {shown(key)} too"
    rows[key] = kind(**row)
    return None
