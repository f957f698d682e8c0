"""These readers take each line for a row, as the cards lie on a screen."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ...model.errors import InvalidBoardError
from ...model.rules import FREECELL, SEAHAVEN, Rules
from .grids import Grid, columns_of, grids, hanging_row, has_inner_gap, is_delimited
from .reading import Columns, Places, Reading, has_dealt_shape, into_cells, padded
from .sheet import Sheet

USUAL_WIDTHS = (FREECELL.columns, SEAHAVEN.columns)


def read_rows(sheet: Sheet, rules: Rules | None) -> Iterator[Reading]:
    """Yield the readings with a row a line. A deal's last line may hold the cards of the cells."""
    if not _lines_can_be_rows(sheet):
        return
    candidates = _grids(sheet)
    for grid in candidates:
        for reading in _readings_of(grid, candidates[0], sheet, rules):
            placed = replace(reading, cells=sheet.cells or [], home=sheet.home or ())
            if not sheet.is_labelled or any(map(has_inner_gap, grid)):
                yield placed
            else:
                yield from _behind_labels(placed, sheet, rules)
    *upper, last = candidates[0]
    held = [card for card in last if card]
    if rules and sheet.cells is None and upper and len(held) == len(rules.dealt_cells):
        for reading in _readings_of(upper, upper, sheet, rules):
            if has_dealt_shape(reading.columns) and not reading.assumes:
                yield replace(reading, cells=into_cells(held, rules, reading.columns))
    if (at := hanging_row(candidates[0])) and any(None in line.places for line in sheet.lines):
        raise InvalidBoardError(
            f"Line {sheet.lines[at].number}: a card lies under an empty place, so these are not "
            "rows, and a column can have no gap in it."
        )


def read_screen(sheet: Sheet, rules: Rules | None) -> Iterator[Reading]:
    """Yield the readings whose first line has the cells on the left, and then the foundations."""
    if sheet.has_headings or sheet.is_labelled or not _lines_can_be_rows(sheet, first=2):
        return
    # Spaces before every line are empty places on the left, or else a margin.
    unindented = replace(sheet, margin=(0, 0))
    candidates = _grids(sheet)
    candidates += [grid for grid in _grids(unindented) if grid not in candidates]
    for top, *grid in candidates:
        is_full_row = None not in top and bool(grid) and len(top) == len(grid[0])
        for reading in _readings_of(grid, candidates[0], unindented, rules):
            for cells, home, assumes in _split_top_row(top, (rules or FREECELL).cells):
                if any(home) or not is_full_row:
                    yield replace(
                        reading,
                        layout="screen",
                        cells=cells,
                        home=[card for card in home if card],
                        assumes=assumes or reading.assumes,
                    )


def read_deck(sheet: Sheet, rules: Rules | None) -> Iterator[Reading]:
    """Yield the deal of a whole deck that is written on one line."""
    if len(sheet.lines) == 1 and sheet.is_unplayed:
        cards, game = sheet.lines[0].cards, rules or FREECELL
        dealt = len(cards) - len(game.dealt_cells)
        columns = [cards[first : dealt : game.columns] for first in range(game.columns)]
        yield Reading("deck", columns, into_cells(cards[dealt:], game, columns))


def _behind_labels(reading: Reading, sheet: Sheet, rules: Rules | None) -> Iterator[Reading]:
    """Labelled lines are columns, unless their lengths say otherwise."""
    width = len(reading.columns)
    if width not in ((rules.columns,) if rules else USUAL_WIDTHS):
        lines = [line.cards for line in sheet.lines]
        are_columns = len(lines) == FREECELL.columns or has_dealt_shape(lines)
        if rules is None and reading.is_fresh and not are_columns:
            yield reading
        return
    has_marks = any(None in line.places for line in sheet.lines)
    is_fresh = sheet.is_unplayed and has_dealt_shape(reading.columns)
    if rules and len(sheet.lines) == rules.columns and not has_marks:
        return
    full_rows = sum(len(line.cards) == width for line in sheet.lines)
    if rules is None and not (has_marks or is_fresh) and 4 <= len(sheet.lines) < FREECELL.columns:
        if full_rows >= 4:  # These may just as well be the columns of a narrow game.
            yield replace(reading, is_guess=True)
    elif not (reading.assumes or reading.is_guess):
        yield reading


