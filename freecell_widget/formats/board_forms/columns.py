"""These readers take each line for a column."""

from collections.abc import Iterator

from ...model.errors import InvalidBoardError
from ...model.rules import FREECELL, SEAHAVEN, Rules
from ..card_names import words
from .grids import grids, hanging_row, has_inner_gap
from .reading import Columns, Reading, has_dealt_shape, into_cells, padded
from .sheet import Sheet


class BlankLinesError(InvalidBoardError):
    """The lines are too few for the columns, and the blank ones are too many."""


def read_columns(sheet: Sheet, rules: Rules | None) -> Iterator[Reading]:
    """Yield the readings with a column a line, labelled or bare."""
    if not _lines_can_be_columns(sheet):
        return
    wanted, lines = (rules or FREECELL).columns, [line.cards for line in sheet.lines]

    def reading(columns: Columns, assumes: bool = False) -> Reading:
        return Reading("columns", columns, sheet.cells or [], sheet.home or (), assumes)

    if sheet.is_labelled:
        columns, may_omit_empty = _labelled_columns(sheet)
        yield reading(columns)
        if may_omit_empty and len(columns) < wanted and (rules or all(lines)):
            yield reading(padded(columns, wanted), assumes=rules is None)
    elif len(lines) >= wanted or (rules is None and _is_fresh_deal(sheet)):
        yield reading(lines)
    elif rules is None and len(lines) >= 4 and not all(lines):
        yield reading(lines)  # Whoever marks one empty column marks them all.
        return
    if not sheet.is_labelled and len(lines) < wanted:
        for columns, blanks_after in _with_blank_columns(sheet, wanted):
            # The line break after the last blank line is often missing.
            has_blanks_for_all = blanks_after >= max(wanted - len(columns) - 1, 1)
            yield reading(padded(columns, wanted), len(columns) < wanted and not has_blanks_for_all)
            if rules is None and 4 <= len(columns) < wanted:
                yield reading(columns, assumes=has_blanks_for_all)
    if not sheet.is_labelled and rules is None and len(lines) < SEAHAVEN.columns:
        spaced = _spread(lines, _blanks(sheet)[1:-1])
        if FREECELL.columns < len(lines) < len(spaced) == SEAHAVEN.columns:
            yield reading(spaced)


def read_patsolve(sheet: Sheet, rules: Rules | None) -> Iterator[Reading]:
    """Yield the reading in which one more line than the game has columns holds the cells."""
    lines = [line.cards for line in sheet.lines]
    if sheet.is_labelled or sheet.cells is not None or not lines:
        return
    if not _lines_can_be_columns(sheet) or (rules is None and _is_fresh_deal(sheet)):
        return
    if len(words(sheet.lines[-1].text)) > (rules or FREECELL).cells:
        return
    if rules and sheet.is_unplayed and set(map(len, lines[:-1])) == {rules.columns}:
        return  # These are the rows of a fresh deal.
    lead, *between, _ = _blanks(sheet)
    counts = (rules.columns,) if rules else (FREECELL.columns, SEAHAVEN.columns)
    for *columns, held in (lines, _spread(lines, between), [[]] * lead + _spread(lines, between)):
        if len(columns) in counts and len(held) <= (rules or FREECELL).cells:
            yield Reading("patsolve", columns, into_cells(held, rules, columns), sheet.home or ())
            return


def _is_fresh_deal(sheet: Sheet) -> bool:
    return sheet.is_unplayed and has_dealt_shape([line.cards for line in sheet.lines])


def _lines_can_be_columns(sheet: Sheet) -> bool:
    """A column has no gap in it. But every line may have the same bullet or margin, and padding."""
    rows = [line.places for line in sheet.lines if line.cards]
    margin = min((row.index(next(filter(None, row))) for row in rows), default=0)
    if any(has_inner_gap(row[margin:]) for row in rows):
        return False
    if sheet.is_labelled or not rows:
        return True
    # Uneven spaces do no harm, unless they line the cards up around empty places.
    grid = [row for row in grids(sheet)[0] if any(row)]
    margin = min(row.index(next(filter(None, row))) for row in grid)
    return hanging_row(grid) is not None or not any(has_inner_gap(row[margin:]) for row in grid)


def _labelled_columns(sheet: Sheet) -> tuple[Columns, bool]:
    """Return the columns, and whether the form lets empty ones be left out."""
    if any(line.index is None for line in sheet.lines):
        may_omit_empty = any(line.label == "cascade" for line in sheet.lines)
        return [line.cards for line in sheet.lines], may_omit_empty
    numbered = {}
    for line in sheet.lines:
        if line.index in numbered:
            raise InvalidBoardError(f"Line {line.number}: column {line.index} is given twice.")
        numbered[line.index or 0] = line.cards
    indices = range(min(*numbered, 1), max(numbered) + 1)
    return [numbered.get(index, []) for index in indices], True


def _blanks(sheet: Sheet) -> list[int]:
    return [*(line.blanks_before for line in sheet.lines), sheet.blanks_after]


def _spread(lines: Columns, between: list[int]) -> Columns:
    columns = lines[:1]
    for blanks, line in zip(between, lines[1:], strict=True):
        columns += [*([] for _ in range(min(blanks, 10))), line]
    return columns


def _with_blank_columns(sheet: Sheet, wanted: int) -> Iterator[tuple[Columns, int]]:
    """Yield the columns up to the last with cards, and how many blank lines follow it.

    Blank lines are empty columns as far as the count needs them, and otherwise spacing.
    """
    lines = [line.cards for line in sheet.lines]
    if not lines:
        yield [], wanted
        return
    missing, (lead, *between, after) = wanted - len(lines), _blanks(sheet)
    # Every line may be followed by the same number of blank ones.
    spacing = min(between, default=0) + 1
    is_even = spacing > 1 and all((blanks + 1) % spacing == 0 for blanks in between)
    found = False
    for step in (1, spacing) if is_even else (1,):
        inner = [(blanks + 1) // step - 1 for blanks in between]
        if (left := missing - sum(inner)) >= 0:
            found, columns = True, _spread(lines, inner)
            yield [[]] * min(lead // step, left) + columns, after // step
            if lead >= step and after // step >= left:  # The first blank line may be spacing.
                yield columns, after // step
    if not found:
        raise BlankLinesError(
            f"{len(lines)} columns have cards, and the blank lines could be spacing or empty "
            "columns. Start each column's line with a colon, the empty ones too."
        )
