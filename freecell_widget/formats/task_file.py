"""This module writes and reads a lesson or puzzle as JSON. docs/formats.md describes the file."""

import json
import os
from dataclasses import asdict, dataclass

from ..model.arguments import whole_number
from ..model.board import Board
from ..model.cards import Card, card_list, spell
from ..model.rules import Rules
from .boards import understand
from .files import checked_path, write_file
from .text import text_of

FORMAT, VERSION = "freecell-widget task", 1
MAX_CHARACTERS = 200_000


@dataclass(frozen=True, kw_only=True)
class SavedTask:
    """A file holds these fields of a task. The moves in `played` are on the board at the start."""

    board: Board
    goal: str
    title: str
    text: str = ""
    max_moves: int | None = None
    highlight: tuple[Card, ...] = ()
    played: str = ""


def write(path: str | os.PathLike[str], task: SavedTask) -> None:
    """Save a task. Its solution is not in the file."""
    data = {"format": FORMAT, "version": VERSION}
    names = "title", "text", "goal", "max_moves", "played"
    data |= {name: getattr(task, name) for name in names}
    data |= {"highlight": spell(task.highlight), "rules": asdict(task.board.rules)}
    data["board"] = str(task.board).splitlines()
    text = json.dumps(data, indent=1, ensure_ascii=False) + "\n"
    write_file(path, text.encode(errors="replace"))


def read(path: str | os.PathLike[str]) -> SavedTask:
    """Return the fields in a file. They are checked when a task is made of them."""
    text = text_of(checked_path(path), MAX_CHARACTERS, ValueError)
    try:
        data = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"This is not a task file, or it was cut short: {error}.") from None
    if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
        raise ValueError(f'This is not a task file: those have "format": "{FORMAT}".')
    if whole_number(data.pop("version", None), "A task file's version", 1) != VERSION:
        raise ValueError("This task file is from a newer release.")
    try:
        board = understand("\n".join(data.pop("board")), Rules(**data.pop("rules", {}))).board
        highlight = tuple(map(Card, card_list(data.pop("highlight", ""))))
        return SavedTask(board=board, highlight=highlight, **data)
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(
            f"This task file has a field that is missing, unknown or wrong: {error}."
        ) from None
