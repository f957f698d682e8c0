"""The command writes a solution as the field "solution" of a record, in JSON or CSV."""

import csv
import io
import json
import re

from ...model.errors import InvalidMoveError

_JSON = re.compile(r'\s*\{\s*"[^{}]*(?<=")solution"\s*:')
_CSV_HEADER = re.compile(r'\s*(?:"?\w+"?([,;\t]))+"?solution"?(?:\1[^\n]*)?\r?\n')


def solution_field(text: str) -> str | None:
    """Return the moves in a record, or None if the text is no record."""
    try:
        if _JSON.match(text):
            moves = json.JSONDecoder().raw_decode(text.lstrip())[0].get("solution")
        elif header := _CSV_HEADER.match(text[:1_000]):
            rows = csv.DictReader(io.StringIO(text.lstrip(), newline=""), delimiter=header[1])
            moves = next(rows, {}).get("solution")
        else:
            return None
    except (ValueError, RecursionError, csv.Error) as error:
        raise InvalidMoveError(f"This record of a solution is broken: {error}.") from None
    if not isinstance(moves, str):
        raise InvalidMoveError('There are no moves in this text: its "solution" is empty.')
    return moves
