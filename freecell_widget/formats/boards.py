"""This module reads a board: each form yields its readings, and the choice is made here."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile
from typing import Literal, NamedTuple

from ..model.arguments import one_of
from ..model.board import Board, foundations_text
from ..model.cards import DECK, Card, spell
from ..model.english import counted
from ..model.errors import FreeCellError, InvalidBoardError, WrongDeckError, refused_as
from ..model.rules import COLUMN_NAMES, FREECELL, Rules, checked_rules
from ..model.setup import Setup
from .board_forms.columns import BlankLinesError, read_columns, read_patsolve
from .board_forms.reading import FORMS, LAYOUTS, Reading, could_be_reachable, is_reachable
from .board_forms.rows import USUAL_WIDTHS, read_deck, read_rows, read_screen
from .board_forms.sheet import RULES_LINE, Sheet, read_sheet
from .board_forms.structured import JSON, is_solver_screen, read_json, read_kpat, read_solver_screen
from .messages import split_message
from .rules_text import read_rules
from .text import Source, check_size, plain_lines, refuse_pickle, text_of

MAX_CHARACTERS = 100_000
MAX_CARDS = 200  # Up to here, a text with too many cards is told which are doubled.

Layout = Literal["columns", "rows", "screen", "patsolve", "deck"]
READERS: dict[str, Callable[[Sheet, Rules | None], Iterator[Reading]]] = {
    "columns": read_columns,
    "rows": read_rows,
    "screen": read_screen,
    "patsolve": read_patsolve,
    "deck": read_deck,
}


class AmbiguousBoardError(InvalidBoardError):
    """The text may be any of these boards. One of them may be the likeliest.

    The message is the `summary`, and then each reading in `shown` as a board.
    """

    def __init__(
        self,
        summary: str,
        shown: Iterable["Understood"] = (),
        boards: Iterable[Board] = (),
        likeliest: Board | None = None,
    ) -> None:
        super().__init__(summary + "".join(f"\n\nAs {u.form}:\n{u.board}" for u in shown))
        self.summary, self.boards, self.likeliest = summary, list(boards), likeliest


class UnsaidHomeError(InvalidBoardError):
    """The cards that a text lacks could be on the foundations. A forgotten ace looks the same.

    `setup` has the cards that the text does give, if they can be read in only one way.
    """

    def __init__(self, message: str, setup: Setup | None = None) -> None:
        super().__init__(message)
        self.setup = setup


class Understood(NamedTuple):
    """A text was read as this board, in this way."""

    board: Board
    reading: Reading

    @property
    def form(self) -> str:
        return LAYOUTS.get(self.reading.layout, self.reading.layout)

    @property
    def summary(self) -> str:
        """The summary says how the text was understood, for a person to check."""
        board = self.board
        empty = f" ({board.empty_columns} empty)" if board.empty_columns else ""
        held, home = board.rules.cells - board.free_cells, sum(board.foundations)
        game = "" if board.rules == FREECELL else f" The game is {board.rules.name}."
        return (
            f"Read as {self.form}: {board.rules.columns} columns{empty}, "
            f"{counted(held, 'card')} in cells and {home} home.{game}"
        )


def read_board(text: Source, *, rules: Rules | None = None, layout: Layout | None = None) -> Board:
    """Read a board from text or from a file. Its form is detected, as the manual describes.

    The game is `rules`, or else the one that the text names in a line such as "Rules: Eight Off".
    Failing both it is FreeCell, with the columns, ranks and cells that the text has (at least four
    cells), unless it is a fresh deal of Seahaven Towers or Eight Off. A wrong board raises
    InvalidBoardError with the line and the cause. So does a text that could be two boards, and
    then `layout` decides.

    Args:
        layout: what a line of the text is: "columns", "rows", "screen" (rows under an unlabelled
            row of cells and foundations), "patsolve" (columns, and then the cells) or "deck".

    >>> read_board(str(fc.deal(617)).lower().replace("h", "♥")) == fc.deal(617)
    True
    """
    text = text_of(text, MAX_CHARACTERS, InvalidBoardError)
    return understand(text, layout=layout, rules=rules).board


def understand(
    text: str,
    default: Rules | None = None,
    layout: str | None = None,
    *,
    rules: Rules | None = None,
) -> Understood:
    """Return the one board that a text stands for, with the way in which it was read.

    The game is `rules`, or the one that the text names, or `default`, or is found from the cards.
    """
    check_size(text, MAX_CHARACTERS, InvalidBoardError)
    rules = None if rules is None else checked_rules(rules)
    layouts = list(READERS) if layout is None else [one_of(layout, "layout", READERS)]
    refuse_pickle(text, InvalidBoardError)
    if "<kpat-game" in text:
        return _choose([read_kpat(text)], rules or default)
    lines = plain_lines(text)
    texts = [line for _, line in lines]
    if in_json := list(dropwhile(lambda line: not line.lstrip().startswith("{"), texts)):
        reading, name = read_json("\n".join(in_json).lstrip())
        names = {} if name is None else {'The "rules" of the JSON': name}
        return _choose([reading], rules or _named_rules(names) or default)
    names = {f"Line {n}": line.partition(":")[2] for n, line in lines if RULES_LINE.match(line)}
    rules = rules or _named_rules(names) or default
    lines = [(number, line) for number, line in lines if not RULES_LINE.match(line)]
    if is_solver_screen(texts):
        return _choose([read_solver_screen([line for _, line in lines])], rules)
    return _understand_sheet(read_sheet(split_message(lines).board), rules, layouts)


def _named_rules(names: dict[str, str]) -> Rules | None:
    """Return the rules that a text names. Each name comes under its place in the text."""
    found = set()
    for place, name in names.items():
        with refused_as(InvalidBoardError, f"{place}: "):
            found.add(read_rules(name))
        if len(found) > 1:
            raise InvalidBoardError(f"{place}: the rules are given twice.")
    return found.pop() if found else None


def _understand_sheet(sheet: Sheet, rules: Rules | None, layouts: list[str]) -> Understood:
    if not sheet.lines and sheet.home is None:
        raise InvalidBoardError(f"There is no board in this text. {FORMS}")
    if (count := sum(len(line.cards) for line in sheet.lines)) > MAX_CARDS:
        raise InvalidBoardError(f"This text has {count:,} cards, and a board has at most 52.")
    readings: list[Reading] = []
    objections = []
    for layout in layouts:
        try:
            for reading in READERS[layout](sheet, rules):
                # Whoever names the layout has seen the board that it gives for short rows.
                readings.append(replace(reading, is_guess=False) if len(layouts) == 1 else reading)
        except InvalidBoardError as error:
            objections.append(error)
    if not readings:
        fits = " or ".join(f'layout="{layout}" ({LAYOUTS[layout]})' for layout in layouts[:2])
        raise (
            objections[0]
            if objections
            else InvalidBoardError(f"The lines of this text do not fit {fits}.")
        )
    try:
        return _choose(readings, rules)
    except (_NoBoardError, UnsaidHomeError) as error:
        if objections and isinstance(objections[0], BlankLinesError):
            raise objections[0] from None
        if isinstance(error, UnsaidHomeError):
            raise
        raise InvalidBoardError(f"{error}{_doubled_lines(sheet)}") from None


class _NoBoardError(InvalidBoardError):
    """No reading makes a board."""


def _choose(readings: list[Reading], rules: Rules | None) -> Understood:
    """Keep the readings that make one deck, and of those the likeliest, which must all agree."""
    found: list[Understood] = []
    faults: list[tuple[Reading, FreeCellError]] = []
    for reading in readings:
        try:
            found.append(Understood(reading.board(rules), reading))
        except FreeCellError as error:
            faults.append((reading, error))
    likelihoods = [_likelihood(understood, rules) for understood in found]
    best = [u for u, value in zip(found, likelihoods, strict=True) if value == max(likelihoods)]
    likeliest = best[0].board if len({understood.board for understood in best}) == 1 else None
    too_wide = [r for r in readings if r.is_fresh and len(r.columns) > len(COLUMN_NAMES)]
    if too_wide and rules is None and _is_one_deck(too_wide[0]):
        possible = [u for u, value in zip(found, likelihoods, strict=True) if value[0]]
        fault = _too_wide(too_wide[0], possible)
        raise AmbiguousBoardError(fault, possible[:1], (u.board for u in possible), likeliest)
    if not found:
        raise _no_board(faults, rules)
    # Only a fresh deal of a usual game is so likely as to rule out a fresh deal of another.
    if rules is None and not (best[0].reading.is_fresh and _is_usual(best[0].board.rules)):
        best += [other for other in found if other.reading.is_fresh]
    rivals = [other for other in best if other.board != best[0].board]
    if rivals:
        choices = [best[0], rivals[0]]
        raise AmbiguousBoardError(
            _ambiguity(choices), choices, (u.board for u in choices), likeliest
        )
    if any(understood.reading.is_guess for understood in best):
        raise AmbiguousBoardError(_ambiguity(best[:1]), best[:1])
    return best[0]


def _no_board(
    faults: list[tuple[Reading, FreeCellError]], rules: Rules | None
) -> InvalidBoardError:
    """The reading with the fewest cards wrong is likeliest to be the one that was meant."""
    decks = [(reading, error) for reading, error in faults if isinstance(error, WrongDeckError)]
    if not decks:
        return _NoBoardError(min((str(error) for _, error in faults), key=len))
    reading, nearest = min(decks, key=lambda pair: len(pair[1].fault))
    if (home := nearest.foundations) is None:
        return _NoBoardError(nearest.fault)
    tops = [DECK[4 * rank - 4 + suit] for suit, rank in enumerate(home) if rank]
    whole = [replace(other, home=tops) for other, error in decks if error.foundations == home]
    setup = None
    with suppress(InvalidBoardError):
        board, chosen = _choose(whole, rules)
        reading = next(other for other, _ in decks if replace(other, home=tops) == chosen)
        setup = Setup.of(board).with_pile("h", reading.home)
    if reading.layout == JSON:
        way = f'"foundations": {json.dumps([card.label[:-1] + card.suit for card in tops])}'
    elif reading.layout == "screen":
        way = f"{spell(tops)} in the top row, after the cells"
    else:
        way = f'the line "{foundations_text(home)}" at the top, in place of any such line'
    return UnsaidHomeError(
        f"{nearest.fault} If the missing cards are on the foundations, say so with {way}.", setup
    )


def _is_usual(rules: Rules) -> bool:
    return rules.ranks == 13 and rules.columns in USUAL_WIDTHS


def _is_one_deck(reading: Reading) -> bool:
    cards = sorted(card for column in reading.columns for card in column)
    return len(cards) % 4 == 0 and cards == list(DECK[: len(cards)])


def _likelihood(understood: Understood, rules: Rules | None) -> tuple[bool, bool, bool]:
    """Prefer what play could have reached, then a usual game, and then what assumes nothing."""
    board, reading = understood
    # Without rules, the columns may build either way.
    games = [rules] if rules else [replace(board.rules, by_suit=flag) for flag in (False, True)]
    check = could_be_reachable if reading.is_guess else is_reachable
    return any(check(board, game) for game in games), _is_usual(board.rules), not reading.assumes


def _too_wide(reading: Reading, others: list[Understood]) -> str:
    fault = (
        f"Read as {LAYOUTS[reading.layout]}, this is a deal of {len(reading.columns)} columns, "
        "and a game has at most ten."
    )
    if not others:
        return fault
    advice = f'If you mean the board below, say so with layout="{others[0].reading.layout}".'
    return f"{fault} {advice}"


def _ambiguity(choices: list[Understood]) -> str:
    first, last = choices[0], choices[-1]
    advice = []
    if first.reading.layout != last.reading.layout:
        names = " or ".join(f'layout="{understood.reading.layout}"' for understood in choices)
        advice.append(f"Say which with {names}.")
    elif first.board.rules != last.board.rules:
        advice.append("Say how many columns the game has, with rules=.")
    elif not first.reading.is_guess and first.reading.layout == "columns":
        advice.append("Start each column's line with a colon, the empty ones too.")
    if not advice or any(understood.reading.is_guess for understood in choices):
        advice.append(
            "In rows, nothing shows which columns the short rows belong to unless you write - for "
            "each empty place."
        )
    return f"This text could be more than one board. {' '.join(advice)}"


def _doubled_lines(sheet: Sheet) -> str:
    places: dict[Card, list[int]] = {}
    for line in sheet.lines:
        for card in line.cards:
            places.setdefault(card, []).append(line.number)
    return "".join(
        f" {card} is twice on line {numbers[0]}."
        if numbers[0] == numbers[1]
        else f" {card} is on lines {numbers[0]} and {numbers[1]}."
        for card, numbers in places.items()
        if len(numbers) > 1
    )
