"""This module loads the lessons, whose positions `scripts/find_lessons.py` found."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from ..advice.tips import TITLES
from ..advice.wording import clause
from ..model.arguments import one_of
from ..model.cards import Card
from ..model.line import Line
from .task import Task


@cache
def _content(name: str) -> Any:
    return json.loads(files(__package__).joinpath(f"content/{name}.json").read_text("utf-8"))


def position_of(name: str) -> Any:
    """Return a lesson's deal, the moves to its position, its goal, and the tempting move."""
    return _content("positions")[one_of(name, "The name of a lesson", TITLES)]


def lesson(name: str) -> Task:
    """Return the task of a lesson."""
    data = position_of(name)
    board, tempting = Line(data["deal"], data["line"]).end, data["tempting"]
    # A text says "{tempting}" where it names the move that is proved to lose.
    text = _content("texts")[name].format(
        tempting=tempting and clause(board, board.resolve(tempting))
    )
    return Task(
        board=board,
        goal=data["goal"],
        title=TITLES[name],
        text=text,
        max_moves=data["max_moves"],
        highlight=tuple(map(Card, data["highlight"].split())),
        played=tempting if name == "undo" else "",
    )
