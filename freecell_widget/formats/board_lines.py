"""Sorting the lines of a board's text into headings, cards and what can be passed over."""

import difflib
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..model.arguments import shown
from ..model.errors import InvalidBoardError
from .card_names import is_card, is_gap, words

GAP = "-"
FORMS = (
    "The forms read are Freecell Solver's (optional 'Foundations:' and 'Freecells:', then a column "
    "a line), rows as on screen, Patsolve's, labelled lines ('cascade: QC QS'), Solvitaire's JSON, "
    "and numbered cards ('H9 H6 C12')."
)
_HEADINGS = {
    **dict.fromkeys(("foundations", "foundation", "founds", "home", "homecells"), "foundations"),
    **dict.fromkeys(("freecells", "freecell", "fc", "cells", "reserve"), "cells"),
}
_COLUMN_LABEL = re.compile(r"(?:cascade|column|col|stack|pile|tableau)?\d{0,2}")
_BARE_HEADING = re.compile(r"\W{0,3}(foundations|founds|free ?cells|fc)\b(.*)", re.I)
_LIST_MARK = re.compile(r"\s*(?:\d{1,2}[.)]|[-*•+])\s+(?=\S)")
_PLACED = re.compile(r"(?:    |  \w\w| 10\w)+")
_FOUNDATION = re.compile(r"([CDHS])-(1[0-3]|[0-9ATJQK])")


@dataclass
class Row:
    """A line of cards. GAP keeps the place of an empty cell, or of a hole in a grid."""

    number: int
    words: list[str]
    blanks_before: int = 0
    labelled: bool = False
    column: int | None = None  # the number in its label
    text: str = ""


@dataclass
class Sorted:
    """The parts of a board's text."""

    rows: list[Row] = field(default_factory=list)
    headings: dict[str, Row] = field(default_factory=dict)
    may_omit_empty: bool = False


def sort_lines(lines: list[tuple[int, str]]) -> Sorted:
    """Sort the lines of any form but JSON."""
    found, blanks, prose = Sorted(), 0, None
    for number, line in lines:
        label, rest = _split(line)
        listed = words(rest)
        cards = sum(is_card(word) or bool(_FOUNDATION.fullmatch(word)) for word in listed)
        if label in _HEADINGS and (cards or all(map(is_gap, listed)) or label != "freecell"):
            if _HEADINGS[label] in found.headings:
                raise InvalidBoardError(f"Line {number}: the {_HEADINGS[label]} are given twice.")
            found.headings[_HEADINGS[label]], blanks = Row(number, _placed(rest)), 0
        elif label is None and not re.search(r"[^\s,;\"]", line):
            blanks += 1
        elif label is None or _COLUMN_LABEL.fullmatch(label):
            written = sum(not is_gap(word) for word in listed)
            if label is None and 2 * cards < max(written, 1) and not _is_empty(line):
                # A title or a signature. Between the cards it is more likely a mistake.
                if found.rows and written and not prose:
                    prose = Row(number, listed)
                continue
            if prose:
                found.rows.append(prose)
                return found
            labelled = label is not None
            digits = re.search(r"\d+", label or "")
            row = Row(number, listed if labelled else _in_grid(rest), blanks, labelled, text=rest)
            row.column = int(digits[0]) if digits else None
            found.rows.append(row)
            found.may_omit_empty |= label == "cascade"
            blanks = 0
        elif 2 * cards >= max(len(listed), 1) or _resembles_heading(label, listed):
            raise InvalidBoardError(f"Line {number}: {shown(label)} is not a heading. {FORMS}")
    if not found.headings and found.rows:
        found.rows[0].blanks_before = 0
    _mark_holes(found.rows)
    return found


