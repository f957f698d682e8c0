"""These forms spell out each move on a line: Freecell Solver's, Patsolve's, and course work's."""

import re
from collections.abc import Iterator
from functools import partial

from ...model.arguments import shown
from ...model.board import Board
from ...model.errors import IllegalMoveError, InvalidMoveError, refused_as
from ...model.move import Move
from ...model.rules import CELL_NAMES, COLUMN_NAMES, HOME
from ..card_names import Numbering, card_of, is_card, numbering_of, words
from .written import Lines, Written, check_count

MAX_LENGTH = 60
CELL, EMPTY_COLUMN = "a cell", "an empty column"

_PLACE = r"(?:(stack|freecell) (\d{1,2})|the foundations)"
_BY_PILES = re.compile(rf"move (a|\d{{1,2}}) cards? from {_PLACE} to {_PLACE}\.?")
# Each of these names a card, and then either the card that takes it or a kind of place.
_BY_CARDS = (
    re.compile(r"(?P<card>\w{2,3}) (?:TO )?(?P<place>OUT|TEMP|EMPTY PILE)"),
    re.compile(r"(?P<card>\w{2,3}) TO (?P<place>\w{2,3})"),
    re.compile(r"STACK (?P<card>\w{2,3}) (?P<place>\w{2,3})"),
    re.compile(r"(?P<place>FOUNDATION|SOURCE|FREECELL|NEWSTACK) (?P<card>\w{2,3})"),
)
_PLACES = {"OUT": HOME, "FOUNDATION": HOME, "SOURCE": HOME, "TEMP": CELL, "FREECELL": CELL}
_PLACES |= {"EMPTY PILE": EMPTY_COLUMN, "NEWSTACK": EMPTY_COLUMN}
_MEANT_AS_A_MOVE = re.compile(
    r"move (a|\d+) |\w{1,3} (to|out)\b|(stack|newstack|foundation) |freecell [a-z]", re.I
)


def read_sentences(lines: Lines) -> list[Written]:
    """Return the moves of a text that has a line for each, or none if it is not such a text."""
    found: list[tuple[str, re.Match[str]]] = []
    unread = None
    for number, line in lines:
        text = " ".join(line.strip("\"', \t;")[: 4 * MAX_LENGTH].split())
        if match := _match(text):
            found.append((text, match))
            check_count(len(found))
        elif _MEANT_AS_A_MOVE.match(text) and (found or text[:8].lower() != "freecell"):
            unread = unread or f"Line {number}, move {len(found) + 1}: cannot read {shown(text)}."
    if found and unread:
        raise InvalidMoveError(unread)
    with refused_as(InvalidMoveError):
        numbering = numbering_of(word or "" for _, match in found for word in match.groups())
    return [
        Written(text, partial(_by_piles, match))
        if match.re is _BY_PILES
        else Written(text, partial(_by_cards, match["card"], match["place"], numbering))
        for text, match in found
    ]


def is_sentence(line: str) -> bool:
    return _match(line.strip()) is not None


def _match(text: str) -> re.Match[str] | None:
    if len(text) > MAX_LENGTH or " " not in text.replace(",", " "):
        return None
    if (match := _BY_PILES.fullmatch(text.lower())) and match[2]:
        return match
    spaced = " ".join(words(text))
    matches = (pattern.fullmatch(spaced) for pattern in _BY_CARDS)
    return next((match for match in matches if match and is_card(match["card"])), None)


def _by_piles(sentence: re.Match[str], board: Board) -> list[Move]:
    count, kind, at, to_kind, to = sentence.groups()

    def name(kind: str, index: str) -> str:
        if int(index) >= len(COLUMN_NAMES):
            raise IllegalMoveError(f"This game has no {kind} {index}.")
        return (COLUMN_NAMES if kind == "stack" else CELL_NAMES)[int(index)]

    if count != "a" and not 1 <= int(count) <= 13:
        raise IllegalMoveError(f"A move carries 1 to 13 cards, not {count}.")
    target = name(to_kind, to) if to_kind else HOME
    return [Move(name(kind, at), target, 1 if count == "a" else int(count))]


def _by_cards(name: str, place: str, numbering: Numbering, board: Board) -> list[Move]:
    def exposed(word: str) -> str:
        with refused_as(IllegalMoveError):
            card = card_of(word, numbering)
        return _first(
            (pile for pile, cards in board.piles.items() if card in cards[-1:]),
            f"The {card.label} is not exposed.",
        )

    source, target = exposed(name), _PLACES.get(place)
    if target in (HOME, None):
        return [Move(source, target or exposed(place))]
    kind, names = ("cell", CELL_NAMES) if target == CELL else ("column", COLUMN_NAMES)
    empty = (pile for pile in names if board.piles.get(pile) == ())
    return [Move(source, _first(empty, f"No {kind} is empty."))]


def _first(piles: Iterator[str], otherwise: str) -> str:
    for pile in piles:
        return pile
    raise IllegalMoveError(otherwise)
