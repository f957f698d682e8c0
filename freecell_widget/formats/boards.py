"""Reading a board, in whichever form it is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, dropwhile, pairwise, zip_longest

from ..model.board import Board
from ..model.cards import Card
from ..model.errors import InvalidBoardError
from ..model.rules import CELL_NAMES, EIGHT_OFF, FREECELL, SEAHAVEN, Rules, checked_rules
from .board_lines import (
    FORMS,
    GAP,
    Row,
    Sorted,
    foundation_parts,
    is_delimited,
    sort_json,
    sort_lines,
)
from .card_names import ace_number, card_of
from .text import Source, check_size, plain_lines, text_of

MAX_CHARACTERS = 100_000
Grid = list[list[Card | None]]
Columns = list[list[Card]]


def read_board(text: Source, *, rules: Rules | None = None) -> Board:
    """Read a board from text or from a file. The form is found out; docs/formats.md lists them.

    No form says how columns build. Without `rules` the game is FreeCell, with the columns, ranks
    and cells that the text has (at least four cells), unless it is a fresh deal of Seahaven Towers
    or Eight Off. A wrong board raises InvalidBoardError with the line and the cause.

    >>> read_board(str(fc.deal(617)).lower().replace("h", "♥")) == fc.deal(617)
    True
    """
    return parse_board(text_of(text, MAX_CHARACTERS, InvalidBoardError), rules)


def parse_board(text: str, rules: Rules | None = None) -> Board:
    """`read_board` for text that must never be taken for a file's name."""
    check_size(text, MAX_CHARACTERS, InvalidBoardError)
    rules = None if rules is None else checked_rules(rules)
    lines = plain_lines(text)
    in_json = list(dropwhile(lambda line: not line.lstrip().startswith("{"), dict(lines).values()))
    found = sort_json("\n".join(in_json).lstrip()) if in_json else sort_lines(lines)
    if not found.rows and "foundations" not in found.headings:
        raise InvalidBoardError(f"There is no board in this text. {FORMS}")
    ace = ace_number(word for row in (*found.rows, *found.headings.values()) for word in row.words)
    grid = [_cards(row, ace) for row in found.rows]
    cells = _cards(found.headings["cells"], ace) if "cells" in found.headings else None
    foundations = _foundations(found.headings.get("foundations", Row(0, [])), ace)
    columns, extra = _arrange(found, grid, rules)
    if extra:
        cells = _into_cells(extra, rules or _guess_rules(columns, [*extra], foundations))
    rules = rules or _guess_rules(columns, cells or [], foundations)
    try:
        return Board(columns, cells=cells or (), foundations=foundations, rules=rules)
    except ValueError as error:
        raise InvalidBoardError(f"{error}{_doubled_lines(found, grid)}") from None


def _into_cells(cards: list[Card], rules: Rules) -> list[Card | None]:
    """Neither Patsolve nor a row of cards says which cells are meant: take those of a deal."""
    if len(rules.dealt_cells) != len(cards):
        return [*cards]
    dealt = dict(zip(rules.dealt_cells, cards, strict=True))
    return [dealt.get(name) for name in CELL_NAMES[: CELL_NAMES.index(max(dealt)) + 1]]


@contextmanager
def _on_line(row: Row) -> Iterator[None]:
    try:
        yield
    except InvalidBoardError as error:
        raise InvalidBoardError(f"Line {row.number}: {error}" if row.number else error) from None


def _cards(row: Row, ace: int) -> list[Card | None]:
    with _on_line(row):
        return [None if word == GAP else card_of(word, ace) for word in row.words]


def _foundations(row: Row, ace: int) -> list[int]:
    ranks = [0, 0, 0, 0]
    for word in row.words:
        with _on_line(row):
            if (top := foundation_parts(word)) == GAP:
                continue
            try:
                card = card_of(top, ace if top == word else 1)
            except InvalidBoardError:
                raise InvalidBoardError(
                    f"{word[:20]!r} is not a foundation: write the suit and its top rank, as in "
                    '"H-4", or the top card, "4H".'
                ) from None
            if ranks[card % 4]:
                raise InvalidBoardError(f"The foundation of {card.suit} is given twice.")
            ranks[card % 4] = card.rank
    return ranks


def _arrange(found: Sorted, grid: Grid, rules: Rules | None) -> tuple[Columns, list[Card]]:
    """The columns, and the cards of an unlabelled last line that are for the cells."""
    lines = [[card for card in row if card] for row in grid]
    wanted, count = (rules or FREECELL).columns, len(lines)
    may_hold_cells = "cells" not in found.headings
    numbers = [row.column for row in found.rows]
    # Rows on the screen may be numbered too.
    labelled = any(row.labelled for row in found.rows)
    as_rows = bool(lines) and (not labelled or (None not in numbers and count != wanted))
    as_rows = as_rows and _is_rows(found, grid, lines, rules)
    if lines and None not in numbers and not as_rows:
        return _by_number(found.rows, lines, rules), []
    if (labelled and not as_rows) or not lines:
        return _padded(lines, wanted) if found.may_omit_empty or not lines else lines, []
    if as_rows:
        dealt = may_hold_cells and rules and len(rules.dealt_cells) == len(lines[-1])
        across = zip_longest(*(grid[:-1] if dealt else grid))
        columns = [[card for card in column if card] for column in across]
        for end in (-1, 0):  # a spreadsheet's margins
            while len(columns) > wanted and not columns[end]:
                del columns[end]
        return _padded(columns, wanted), lines[-1] if dealt else []
    patsolve = count == wanted + 1 or (rules is None and count == SEAHAVEN.columns + 1)
    may_hold_cells &= len(lines[-1]) <= (rules or FREECELL).cells
    if patsolve and may_hold_cells and (rules or not _is_dealt(lines)):
        return lines[:-1], lines[-1]
    if count >= wanted or (rules is None and _is_dealt(lines) and not found.headings):
        return lines, []
    return _with_empty_columns(found, lines, wanted), []


