"""Stepping through a line."""

import base64
import html
import json
import os
from typing import Any

import anywidget
import traitlets

from ..advice.review import Review
from ..formats.text import checked_path, write_file
from ..model.arguments import flag, positive, shown, whole_number
from ..model.board import Board
from ..model.cards import Card
from ..model.line import Line
from ..play.game import Game
from ..play.lines import LineSource, as_line
from ..viz.snapshots import Snapshot, snapshot
from .base import STYLES, CardWidget, asset, checks, two_way
from .errands import report
from .scripts import first_of_interest, prefix, review_script, script
from .table import Table

MAX_SPEED = 100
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
        line: a Result, a Line, a Game, a Review, or a Board or deal number to solve.
        index: how many of `line.moves` have been made. A review opens at its first mistake.
        unfolded: whether runs are carried card by card.
        speed: moves a second while playing, up to 100.
        four_colour: whether each suit has a colour of its own.

    The four options are also two-way traits.

    Attributes:
        table: the Table that "Play from here" opened, or None.
    """

    _esm = asset("stepper.js")
    _script = traitlets.Dict().tag(sync=True)
    _fault = traitlets.Unicode().tag(sync=True)
    index = two_way(traitlets.Int(0))
    unfolded = two_way(traitlets.Bool(False))
    speed = two_way(traitlets.Float(1.0))
    table = anywidget.WidgetTrait().tag(sync=True)

    def __init__(
        self,
        line: LineSource | Review,
        *,
        index: int | None = None,
        unfolded: bool = False,
        speed: float = 1,
        four_colour: bool = False,
    ) -> None:
        if isinstance(line, Review):
            self._line, text, first = line.line, review_script(line), first_of_interest(line)
        else:
            self._line = as_line(line)
            text, first = script(self.line), 0
        super().__init__(
            _script=text,
            index=whole_number(first if index is None else index, "index", 0, len(self.line.moves)),
            unfolded=flag(unfolded, "unfolded"),
            speed=positive(speed, "speed"),
            four_colour=flag(four_colour, "four_colour"),
        )
        self.on_msg(self._receive)

    @property
    def line(self) -> Line:
        """The Line shown."""
        return self._line

    @property
    def board(self) -> Board:
        """The position after `index` moves."""
        return self.line.boards[self.index]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the line as an animated ".gif", or as one ".html" file that steps offline.

        >>> Stepper(617).save("deal-617.html")
        """
        kind = checked_path(path).suffix.lower()
        if kind == ".gif":
            from ..viz.animation import gif

            write_file(path, gif(self.line.expand() if self.unfolded else self.line))
        elif kind in (".html", ".htm"):
            names = ("_script", "_sprite", "index", "unfolded", "speed", "four_colour")
            state = json.dumps({name: getattr(self, name) for name in names})
            page = _PAGE.format(
                title=html.escape(self._script["title"]),
                css=STYLES,
                state=state.replace("<", "\\u003c"),
                code=base64.b64encode(asset("stepper.js").encode()).decode(),
            )
            write_file(path, page.encode())
        else:
            raise ValueError(f'The name must end in ".gif" or ".html", not {os.fspath(path)!r}.')

    @checks("index")
    def _within_the_line(self, index: int) -> int:
        return whole_number(index, "index", 0, len(self.line.moves))

    @checks("speed")
    def _watchable(self, speed: float) -> float:
        if positive(speed, "speed") > MAX_SPEED:
            raise ValueError(f"speed can be at most {MAX_SPEED}, not {speed:g}.")
        return speed

    def _receive(self, _: object, message: Any, buffers: object = None) -> None:
        try:
            match message:
                case {"do": "play", "index": index, "part": part}:
                    self._seat(self._practice(index, part))
                case {"do": "back"}:
                    self._seat(None)
                case _:
                    raise ValueError(f"The stepper does not understand {shown(message)}.")
        except Exception as error:  # no host shows an error in a message handler
            self._fault = report(error)

    def _practice(self, index: object, part: object) -> Table:
        game = Game(self.line.start)
        game.play(prefix(self.line, index, part))
        game._assist()
        # Practice from a solution is no game for the records.
        return Table(game, four_colour=self.four_colour, store=None)

    def _seat(self, table: Table | None) -> None:
        old, self.table, self._fault = self.table, table, ""
        if old is not None:
            old.close()

    def close(self) -> None:
        """Remove the stepper, and any table that it opened."""
        if self.table is not None:
            self.table.close()
        super().close()

    def _snapshot(self) -> Snapshot:
        about, ending = self._script, "Won." if self.line.end.is_won else "The line ends here."
        coming = about["moves"][self.index : self.index + 1]
        text = f"Next: {coming[0]['text']}" if coming else ending
        if review := about.get("review"):
            note = review["notes"].get(str(self.index))
            text = f"{review['summary']} {note['text'] if note else text}"
        lit = [Card(move["card"]) for move in coming]
        return snapshot(self.board, about["title"], text, lit=lit)

    def __repr__(self) -> str:
        return f"<Stepper: {self._script['title']}, {self.index} of {len(self.line.moves)} played>"
