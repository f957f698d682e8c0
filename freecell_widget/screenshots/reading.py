"""A reading is what was seen in a screenshot, and how sure the reader is of it."""

from dataclasses import dataclass
from typing import Literal

from ..model.board import Board
from ..model.cards import Card
from ..model.english import listed
from ..model.setup import Setup

Fault = Literal["not_freecell", "cut_off", "incomplete"]

_FAULTS: dict[Fault, str] = {
    "not_freecell": "This picture does not show a game of FreeCell with eight columns.",
    "cut_off": "This picture is cut off. Take one that shows all the columns and the free cells.",
    "incomplete": "Some cards are not in this picture. It may be cut off, or they may be covered.",
}


@dataclass(frozen=True)
class Reading:
    """A Reading is what `read_screenshot` saw.

    Attributes:
        setup: the cards that were read, even if they are not a whole position.
        doubts: the cards that a person should check. It is empty only if the reader is sure.
        fault: why there is no board: "not_freecell", "cut_off" or "incomplete". Otherwise None.
    """

    setup: Setup
    doubts: tuple[Card, ...] = ()
    fault: Fault | None = None

    @property
    def board(self) -> Board | None:
        """The board is the likeliest whole position, or None if the picture shows none."""
        return None if self.fault else self.setup.board

    @property
    def message(self) -> str:
        """The message says what is wrong with the picture, or what to check. It is "" if sure."""
        if self.fault:
            return _FAULTS[self.fault]
        if not self.doubts:
            return ""
        return f"The picture is not clear. Check the {listed(c.label for c in self.doubts)}."