def _lines_can_be_rows(sheet: Sheet, first: int = 1) -> bool:
    """No row is empty. Uneven blank lines are empty columns, unless the lines are full rows."""
    is_even = len({line.blanks_before for line in sheet.lines[first:]}) <= 1
    is_wide = sum(len(line.places) in USUAL_WIDTHS for line in sheet.lines) >= 4
    return bool(sheet.lines) and (is_even or is_wide) and all(line.cards for line in sheet.lines)


def _grids(sheet: Sheet) -> list[Grid]:
    found = grids(sheet)
    # A dash before every line is as often a bullet as an empty first column.
    if all(line.text.lstrip().startswith("- ") for line in sheet.lines):
        bare = [row[1:] for row in found[0]]
        found += [bare] if max(map(len, bare)) in USUAL_WIDTHS else []
    return found


def _readings_of(
    grid: Grid, tightest: Grid, sheet: Sheet, rules: Rules | None
) -> Iterator[Reading]:
    """Yield the columns of a grid, at each width that it may have."""
    if hanging_row(grid) is not None:
        return
    # Tabs come from a spreadsheet, which closes up no gaps.
    has_tabs = "\t" in sheet.lines[0].text.strip() and not sheet.is_labelled
    keeps_places = any(None in row for row in tightest)
    has_short_rows = not has_tabs and any(len(a) > len(b) for a, b in pairwise(grid))
    for columns, assumes in _widths(columns_of(grid), grid, sheet, rules):
        is_fresh = sheet.is_unplayed and has_dealt_shape(columns) and all(columns)
        is_unusual = rules is None and len(columns) not in USUAL_WIDTHS
        if keeps_places:
            yield Reading("rows", columns, [], assumes=assumes)
        elif is_fresh or not (is_unusual or has_short_rows or assumes):
            yield Reading("rows", columns, [], assumes=is_unusual)
        elif not is_unusual:
            # A line for each column hides rows well, unless the lines have a deal's lengths.
            lines = [line.cards for line in sheet.lines]
            is_rival = len(lines) >= len(columns) and not has_dealt_shape(lines)
            is_doubtful = assumes and not (is_rival and has_short_rows)
            yield Reading("rows", columns, [], assumes=is_doubtful, is_guess=has_short_rows)


def _widths(
    columns: Columns, grid: Grid, sheet: Sheet, rules: Rules | None
) -> Iterator[tuple[Columns, bool]]:
    """Yield the columns with margins dropped or empty ones added, and whether that is assumed."""
    wanted, texts = (rules or FREECELL).columns, [line.text.strip() for line in sheet.lines]
    if len(columns) >= wanted + 2 and all(text[0] == text[-1] == "|" for text in texts):
        columns = columns[1:-1]  # These are the borders of a table.
    if rules is None or len(columns) == wanted:
        yield columns, False
    ends_in_a_gap = len(set(map(len, grid))) == 1 and any(row[-1:] == [None] for row in grid)
    if len(columns) < wanted and not ends_in_a_gap:
        yield padded(columns, wanted), not any(map(has_inner_gap, grid))
    # Blank fields and spaces may be a margin, but a written mark is always a column.
    has_marks = not is_delimited(sheet) and any(None in line.places for line in sheet.lines)
    lefts = [] if has_marks else range(len(columns) - wanted + 1)
    if sheet.margin and is_delimited(sheet) and sheet.margin[1] in lefts:
        lefts = [sheet.margin[1]]
    for left in lefts:
        if len(columns) > wanted and not any(columns[:left] + columns[left + wanted :]):
            yield columns[left : left + wanted], False


def _split_top_row(top: Places, cell_count: int) -> Iterator[tuple[Places, Places, bool]]:
    """Yield the cells and the foundations of a top row, and whether the split is assumed."""
    yield top[:cell_count], top[cell_count:], False
    if None not in top:  # The spaces may have been closed up.
        for split in range(min(cell_count, len(top))):
            yield top[:split], top[split:], True
