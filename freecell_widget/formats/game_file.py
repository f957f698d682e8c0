"""This module writes and reads a game as plain text, for files and for the store.
docs/formats.md describes it.
"""

import datetime
import math
import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model.arguments import shown, whole_number
from ..model.board import Board
from ..model.dealing import deal
from ..model.rules import Rules
from .boards import parse_board
from .files import checked_path, write_file
from .text import check_size, plain_lines, text_of

VERSION = 1
MAX_CHARACTERS = 1_000_000
_OPENING = re.compile(r"freecell-widget game (\d{1,9})")
_SECTIONS = ["[board]", "[moves]", "[undone]", "[end]"]
_YES = {"yes": True, "no": False}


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


def dumps(game: SavedGame) -> str:
    """Return the text of a game."""
    start, rules = game.start, game.start.rules
    fields = {
        "columns": rules.columns,
        "cells": rules.cells,
        "ranks": rules.ranks,
        "by suit": rules.by_suit,
        "kings only": rules.kings_only,
        "dealt cells": rules.dealt_cells or None,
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
        lines += ["[board]", str(start)]
    return "\n".join([*lines, "[moves]", *game.actions, "[undone]", *game.undone, "[end]", ""])


def loads(text: str) -> SavedGame:
    """Return the game in a text. Its moves are checked when they are played."""
    check_size(text, MAX_CHARACTERS, ValueError)
    lines = [" ".join(line.split()) for _, line in plain_lines(text) if line.strip()]
    opening = _OPENING.fullmatch(lines[0]) if lines else None
    if opening is None:
        raise ValueError('This is not a game file: those start with "freecell-widget game".')
    if whole_number(int(opening[1]), "A game file's version", 1) > VERSION:
        raise ValueError(f"This game file has version {opening[1]}, from a newer release.")
    if lines[-1] != "[end]":
        raise ValueError('This game file was cut short: its last line is not "[end]".')
    (_, head), *rest = _sections(lines[1:])
    parts = dict(rest)
    fields = {name: value.strip() for name, _, value in (line.partition(":") for line in head)}
    order = _SECTIONS[1:] if "deal" in fields else _SECTIONS
    if [name for name, _ in rest] != order or len(fields) != len(head):
        raise ValueError(
            f"This game file is damaged: expected each field once, then {', '.join(order)}."
        )
    try:
        rules = Rules(
            columns=int(fields.pop("columns")),
            cells=int(fields.pop("cells")),
            ranks=int(fields.pop("ranks")),
            by_suit=_flag(fields.pop("by suit")),
            kings_only=_flag(fields.pop("kings only")),
            dealt_cells=fields.pop("dealt cells", ""),
        )
        if "deal" in fields:
            start = deal(int(fields.pop("deal")), rules=rules)
        else:
            start = parse_board("\n".join(parts["[board]"]), rules)
        daily = datetime.date.fromisoformat(fields.pop("daily")) if "daily" in fields else None
        autoplay, assisted = _flag(fields.pop("autoplay")), _flag(fields.pop("assisted"))
        if not 0 <= (seconds := float(fields.pop("seconds"))) < math.inf:
            raise ValueError(f"{seconds} is not a time.")
        name, restarted = fields.pop("id", None), _flag(fields.pop("restarted", "no"))
        if fields:
            raise ValueError(f"{shown(min(fields))} is not a field.")
    except KeyError as error:
        raise ValueError(f"This game file is damaged: the field {error} is missing.") from None
    except ValueError as error:
        raise ValueError(f"This game file is damaged: {error}") from None
    actions, undone = parts["[moves]"], parts["[undone]"]
    return SavedGame(start, actions, undone, autoplay, assisted, seconds, daily, name, restarted)


def _flag(word: str) -> bool:
    if word not in _YES:
        raise ValueError(f'expected "yes" or "no", not {shown(word)}.')
    return _YES[word]


def _sections(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    name, body = "", list[str]()
    for line in lines:
        if line.startswith("["):
            yield name, body
            name, body = line, []
        else:
            body.append(line)
    yield name, body


def read(path: str | os.PathLike[str]) -> SavedGame:
    """Return the game in a file."""
    return loads(text_of(checked_path(path), MAX_CHARACTERS, ValueError))


def write(path: str | os.PathLike[str], game: SavedGame) -> None:
    """Save a game."""
    text = dumps(game)
    check_size(text, MAX_CHARACTERS, ValueError)
    write_file(path, text.encode())
