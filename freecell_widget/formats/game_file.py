"""This module writes and reads a game as plain text, for files and for the store.
docs/formats.md describes it.
"""

import datetime
import math
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..model.arguments import shown, whole_number
from ..model.board import Board, position_text
from ..model.dealing import deal
from ..model.errors import FreeCellError, refused_as
from ..model.rules import Rules
from .boards import understand
from .deal_numbers import deal_number
from .files import checked_path, write_file
from .rules_text import read_rules, write_rules
from .text import check_size, plain_lines, text_of

VERSION = 3
MAX_CHARACTERS = 1_000_000
_OPENING = re.compile(r"freecell-widget game (\d{1,9})", re.I)
_ONLY_MOVES = re.compile(r"(?:(?:\d\d?[a-m]|[a-m]\d\d?)(?: |$))+")
_DAMAGED = "This game file is damaged"
_SECTIONS = ["[board]", "[moves]", "[undone]", "[branches]", "[end]"]
_YES = {"yes": True, "no": False}
_Line = tuple[int, str]  # This is a line with its number.


class SavedGame(NamedTuple):
    """A game is stored as these values. Each action is the moves that one Undo takes back."""

    start: Board
    actions: Sequence[str] = ()
    undone: Sequence[str] = ()  # Redo would play these, the first one next.
    autoplay: bool = False
    assisted: bool = False
    seconds: float = 0.0
    daily: datetime.date | None = None
    id: str | None = None  # By this the records know a game that is loaded again.
    restarted: bool = False  # If so, the time is that of before the Restart, for Redo.
    # Each branch is a number and moves. It starts after that many of the moves written before it.
    branches: Sequence[tuple[int, str]] = ()


def dumps(game: SavedGame) -> str:
    """Return the text of a game."""
    start = game.start
    fields = {
        "rules": write_rules(start.rules),
        "deal": start.number,
        "daily": game.daily,
        "id": game.id,
        "restarted": game.restarted or None,
        "autoplay": game.autoplay,
        "assisted": game.assisted,
        "seconds": f"{game.seconds:.3f}",
    }
    lines = [f"freecell-widget game {VERSION}"]
    for name, value in fields.items():
        if isinstance(value, bool):
            lines.append(f"{name}: {'yes' if value else 'no'}")
        elif value is not None:
            lines.append(f"{name}: {value}")
    if start.number is None:
        lines += ["[board]", position_text(start)]
    lines += ["[moves]", *game.actions, "[undone]", *game.undone]
    if game.branches:
        lines += ["[branches]", *(f"{start}: {moves}" for start, moves in game.branches)]
    return "\n".join([*lines, "[end]", ""])


def loads(text: str) -> SavedGame:
    """Return the game in a text. Its moves are checked when they are played.

    Case does not matter, and a title or a signature may stand around the game.
    """
    if not isinstance(text, str):  # A damaged store may hold anything.
        raise FreeCellError(f"{_DAMAGED}: it is not text.")
    check_size(text, MAX_CHARACTERS)
    head, sections = _split([(n, " ".join(line.split())) for n, line in plain_lines(text) if line])
    fields = _Fields(head)
    parts = dict(sections)
    is_left_out = {"[board]": "deal" in fields, "[branches]": "[branches]" not in parts}
    order = [name for name in _SECTIONS if not is_left_out.get(name)]
    if [name for name, _ in sections] != order:
        raise FreeCellError(f"{_DAMAGED}: expected the fields, and then {', '.join(order)}.")
    rules = _older_rules(fields) if "columns" in fields else fields.take("rules", read_rules)
    number = fields.take("deal", deal_number, None)
    with refused_as(FreeCellError, f"{_DAMAGED}: "):
        board = "\n".join(parts.get("[board]", ()))
        start = deal(number, rules=rules) if number else understand(board, rules=rules).board
    game = SavedGame(
        start=start,
        actions=parts["[moves]"],
        undone=parts["[undone]"],
        autoplay=fields.take("autoplay", _flag),
        assisted=fields.take("assisted", _flag),
        seconds=fields.take("seconds", _seconds),
        daily=fields.take("daily", _date, None),
        id=fields.take("id", str, None),
        restarted=fields.take("restarted", _flag, False),
        branches=list(map(_branch, parts.get("[branches]", ()))),
    )
    fields.check_all_taken()
    return game


