"""These forms say exactly where each card is, so each has one reading."""

import json
import re
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ...model.arguments import shown
from ...model.board import Board
from ...model.cards import DECK, SUITS, Card
from ...model.errors import InvalidBoardError
from ...model.rules import FREECELL
from ..card_names import GAP, RANK_OF_WORD, card_of, is_gap, numbering_of, words
from ..rules_text import write_rules
from .reading import FORMS, Places, Reading, padded
from .sheet import home_cards

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_KPAT_CARDS = {
    (rank, suit): DECK[4 * at + SUITS.index(suit[0].upper())]
    for at, rank in enumerate(RANK_OF_WORD)
    for suit in ("clubs", "diamonds", "hearts", "spades")
}
JSON = "Solvitaire's JSON"
_KPAT_PILE = re.compile(r"(store|freecell|target)(\d{1,2})")
SOLVER_TOP_ROW = re.compile(r"H-\w\w? C-\w\w? D-\w\w? S-\w\w?$")
_SOLVER_RULER = re.compile(r" *--(?:  --){3,9}")
_SOLVER_PITCH = 4


def read_json(text: str) -> tuple[Reading, str | None]:
    """Read Solvitaire's JSON, and return any "rules" in it too."""
    try:
        data = json.JSONDecoder().raw_decode(text)[0]
    except json.JSONDecodeError as error:
        raise InvalidBoardError(f"Line {error.lineno}: the JSON is broken ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise InvalidBoardError(f"This JSON is not a board. {FORMS}") from None
    piles = data.get("tableau piles")
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in piles):
        raise InvalidBoardError(f'The JSON has no list of "tableau piles". {FORMS}')
    columns = list(map(_json_words, piles))
    cells, home = (_json_words(data.get(name, [])) for name in ("cells", "foundations"))
    numbering = numbering_of(word for listed in (*columns, cells, home) for word in listed)
    reading = Reading(
        JSON,
        [[card_of(word, numbering) for word in column if word != GAP] for column in columns],
        [None if word == GAP else card_of(word, numbering) for word in cells],
        home_cards(home, numbering),
    )
    return reading, str(data["rules"]) if "rules" in data else None


def as_json(board: Board) -> dict[str, object]:
    """Return a board as Solvitaire reads it, and the rules unless they are FreeCell's."""

    def name(card: Card | None) -> str:
        return str(card or "").replace("T", "10")

    data: dict[str, object] = {"tableau piles": [list(map(name, c)) for c in board.columns]}
    if any(board.cells):
        data["cells"] = list(map(name, board.cells))
    if any(board.foundations):
        data["foundations"] = [name(card) for card in DECK if board.is_home(card)]
    if board.rules != FREECELL:
        data["rules"] = write_rules(board.rules)
    return data


def _json_words(items: Any) -> list[str]:
    if not isinstance(items, list):
        raise InvalidBoardError(f"Expected a list of cards in the JSON, not {shown(items)}.")
    listed = []
    for item in items:
        for entry in item if isinstance(item, list) and item else [item]:
            found = words(entry) if isinstance(entry, str) else [shown(entry)] if entry else []
            listed += [GAP if is_gap(word) else word for word in found] or [GAP]
    return listed


def read_kpat(text: str) -> Reading:
    """Read the current position of a KPat save, in which each state lists the cards that moved."""
    from xml.etree import ElementTree  # Every page would otherwise compile this at the start.

    try:
        # Starting at the root element leaves out any declaration of entities.
        root = ElementTree.fromstring(text[text.index("<kpat-game") : text.rfind(">") + 1])
    except (ElementTree.ParseError, ValueError) as error:
        raise InvalidBoardError(f"This KPat save is broken ({error}).") from None
    if root.get("game-type") != "freecell":
        raise InvalidBoardError(
            f"This KPat save is of {shown(root.get('game-type'))}, not freecell."
        )
    piles: dict[tuple[str, int], list[Card]] = {}
    for state in root.findall("state"):
        for move in state.findall("move"):
            _play_kpat_move(move, piles)
        if state.get("current") == "true":
            break

    def of_kind(kind: str) -> list[list[Card]]:
        count = max((index + 1 for name, index in piles if name == kind), default=0)
        return [piles.get((kind, index), []) for index in range(count)]

    cells: Places = []
    for pile in of_kind("freecell"):
        cells += pile or [None]
    home = [card for pile in of_kind("target") for card in pile]
    return Reading("a KPat save", of_kind("store"), cells, home)


def _play_kpat_move(move: "Element", piles: dict[tuple[str, int], list[Card]]) -> None:
    pile = _KPAT_PILE.fullmatch(move.get("pile", ""))
    try:
        cards = [_KPAT_CARDS[card.attrib["rank"], card.attrib["suit"]] for card in move]
    except KeyError as error:
        raise InvalidBoardError(
            f"This KPat save has an unknown card: {shown(error.args[0])}."
        ) from None
    if pile is None:
        raise InvalidBoardError(f"This KPat save has an unknown pile: {shown(move.get('pile'))}.")
    moved = set(cards)
    for others in piles.values():
        others[:] = [card for card in others if card not in moved]
    target = piles.setdefault((pile[1], int(pile[2])), [])
    position = move.get("position", "")
    at = int(position) if re.fullmatch(r"\d{1,3}", position) else len(target)
    target[at:at] = cards


def is_solver_screen(lines: list[str]) -> bool:
    return any(map(_SOLVER_RULER.fullmatch, lines)) and any(
        SOLVER_TOP_ROW.search(line) and ":" not in line for line in lines
    )


def read_solver_screen(lines: list[str]) -> Reading:
    """Read a board as Freecell Solver prints it by default, with four characters for each card."""
    tops = [at for at, line in enumerate(lines) if SOLVER_TOP_ROW.search(line)]
    if len(tops) > 1:
        raise InvalidBoardError(
            f"This text has {len(tops):,} boards. Give only one, or read it as a solution."
        )
    ruler = next(at for at, line in enumerate(lines) if _SOLVER_RULER.fullmatch(line))
    margin, width = max(lines[ruler].index("-") - 1, 0), lines[ruler].count("--")
    shift = " " * (lines[ruler][0] == "-")  # The common indent may have been taken off.

    def places(line: str, count: int) -> Places:
        line = (shift + line)[margin:]
        found = [line[at : at + _SOLVER_PITCH] for at in range(0, len(line), _SOLVER_PITCH)]
        if len(found) > count or any(len(words(f)) > 1 or f[3:].strip() for f in found):
            raise InvalidBoardError(f"The cards of {shown(line)} are not under their columns.")
        listed = [words(part) for part in found] + [[]] * (count - len(found))
        return [card_of(part[0]) if part else None for part in listed]

    top, _, foundations = lines[tops[0]].partition("H-")
    upper = [top.rstrip(), *lines[tops[0] + 1 : ruler]]
    cells = [
        card
        for line, under in pairwise(upper)
        if "---" in under
        for card in places(line, under.count("---"))
    ]
    below = [*lines[ruler + 1 :], ""]
    rows = [places(line, width) for line in below[: below.index("")]]
    columns = [[card for card in column if card] for column in zip(*rows, strict=True)]
    home = home_cards(words(f"H-{foundations}"))
    return Reading("Freecell Solver's screen", padded(columns, width), cells, home)
