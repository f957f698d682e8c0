"""This module writes and reads a lesson or puzzle as JSON. docs/formats.md describes the file."""

import os
from dataclasses import MISSING, dataclass, fields
from typing import Any

from ..model.arguments import shown
from ..model.board import Board, position_text
from ..model.cards import Card, card_list, spell
from ..model.errors import FreeCellError
from . import json_file
from .boards import understand
from .rules_text import stored_rules, write_rules
from .text import check_size

VERSION = 3
MAX_CHARACTERS = 200_000


@dataclass(frozen=True, kw_only=True)
class SavedTask:
    """A file holds these fields of a task. The moves in `played` are on the board at the start.

    The goal is met only with `free_cells` free, and with `keep_win` only if the game is not lost.
    """

    board: Board
    goal: str
    title: str
    text: str = ""
    max_moves: int | None = None
    highlight: tuple[Card, ...] = ()
    played: str = ""
    free_cells: int = 0
    keep_win: bool = False


def write(path: str | os.PathLike[str], task: SavedTask) -> None:
    """Save a task. Its solution is not in the file."""
    json_file.write(path, json_file.dumps("task", VERSION, fields_of(task)), MAX_CHARACTERS)


def loads(text: str) -> SavedTask:
    """Return the fields in a file. They are checked when a task is made of them."""
    check_size(text, MAX_CHARACTERS)
    return from_fields(json_file.loads(text, "task", VERSION))


def fields_of(task: SavedTask) -> dict[str, Any]:
    data = {name: getattr(task, name) for name in ("title", "text", "goal", "max_moves", "played")}
    data |= {name: value for name in ("free_cells", "keep_win") if (value := getattr(task, name))}
    data |= {"highlight": spell(task.highlight), "rules": write_rules(task.board.rules)}
    return data | {"board": position_text(task.board).splitlines()}


def from_fields(data: object) -> SavedTask:
    if not isinstance(data, dict):
        raise FreeCellError(f"A task must be an object with fields, not {shown(data)}.")
    is_needed = {field.name: field.default is MISSING for field in fields(SavedTask)}
    for name in [*is_needed, *data]:
        if is_needed.get(name) and name not in data:
            raise FreeCellError(f"This task's field {shown(name)} is missing.")
        if name not in is_needed and name != "rules":
            raise FreeCellError(f"This task's field {shown(name)} is unknown.")
    rules, lines = stored_rules(data.pop("rules", "FreeCell")), data.pop("board")
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise FreeCellError(f'"board" must be a list of lines, not {shown(lines)}.')
    board = understand("\n".join(lines), rules=rules).board
    highlight = tuple(map(Card, card_list(data.pop("highlight", ""))))
    return SavedTask(board=board, highlight=highlight, **data)