def _padded(columns: Columns, wanted: int) -> Columns:
    return columns + [[] for _ in range(wanted - len(columns))]


def _is_dealt(lines: Columns) -> bool:
    """Whether the lengths are those of a whole deck dealt from left to right."""
    sizes = list(map(len, lines))
    return sizes == sorted(sizes, reverse=True) and sizes[0] - sizes[-1] <= 1


def _by_number(rows: list[Row], lines: Columns, rules: Rules | None) -> Columns:
    """Columns labelled from 0 or from 1, in any order, the empty ones perhaps left out."""
    numbered: dict[int, list[Card]] = {}
    for row, line in zip(rows, lines, strict=True):
        if row.column in numbered:
            raise InvalidBoardError(f"Line {row.number}: column {row.column} is given twice.")
        numbered[row.column or 0] = line
    columns = [numbered.get(n, []) for n in range(0 if 0 in numbered else 1, max(numbered) + 1)]
    if rules is None and _is_dealt(columns):
        return columns
    return _padded(columns, (rules or FREECELL).columns)


def _is_rows(found: Sorted, grid: Grid, lines: Columns, rules: Rules | None) -> bool:
    """Whether the lines are rows as on screen, and not columns."""
    holes = [[card is None for card in row] for row in grid]
    indent = min((row.index(False) for row in holes if False in row), default=0)
    places = (pair for upper, lower in pairwise(grid) for pair in zip_longest(upper, lower))
    # A card after a hole shows that places have a meaning, if no card hangs under a hole.
    has_holes = any(row[indent:] != sorted(row[indent:]) for row in holes)
    if has_holes and all(above or not card for above, card in places):
        return True
    width, sizes = len(lines[0]), list(map(len, lines))
    widths = (rules.columns,) if rules else (8, 10)
    if width not in widths or (rules is None and _is_dealt(lines)):
        return False
    full = sum(size == width for size in sizes)
    # One card too many or too few is a slip in a row, which the check of the deck will name.
    even = sum(abs(size - width) for size in sizes[:-1]) <= 1
    fits = even and (len(lines) != rules.columns if rules else len(lines) < 8)
    tapers = full > 2 and sizes == sorted(sizes, reverse=True) and not _is_dealt(lines)
    played = any(
        w != GAP and not w.endswith("-0") for row in found.headings.values() for w in row.words
    )
    if fits and (not played or full == len(lines)):
        return True
    if tapers and all(map(_keeps_places, found.rows[full:])):
        return True
    if tapers:
        raise InvalidBoardError(
            f"Line {found.rows[full].number}: these look like rows as on screen, but nothing shows "
            "which columns the short rows belong to. Write - for each empty place. If they are "
            "columns, start each line with a colon."
        )
    return False


def _keeps_places(row: Row) -> bool:
    return is_delimited(row) or GAP in row.words


def _with_empty_columns(found: Sorted, lines: Columns, wanted: int) -> Columns:
    """Blank lines are empty columns as far as the count needs them, and otherwise spacing."""
    missing = wanted - len(lines)
    lead, *gaps = (row.blanks_before for row in found.rows)
    if sum(gaps) > missing:  # perhaps every line is followed by a blank one
        lead, gaps = lead // (min(gaps) + 1), [(gap + 1) // (min(gaps) + 1) - 1 for gap in gaps]
    if sum(gaps) > missing:
        raise InvalidBoardError(
            f"{len(lines)} columns have cards, and the blank lines could be spacing or empty "
            "columns. Start each column's line with a colon, the empty ones too."
        )
    columns: Columns = []
    for gap, line in zip([min(lead, missing - sum(gaps)), *gaps], lines, strict=True):
        columns += [*([] for _ in range(gap)), line]
    return _padded(columns, wanted)


def _guess_rules(columns: Columns, cells: list[Card | None], foundations: list[int]) -> Rules:
    if not 4 <= len(columns) <= 10:
        raise InvalidBoardError(
            f"A board has 4 to 10 columns, and this has {len(columns)}. {FORMS}"
        )
    sizes, held = set(map(len, columns)), sum(card is not None for card in cells)
    if (len(columns), sizes, held) == (10, {5}, 2) and not any(cells[4:]):
        return SEAHAVEN
    if (len(columns), sizes, held) == (8, {6}, 4) and 4 < len(cells) <= 8:
        return EIGHT_OFF
    cards = [card for card in chain(cells, *columns) if card]
    ranks = max(1, *foundations, *(card.rank for card in cards))
    # Only a whole short deck is one: otherwise cards are missing from a full deck.
    ranks = ranks if len(set(cards)) + sum(foundations) >= 4 * ranks - 1 else 13
    return Rules(columns=len(columns), cells=min(max(len(cells), 4), 10), ranks=ranks)


def _doubled_lines(found: Sorted, grid: Grid) -> str:
    places: dict[Card, list[int]] = {}
    for row, cards in zip(found.rows, grid, strict=True):
        for card in filter(None, cards):
            places.setdefault(card, []).append(row.number)
    return "".join(
        f" {card} is on lines {numbers[0]} and {numbers[1]}."
        for card, numbers in places.items()
        if len(numbers) > 1 and numbers[0]
    )
