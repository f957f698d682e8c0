"""The command writes a solution as the field "solution" of a record, in JSON or CSV."""

import csv
import json
import re

from ...model.errors import InvalidMoveError
from ..text import plain_lines

_JSON = re.compile(r'^[ \t]*\{(?=[^{}]*"solution"\s*:)', re.M)
_CSV_HEADER = re.compile(r'^(?=.*\b(?:verdict|wins)\b).*([,;\t])[ "]{0,3}solution\b.*', re.I | re.M)


def solution_field(text: str) -> str | None:
    """Return the moves in a record, or None if the text is no record."""
    text = "\n".join(line for _, line in plain_lines(text))
    try:
        if opening := _JSON.search(text):
            moves = json.JSONDecoder().raw_decode(text, opening.end() - 1)[0].get("solution")
        elif (header := _CSV_HEADER.search(text)) and header[0].count(header[1]) > 2:
            lines = text[header.start() :].lower().split("\n")
            rows = csv.DictReader(lines, delimiter=header[1], skipinitialspace=True)
            fields = (v for row in rows for k, v in row.items() if str(k).strip() == "solution")
            moves = next(filter(None, fields), "")
        else:
            return None
    except (ValueError, RecursionError, csv.Error) as error:
        raise InvalidMoveError(f"This record of a solution is broken: {error}.") from None
    if not (isinstance(moves, str) and moves):
        raise InvalidMoveError('There are no moves in this text: its "solution" is empty.')
    return moves