def _mark_holes(rows: list[Row]) -> None:
    """Where cards are lined up with spaces, put a GAP for each place that is left blank."""
    spans = [[match.span() for match in re.finditer(r"\S+", row.text)] for row in rows]
    for row, line in zip(rows, spans, strict=True):
        if row.labelled or is_delimited(row) or len(row.words) != len(line):
            return
    pitches = Counter(b[0] - a[0] for line in spans for a, b in pairwise(line))
    if not pitches or not all(spans):
        return
    pitch, margin = pitches.most_common(1)[0][0], min(line[0][0] for line in spans)
    for row, line in zip(rows, spans, strict=True):
        blanks = [line[0][0] - margin + 1, *(b[0] - a[1] for a, b in pairwise(line))]
        placed = []
        for spaces, word in zip(blanks, row.words, strict=True):
            placed += [GAP] * (spaces // pitch) + [word]
        row.words = placed


def is_delimited(row: Row) -> bool:
    """Whether the line comes from a grid, which keeps every place."""
    return _fields(row.text) is not None and not re.search(r", \S", row.text)


def _split(line: str) -> tuple[str | None, str]:
    label, colon, rest = line.partition(":")
    if not colon or not line.strip(" \t|:-"):
        if colon and "-" not in line:
            return "", ""
        bare = _BARE_HEADING.fullmatch(line.lstrip())
        if bare is None or not all(_is_content(word) for word in words(bare[2])):
            mark = _LIST_MARK.match(line)
            return None, line[mark.end() :] if mark and line.count("-") < 2 else line
        label, rest = bare[1], bare[2]
    return re.sub(r"[\W_]", "", label).lower(), rest


def _is_content(word: str) -> bool:
    return is_card(word) or is_gap(word) or "-" in word


def _is_empty(line: str) -> bool:
    return line.strip().upper() in ("-", "EMPTY", "(EMPTY)", "[]")


def _resembles_heading(label: str, listed: list[str]) -> bool:
    close = difflib.get_close_matches(label[:20], ("foundations", "freecells"), cutoff=0.8)
    return bool(close) and all(map(_is_content, listed))


def _fields(text: str) -> list[list[str]] | None:
    """The fields of a line from a spreadsheet, if each has at most one word."""
    for delimiter in "\t;,|":
        if delimiter in text:
            fields = [words(part) for part in text.strip(" ").removeprefix("|").split(delimiter)]
            return fields if all(len(part) <= 1 for part in fields) else None
    return None


def _in_grid(text: str) -> list[str]:
    fields = _fields(text)
    listed = [part[0] if part else GAP for part in fields] if fields else words(text)
    return [GAP if is_gap(word) else word for word in listed]


def _placed(text: str) -> list[str]:
    """The words after a heading. Freecell Solver gives each cell four characters."""
    if _PLACED.fullmatch(text):
        return [text[at : at + 4].strip().upper() or GAP for at in range(0, len(text), 4)]
    listed = _in_grid(text)
    if _fields(text) is None:
        return listed
    # The first field is the heading's own, and a spreadsheet pads every line to one width.
    if not words(re.split("[\t;,|]", text)[0]):
        del listed[0]
    written = sum(map(is_gap, words(text)))
    while listed and listed[-1] == GAP and listed.count(GAP) > written:
        listed.pop()
    return listed


def foundation_parts(word: str) -> str:
    """The top card of "H-4" is "4H", and that of "H-0" a gap. Other words stay as they are."""
    match = _FOUNDATION.fullmatch(word)
    return word if match is None else GAP if match[2] == "0" else match[2] + match[1]


def sort_json(text: str) -> Sorted:
    """Sort Solvitaire's JSON."""
    try:
        data = json.JSONDecoder().raw_decode(text)[0]
    except json.JSONDecodeError as error:
        raise InvalidBoardError(f"Line {error.lineno}: the JSON is broken ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise InvalidBoardError(f"This JSON is not a board. {FORMS}") from None
    piles = data.get("tableau piles")
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in piles):
        raise InvalidBoardError(f'The JSON has no list of "tableau piles". {FORMS}')

    def row(items: Any) -> Row:
        if not isinstance(items, list):
            raise InvalidBoardError(f"Expected a list of cards in the JSON, not {shown(items)}.")
        listed = []
        for item in items:
            top = item[-1] if isinstance(item, list) and item else item  # of a whole foundation
            if isinstance(top, str):
                listed += words(top) or [GAP]
            else:
                listed.append(shown(top) if top else GAP)
        return Row(0, listed, labelled=True)

    headings = {name: row(data[name]) for name in ("cells", "foundations") if name in data}
    return Sorted([row(pile) for pile in piles], headings)
