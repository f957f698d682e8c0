"""The course. `scripts/find_lessons.py` found its positions, and the tests prove their claims."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from ..model.cards import Card
from ..model.errors import one_of
from ..model.line import Line
from .mistakes import instead
from .task import Task
from .tips import TEXTS, TITLES


@cache
def positions() -> dict[str, Any]:
    """For each lesson a deal, the moves to its position, the goal, and the tempting move."""
    found: dict[str, Any] = json.loads(
        files(__package__).joinpath("lessons.json").read_text("utf-8")
    )
    return found


def lesson(name: str) -> Task:
    """The task of a lesson."""
    data = positions()[one_of(name, "The name of a lesson", TITLES)]
    board, tempting = Line(data["deal"], data["line"]).end, data["tempting"]
    return Task(
        board=board,
        goal=data["goal"],
        title=TITLES[name],
        text=TEXTS[name].format(tempting=tempting and instead(board, [board.resolve(tempting)])),
        max_moves=data["max_moves"],
        highlight=tuple(map(Card, data["highlight"].split())),
        played=tempting if name == "undo" else "",
    )
