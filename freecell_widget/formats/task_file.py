"""This module writes and reads a lesson or puzzle as JSON. docs/formats.md describes the file."""

import os
from dataclasses import asdict, dataclass
from typing import Any

from ..model.board import Board, position_text
from ..model.cards import Card, card_list, spell
from ..model.errors import FreeCellError
from ..model.rules import Rules
from . import json_file
from .boards import understand
from .text import check_size

VERSION = 2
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
    """Save a task, as version 1 if that can hold it. Its solution is not in the file."""
    limits = range(1, 5) if task.goal in ("empty", "home") else [None]
    is_old = task.goal in ("keep", "empty", "home", "win") and task.max_moves in limits
    version = 1 if is_old and not (task.free_cells or task.keep_win) else VERSION
    json_file.write(path, json_file.dumps("task", version, fields_of(task)), MAX_CHARACTERS)


def loads(text: str) -> SavedTask:
    """Return the fields in a file. They are checked when a task is made of them."""
    check_size(text, MAX_CHARACTERS)
    return from_fields(json_file.loads(text, "task", VERSION))


def fields_of(task: SavedTask) -> dict[str, Any]:
    data = {name: getattr(task, name) for name in ("title", "text", "goal", "max_moves", "played")}
    data |= {name: value for name in ("free_cells", "keep_win") if (value := getattr(task, name))}
    data |= {"highlight": spell(task.highlight), "rules": asdict(task.board.rules)}
    return data | {"board": position_text(task.board).splitlines()}


def from_fields(data: Any) -> SavedTask:
    try:
        rules = Rules(**data.pop("rules", {}))
        board = understand("\n".join(data.pop("board")), rules=rules).board
        highlight = tuple(map(Card, card_list(data.pop("highlight", ""))))
        return SavedTask(board=board, highlight=highlight, **data)
    except (KeyError, TypeError, AttributeError) as error:
        raise FreeCellError(
            f"This task has a field that is missing, unknown or wrong: {error}."
        ) from None
