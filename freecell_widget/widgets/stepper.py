"""Stepping through a line."""

import base64
import html
import json
import os
from typing import Any

import anywidget
import traitlets

from ..formats.text import checked_path, write_file
from ..model.board import Board
from ..model.errors import flag, whole_number
from ..play.game import Game
from ..play.lines import LineSource, as_line
from ..solver.budget import positive
from ..teach.review import Review
from ..viz.display import board_svg
from .base import CardWidget, asset
from .errands import report
from .scripts import first_of_interest, prefix, review_script, script
from .table import Table

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><style>body {{ margin: 12px auto; max-width: 960px }} {css}</style>
<main></main><script type="module">
const state = {state};
const model = {{ get: (name) => state[name], set: (name, value) => {{ state[name] = value; }},
  save_changes() {{}}, on() {{}}, off() {{}} }};
const {{ default: widget }} = await import("data:text/javascript;base64,{code}");
widget.render({{ model, el: document.querySelector("main") }});
</script></html>
"""


class Stepper(CardWidget):
    """A line, move by move, with a sentence on each.

    >>> stepper = Stepper(617)
    >>> stepper.index = 3
    >>> stepper.board == stepper.line.boards[3]
    True

    Args:
        source: a Result, a Line, a Game, a Review, or a Board or deal number to solve.

    Attributes:
        line: the Line shown.
        index: how many of `line.moves` have been made. This and the next two are two-way traits.
        unfolded: whether runs are carried card by card.
        speed: moves a second while playing.
        table: the Table that "Play from here" opened, or None.
    """

    _esm = asset("stepper.js")
    _css = asset("stepper.css")
    _script = traitlets.Dict().tag(sync=True)
    _fault = traitlets.Unicode().tag(sync=True)
    index = traitlets.Int(0).tag(sync=True)
    unfolded = traitlets.Bool(False).tag(sync=True)
    speed = traitlets.Float(1.0).tag(sync=True)
    table = anywidget.WidgetTrait().tag(sync=True)

    def __init__(
        self,
        source: LineSource | Review,
        *,
        index: int | None = None,
        unfolded: bool = False,
        four_colour: bool = False,
    ) -> None:
        if isinstance(source, Review):
            self.line, text = source.line, review_script(source)
            index = first_of_interest(source) if index is None else index
        else:
            self.line = as_line(source)
            text = script(self.line)
        index = whole_number(0 if index is None else index, "index", 0, len(self.line.moves))
        options = {
            "unfolded": flag(unfolded, "unfolded"),
            "four_colour": flag(four_colour, "four_colour"),
        }
        super().__init__(_script=text, index=index, **options)
        self.on_msg(self._receive)

    @property
    def board(self) -> Board:
        """The position after `index` moves."""
        return self.line.boards[self.index]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the line as an animated ".gif", or as one ".html" file that steps offline."""
        kind = checked_path(path).suffix.lower()
        if kind == ".gif":
            from ..viz.animation import gif

            write_file(path, gif(self.line.expand() if self.unfolded else self.line))
        elif kind in (".html", ".htm"):
            names = ("_script", "_sprite", "index", "unfolded", "speed", "four_colour")
            page = _PAGE.format(
                title=html.escape(self._script["title"]),
                css=asset("stepper.css"),
                state=json.dumps({name: getattr(self, name) for name in names}).replace(
                    "<", "\\u003c"
                ),
                code=base64.b64encode(asset("stepper.js").encode()).decode(),
            )
            write_file(path, page.encode())
        else:
            raise ValueError(f'The name must end in ".gif" or ".html", not {os.fspath(path)!r}.')

    @traitlets.validate("index")
    def _within_the_line(self, proposal: Any) -> int:
        return whole_number(proposal.value, "index", 0, len(self.line.moves))

    @traitlets.validate("speed")
    def _above_zero(self, proposal: Any) -> float:
        return positive(proposal.value, "speed")

    def _receive(self, _: object, message: Any, buffers: object = None) -> None:
        try:
            old, table = self.table, None
            if message["do"] == "play":
                index = whole_number(message["index"], "index", 0, len(self.line.moves))
                line = prefix(self.line, index, whole_number(message["part"], "part", 0))
                game = Game(line.start)
                game.play(line)
                game._assist()
                # Practice from a solution is no game for the records.
                table = Table(game, four_colour=self.four_colour, store=None)
            self.table, self._fault = table, ""
            if old is not None:
                old.close()
        except Exception as error:
            self._fault = report(error)

    def close(self) -> None:
        """Remove the stepper, and any table that it opened."""
        if self.table is not None:
            self.table.close()
        super().close()

    def _picture(self) -> str:
        return board_svg(self.board)

    def __repr__(self) -> str:
        return f"<Stepper: {self._script['title']}, {self.index} of {len(self.line.moves)} played>"