def _split(lines: list[_Line]) -> tuple[list[_Line], list[tuple[str, list[str]]]]:
    """Return the lines of the fields, and each section up to the end with its lines."""
    openings = ((at, _OPENING.fullmatch(line)) for at, (_, line) in enumerate(lines))
    at, opening = next((found for found in openings if found[1]), (0, None))
    if opening is None:
        raise FreeCellError('This is not a game file: those start with "freecell-widget game".')
    if whole_number(int(opening[1]), "A game file's version", 1) > VERSION:
        raise FreeCellError(f"This game file has version {opening[1]}, from a newer release.")
    head: list[_Line] = []
    sections: list[tuple[str, list[str]]] = []
    rest = iter(lines[at + 1 :])
    for number, line in rest:
        if line.startswith("["):
            sections.append((line.lower(), []))
            if line.lower() == "[end]":
                break
        elif sections:
            sections[-1][1].append(line)
        else:
            head.append((number, line))
    else:
        raise FreeCellError('This game file was cut short: it has no line "[end]".')
    for number, line in rest:
        if _OPENING.fullmatch(line) or _ONLY_MOVES.fullmatch(line):
            raise FreeCellError(f'{_DAMAGED} in line {number}: more of a game follows "[end]".')
    return head, sections


class _Fields:
    """Each field is taken once, and a value that cannot be read is blamed on its line."""

    def __init__(self, lines: list[_Line]) -> None:
        self._lines: dict[str, _Line] = {}
        for number, line in lines:
            name, _, value = (part.strip() for part in line.partition(":"))
            if self._lines.setdefault(name.lower(), (number, value))[0] != number:
                raise FreeCellError(f"{_DAMAGED} in line {number}: {shown(name)} is given twice.")

    def __contains__(self, name: str) -> bool:
        return name in self._lines

    def take(self, name: str, read: Callable[[str], object], *default: object) -> Any:
        if name not in self._lines:
            if default:
                return default[0]
            raise FreeCellError(f"{_DAMAGED}: the field {name!r} is missing.")
        number, value = self._lines.pop(name)
        with refused_as(FreeCellError, f"{_DAMAGED} in line {number} ({name}). "):
            return read(value)

    def check_all_taken(self) -> None:
        for name, (number, _) in self._lines.items():
            raise FreeCellError(f"{_DAMAGED} in line {number}: {shown(name)} is not a field.")


def _older_rules(fields: _Fields) -> Rules:
    """Versions 1 and 2 have a field for each rule."""
    options = {name: fields.take(name, _count) for name in ("columns", "cells", "ranks")}
    flags = {name.replace(" ", "_"): fields.take(name, _flag) for name in ("by suit", "kings only")}
    dealt_cells = fields.take("dealt cells", str.lower, "")
    with refused_as(FreeCellError, f"{_DAMAGED}: "):
        return Rules(**options, **flags, dealt_cells=dealt_cells)


def _branch(line: str) -> tuple[int, str]:
    if match := re.fullmatch(r"(\d{1,9}) ?: ?(.+)", line):
        return int(match[1]), match[2]
    raise FreeCellError(f'{_DAMAGED}: {shown(line)} is not a branch such as "12: 6a 6b".')


def _count(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}", text):
        raise FreeCellError(f"{shown(text)} is not a whole number.")
    return int(text)


def _flag(text: str) -> bool:
    if text.lower() not in _YES:
        raise FreeCellError(f'Expected "yes" or "no", not {shown(text)}.')
    return _YES[text.lower()]


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(text)) < math.inf:
            return seconds
    raise FreeCellError(f"{shown(text)} is not a time in seconds.")


def _date(text: str) -> datetime.date:
    with suppress(ValueError):
        return datetime.date.fromisoformat(text)
    raise FreeCellError(f"{shown(text)} is not a date such as 2027-01-31.")


def read(path: str | os.PathLike[str]) -> SavedGame:
    """Return the game in a file."""
    return loads(text_of(checked_path(path), MAX_CHARACTERS))


def write(path: str | os.PathLike[str], game: SavedGame) -> None:
    """Save a game."""
    text = dumps(game)
    check_size(text, MAX_CHARACTERS)
    write_file(path, text.encode())
