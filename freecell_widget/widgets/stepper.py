"""The Stepper goes through a line."""

import os
from typing import Any

import traitlets

from ..advice.review import Review
from ..controllers.positions import piles
from ..controllers.stepper import StepperController
from ..formats.files import checked_path, write_file
from ..jobs.platform import refuse_in_browser
from ..model.arguments import flag, positive, whole_number
from ..model.board import Board, title
from ..model.cards import Card
from ..model.errors import FreeCellError
from ..model.line import Line
from ..play.lines import LineSource
from ..viz.snapshots import Snapshot, snapshot
from ..web.offline import save_view
from .base import CardWidget, checks, two_way
from .table import Table

MAX_SPEED = 100


class Stepper(CardWidget):
    """A Stepper shows a line in stages, move by move, with a sentence on each.

    >>> stepper = Stepper(617)
    >>> stepper.index = 3
    >>> stepper.board == stepper.line.boards[3]
    True

    Args:
        line: a Result, a Line, a Game, a Review, or a Board or deal number, for which it finds a
            natural line.
        index: how many of `line.moves` have been made. A review opens at its first mistake.
        unfolded: whether runs are carried card by card.
        speed: moves a second while playing, up to 100.
        four_colour: whether each suit has a colour of its own. By default it is as on your tables.
        left_handed: whether the foundations are on the left. By default it is as on your tables.

    The five options are also two-way traits.

    Attributes:
        table: the Table that "Play from here" or "Continue" has open, or None.
    """

    _script = "stepper.js"
    _controller: StepperController
    index = two_way(traitlets.Int(0))
    unfolded = two_way(traitlets.Bool(False))
    speed = two_way(traitlets.Float(1.0))
    left_handed = two_way(traitlets.Bool(False))
    table = traitlets.Instance(Table, allow_none=True)

    def __init__(
        self,
        line: LineSource | Review,
        *,
        index: int | None = None,
        unfolded: bool = False,
        speed: float = 1,
        four_colour: bool | None = None,
        left_handed: bool | None = None,
    ) -> None:
        chosen = {"four_colour": four_colour, "left_handed": left_handed}
        controller = StepperController(line, chosen=chosen)
        if index is not None:
            index = whole_number(index, "index", 0, len(controller.line.moves))
        super().__init__(
            controller,
            index=controller.first_index if index is None else index,
            unfolded=flag(unfolded, "unfolded"),
            speed=positive(speed, "speed"),
        )

    @property
    def line(self) -> Line:
        """This Line is shown."""
        return self._controller.line

    @property
    def board(self) -> Board:
        """This is the position after `index` moves."""
        return self.line.boards[self.index]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the line as an animated ".gif", or as one ".html" file that steps offline.

        The page opens at the start, or for a review at its first mistake, wherever `index` is.

        >>> Stepper(617).save("deal-617.html")
        """
        kind = checked_path(path).suffix.lower()
        if kind == ".gif":
            refuse_in_browser("A GIF", "the library resvg")
            from ..viz.animation import gif

            write_file(
                path, gif(self.line, self._controller.review, self.unfolded, self.four_colour)
            )
        elif kind in (".html", ".htm"):
            state = {name: getattr(self, name) for name in ("unfolded", "speed")}
            state["_frame"] = self._frame | {"practice": [], "notice": None}
            save_view(path, title(self.line.start), "stepper", self._controller.state | state)
        else:
            raise FreeCellError(f'The name must end in ".gif" or ".html", not {os.fspath(path)!r}.')

    @checks("index")
    def _check_index(self, index: int) -> int:
        return whole_number(index, "index", 0, len(self.line.moves))

    @checks("speed")
    def _check_speed(self, speed: float) -> float:
        if positive(speed, "speed") > MAX_SPEED:
            raise FreeCellError(f"speed can be at most {MAX_SPEED}, not {speed:g}.")
        return speed

    @traitlets.observe("_frame")
    def _on_frame(self, change: Any) -> None:
        if change.old and change.old["line"]["moves"] is not change.new["line"]["moves"]:
            self.index = 0

    @traitlets.observe("_child")
    def _on_child(self, change: Any) -> None:
        self.table = change.new if isinstance(change.new, Table) else None

    def _snapshot(self) -> Snapshot:
        about = self._controller.frame["line"]
        ending = "Won." if self.line.end.is_won else "The line ends here."
        coming = about["moves"][self.index : self.index + 1]
        text = f"Next: {coming[0]['text']}" if coming else ending
        lit = [Card(move["card"]) for move in coming]
        if review := about["review"]:
            note = next((n for n in review["notes"] if n["index"] == self.index), None)
            mistake = note and note["mistake"]
            if (
                note
                and mistake
                and (note["undone"] is None or mistake["piles"] == piles(self.board))
            ):
                text = f"{note['verdict']} {mistake['text']} {mistake['advice']}"
                lit = list(map(Card, mistake["cards"]))
            text = f"{review['summary']} {text}"
        return snapshot(self.board, about["title"], text, lit=lit, four_colour=self.four_colour)

    def __repr__(self) -> str:
        return f"<Stepper: {title(self.line.start)}, {self.index} of {len(self.line.moves)} played>"
