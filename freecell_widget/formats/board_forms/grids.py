"""A grid puts each card of a sheet in a place across its line. A sheet may allow several grids."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from ...model.rules import FREECELL
from .fields import fields
from .reading import Columns, Places
from .sheet import CardLine, Sheet

Grid = list[Places]
NARROWEST, WIDEST = 3, 8  # A column of cards that are lined up takes this many characters.
MOST_PLACES = 16  # No screen is wider than ten cells, four foundations and two margins.


def is_delimited(sheet: Sheet) -> bool:
    return any(fields(line.text) for line in sheet.lines)


def grids(sheet: Sheet) -> list[Grid]:
    """Return the grids that the spaces allow, the tightest first, or else the words as written."""
    return list(_lined_up(sheet)) or [[line.places for line in sheet.lines]]


def has_inner_gap(row: Places) -> bool:
    """Return whether a card comes after an empty place."""
    return any(before is None and card for before, card in pairwise(row))


def hanging_row(grid: Grid) -> int | None:
    """Return the index of the first row in which a card hangs under an empty place."""
    for at, (upper, lower) in enumerate(pairwise(grid), 1):
        if any(card and not above for above, card in zip_longest(upper, lower)):
            return at
    return None


def columns_of(grid: Grid) -> Columns:
    return [[card for card in column if card] for column in zip_longest(*grid)]


def _lined_up(sheet: Sheet) -> Iterator[Grid]:
    """Yield a grid for each width of a column under which all the cards line up."""
    spans = [[word.span() for word in re.finditer(r"\S+", line.text)] for line in sheet.lines]
    pairs = list(zip(sheet.lines, spans, strict=True))
    if not all(found and len(found) == len(line.places) for line, found in pairs):
        return
    if is_delimited(sheet) or any(None in line.places for line in sheet.lines):
        return  # Fields or marks keep the places, and spaces mean nothing beside them.
    margin = min(found[0][0] for found in spans)
    if sheet.is_labelled:
        margin = min(margin, 1)  # One space belongs to the label.
    elif sheet.margin:
        margin = min(margin, sheet.margin[0])
    seen = []
    for side in (0, 1):  # A ten may be wider than other cards, which line up left or right.
        marks = sorted({span[side] - side for found in spans for span in found})
        step = math.gcd(*(mark - marks[0] for mark in marks))
        # Where either spacing leaves columns empty, the usual single space beats twice that pitch.
        is_spread = step == 2 * NARROWEST and marks[-1] - marks[0] >= step * len(marks)
        is_tight = is_spread and (marks[-1] - margin) // NARROWEST < FREECELL.columns
        for pitch in range(NARROWEST if is_tight else step or WIDEST, NARROWEST - 1, -1):
            if step % pitch == 0 and (marks[-1] - margin) // pitch < MOST_PLACES:
                grid = [
                    _spread(line, [(span[side] - side - margin) // pitch for span in found])
                    for line, found in pairs
                ]
                if grid not in seen:
                    seen.append(grid)
                    yield grid


def _spread(line: CardLine, indices: list[int]) -> Places:
    at = dict(zip(indices, line.places, strict=True))
    return [at.get(index) for index in range(indices[-1] + 1)]
