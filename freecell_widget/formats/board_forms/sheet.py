"""A sheet is the lines of a text, sorted into headings, lines of cards, and what is passed over."""

import re
from dataclasses import dataclass, field

from ...model.arguments import shown
from ...model.cards import Card
from ...model.errors import InvalidBoardError, refused_as
from ..card_names import GAP, Numbering, card_of, is_card, is_gap, is_rank, numbering_of, words
from .fields import foundation_top, heading_words, leading_fields, placed_words
from .reading import FORMS, Places, foundations_of

_HEADINGS = {
    name + plural: kind
    for kind, names in {
        "foundations": ("foundation", "home", "homecell"),
        "cells": ("freecell", "fc", "cell", "reserve"),
    }.items()
    for name in names
    for plural in ("", "s")
} | {"founds": "foundations"}
# These label one pile, with its number. Programs use "f" for both, so the other labels decide.
_PILES = _HEADINGS | {"o": "cells", "open": "cells", "h": "foundations", "f": "f"}
_PILE_LABEL = re.compile(f"({'|'.join(_PILES)})(\\d{{1,2}})")
_COLUMN_LABEL = re.compile(r"(?:cascade|column|col|stack|pile|tableau|c(?=\d))?(\d{0,2})")
_BARE_HEADING = re.compile(r"\W{0,3}(foundations|founds|free ?cells|fc)\b(.*)", re.I)
RULES_LINE = re.compile(r"\W{0,12}rules[ *_]{0,3}:", re.I)
_LIST_MARK = re.compile(r" *(?:\d{1,2}[.)](?:\s|$)|[•+](?=\s))")


@dataclass
class CardLine:
    """This line of cards is a column or a row. In `places`, None is an empty place.

    Attributes:
        text: what follows the label, with its spaces.
        label: the label in lower case, which is "" for a bare colon and None for no label.
        index: the number in the label.
        blanks_before: how many lines before it are blank, or have only marks.
    """

    number: int
    text: str
    words: list[str]
    label: str | None = None
    index: int | None = None
    blanks_before: int = 0
    places: Places = field(default_factory=list)

    @property
    def cards(self) -> list[Card]:
        return [card for card in self.places if card]


@dataclass
class Sheet:
    """The cells and the cards at home are None where the text has no heading for them.

    Attributes:
        margin: the spaces, and the empty fields, before the first heading.
    """

    lines: list[CardLine] = field(default_factory=list)
    cells: Places | None = None
    home: list[Card] | None = None
    margin: tuple[int, int] | None = None
    blanks_after: int = 0

    @property
    def has_headings(self) -> bool:
        return self.margin is not None

    @property
    def is_labelled(self) -> bool:
        return any(line.label is not None for line in self.lines)

    @property
    def is_unplayed(self) -> bool:
        return not (self.home or any(self.cells or ()))


def read_sheet(lines: list[tuple[int, str]]) -> Sheet:
    """Sort numbered lines. A word among the cards that is not a card is an error."""
    sheet = Sheet()
    headings: dict[str, CardLine] = {}
    piles: dict[str, list[CardLine]] = {}
    prose: list[CardLine] = []
    marked_blanks = 0
    for number, text in lines:
        label, rest = _split_label(text)
        listed = words(rest)
        cards = sum(is_card(foundation_top(word)) or word.endswith("-0") for word in listed)
        written = sum(not is_gap(word) for word in listed)
        pile, column = _PILE_LABEL.fullmatch(label or ""), _COLUMN_LABEL.fullmatch(label or "")
        if (label in _HEADINGS or pile) and (cards or not written or not _may_be_title(label)):
            line = CardLine(
                number, rest, heading_words(rest), label, int(pile[2]) if pile else None
            )
            if pile:
                piles.setdefault(_PILES[pile[1]], []).append(line)
            elif headings.setdefault(_HEADINGS[label or ""], line) is not line:
                raise InvalidBoardError(
                    f"Line {number}: the {_HEADINGS[label or '']} are given twice. If this text "
                    "has several boards, give only one."
                )
            sheet.margin = sheet.margin or (len(text) - len(text.lstrip(" ")), leading_fields(text))
            sheet.blanks_after = 0
        elif label is None and not written and not _says_empty(text, rest):
            is_blank, is_marked = _is_blank(text), not _is_ruler(text)
            sheet.blanks_after += is_blank or is_marked
            marked_blanks += is_marked and not is_blank and not sheet.lines
        elif label is None and 2 * cards < written:
            prose.append(CardLine(number, rest, listed, blanks_before=len(sheet.lines)))
        elif column:
            if not sheet.lines and not sheet.has_headings:
                sheet.blanks_after = marked_blanks  # Blank lines at the top are no columns.
            index = int(column[1]) if column[1] else None
            line = CardLine(number, rest, placed_words(rest), label, index, sheet.blanks_after)
            sheet.lines.append(line)
            sheet.blanks_after = 0
        elif 2 * cards >= max(len(listed), 1) or _resembles_heading(label or "", listed):
            raise InvalidBoardError(f"Line {number}: {shown(label)} is not a heading. {FORMS}")
    _check_prose(prose, len(sheet.lines))
    _merge_piles(piles, headings)
    _read_cards(sheet, headings)
    return sheet


def has_pile_label(text: str) -> bool:
    """Return whether a line is a heading, or has a column's label other than a bare number."""
    label = _split_label(text)[0]
    if label is None or label.isdigit():
        return False
    return bool(
        label in _HEADINGS or _PILE_LABEL.fullmatch(label) or _COLUMN_LABEL.fullmatch(label)
    )


def _split_label(text: str) -> tuple[str | None, str]:
    label, colon, rest = text.partition(":")
    if colon and (text.strip(" \t|:-") or ("-" not in label and "--" not in text)):
        return re.sub(r"[\W_]", "", label).lower(), rest
    bare = _BARE_HEADING.fullmatch(text.lstrip())
    if bare and all(map(_is_content, words(bare[2]))):
        return bare[1].replace(" ", "").lower(), bare[2]
    mark = _LIST_MARK.match(text)
    return None, text[mark.end() :] if mark else text


def _may_be_title(label: str | None) -> bool:
    return (label or "").rstrip("0123456789") == "freecell"  # as in "FreeCell: a hard one"


def _says_empty(text: str, rest: str) -> bool:
    """Return whether a line has a mark for an empty column, or only its number in a list."""
    return rest.strip().upper() in ("-", "EMPTY", "(EMPTY)", "[]") or bool(text and not rest)


def _is_blank(text: str) -> bool:
    return not re.search(r"[^\s,;\"]", text)


def _is_ruler(text: str) -> bool:
    return bool(re.search(r"---|___|\*\*\*|\.\.\.\.|:", text))


def _is_content(word: str) -> bool:
    return is_card(word) or is_gap(word) or "-" in word


def _resembles_heading(label: str, listed: list[str]) -> bool:
    import difflib  # Every page would otherwise compile this at the start.

    close = difflib.get_close_matches(label[:20], ("foundations", "freecells"), cutoff=0.8)
    return bool(close) and all(map(_is_content, listed))


def _check_prose(prose: list[CardLine], card_lines: int) -> None:
    """A title or a signature is passed over. Between the cards it is more likely a mistake."""
    if not card_lines and sum(is_rank(word) for line in prose for word in line.words) >= 16:
        faces = {word for line in prose for word in line.words}
        if faces >= set("JQK") or faces >= {"11", "12", "13"}:
            raise InvalidBoardError(
                "These cards have ranks but no suits. Write each with its suit, as in 5H or 10♣."
            )
    for line in prose:
        if 0 < line.blanks_before < card_lines:
            with refused_as(InvalidBoardError, f"Line {line.number}: "):
                card_of(next(w for w in line.words if not is_card(w) and not is_gap(w)))


def _merge_piles(piles: dict[str, list[CardLine]], headings: dict[str, CardLine]) -> None:
    """Turn lines such as "O1: 5H" into one heading for each kind of pile."""
    if lines := piles.pop("f", None):
        missing = {"cells", "foundations"} - piles.keys() - headings.keys()
        if len(missing) != 1 and any(map(is_card, (w for line in lines for w in line.words))):
            raise InvalidBoardError(
                f"Line {lines[0].number}: F could stand for a free cell or for a foundation. "
                'Write "Freecells:" and "Foundations:" instead.'
            )
        piles |= dict.fromkeys(sorted(missing)[:1], lines)
    for kind, lines in piles.items():
        indices = [line.index or 0 for line in lines]
        if kind in headings or len(set(indices)) < len(indices):
            raise InvalidBoardError(f"Line {lines[-1].number}: the {kind} are given twice.")
        listed = [word for line in lines for word in line.words]
        if kind == "cells":
            first = min(*indices, 1)
            listed = [GAP] * (max(indices) + 1 - first)
            for index, line in zip(indices, lines, strict=True):
                held = [word for word in line.words if word != GAP] or [GAP]
                if len(held) > 1:
                    raise InvalidBoardError(f"Line {line.number}: a cell holds only one card.")
                listed[index - first] = held[0]
        headings[kind] = CardLine(lines[0].number, "", listed)


def _read_cards(sheet: Sheet, headings: dict[str, CardLine]) -> None:
    numbering = numbering_of(w for line in (*sheet.lines, *headings.values()) for w in line.words)
    for line in filter(None, (*sheet.lines, headings.get("cells"))):
        with refused_as(InvalidBoardError, f"Line {line.number}: "):
            line.places = [None if w == GAP else card_of(w, numbering) for w in line.words]
    if "cells" in headings:
        sheet.cells = headings["cells"].places
    if "foundations" in headings:
        with refused_as(InvalidBoardError, f"Line {headings['foundations'].number}: "):
            sheet.home = home_cards(headings["foundations"].words, numbering)
            foundations_of(sheet.home)


def home_cards(listed: list[str], numbering: Numbering = "ace is 1") -> list[Card]:
    """Return the cards that words such as "H-4" and "4H" put on the foundations."""
    cards = []
    for word in listed:
        if (top := foundation_top(word)) == GAP:
            continue
        try:
            cards.append(card_of(top, numbering if top == word else "ace is 1"))
        except InvalidBoardError:
            raise InvalidBoardError(
                f"{word[:20]!r} is not a foundation: write the suit and its top rank, as in "
                '"H-4", or the top card, "4H".'
            ) from None
    return cards
