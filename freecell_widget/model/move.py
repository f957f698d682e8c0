"""This module has the Move, and reads its standard notation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from .arguments import shown
from .errors import InvalidMoveError
from .rules import CELL_NAMES, COLUMN_NAMES, HOME

# Quick code knows a pile by its place among these names.
PILES = (*COLUMN_NAMES, *CELL_NAMES, HOME)
PILE_INDEX = {name: at for at, name in enumerate(PILES)}
FIRST_CELL, HOME_INDEX = len(COLUMN_NAMES), PILE_INDEX[HOME]

UNFINISHED = "*"  # As in PGN, this ends the moves of a game that is not over.

_PILE = "10|[1-9]|[a-gk-m]"
_NOTATION = re.compile(f"({_PILE})({_PILE}|h)(?:v([1-9a-d]))?")


@dataclass(frozen=True, order=True, slots=True, repr=False)
class Move:
    """A Move takes `count` cards from one pile to another.

    Columns are named "1", "2", …, cells are named "a", "b", …, and home is "h".

    >>> Move.parse("27v4")
    Move('2', '7', 4)
    """

    source: str
    target: str
    count: int = 1

    def __post_init__(self) -> None:
        piles = COLUMN_NAMES + CELL_NAMES
        are_texts = isinstance(self.source, str) and isinstance(self.target, str)
        if not are_texts or self.source not in piles or self.target not in (*piles, HOME):
            raise InvalidMoveError(
                f"No move goes from {shown(self.source)} to {shown(self.target)}: columns are "
                '"1" to "10", cells are "a" to "g" and "k" to "m", and "h" (home) is only a target.'
            )
        if type(self.count) is not int or not 1 <= self.count <= 13:
            raise InvalidMoveError(f"A move carries 1 to 13 cards, not {shown(self.count)}.")

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read one move. A run onto a card may leave out its count, which the board knows."""
        match = _NOTATION.fullmatch(text.strip().lower()) if isinstance(text, str) else None
        if match is None:
            raise InvalidMoveError(
                f"{shown(text)} is not a move: write the source and then the destination, "
                'as in "6a" (column 6 to cell a), "a3" or "6h" (home).'
            )
        return cls(match[1], match[2], int(match[3] or "1", 16))

    def __str__(self) -> str:
        return self.source + self.target + (f"v{self.count:x}" if self.count > 1 else "")

    def __repr__(self) -> str:
        count = f", {self.count}" if self.count > 1 else ""
        return f"Move({self.source!r}, {self.target!r}{count})"


Moves = str | Move | Iterable[str | Move]


@cache
def move_between(source: int, target: int, count: int) -> Move:
    """Return the move between two places of `PILES`. Making a Move anew takes ten times as long."""
    return Move(PILES[source], PILES[target], count)


def each_move(moves: Moves) -> Iterator[str | Move]:
    """Return the single moves in text, in a Move or in a sequence of either."""
    if isinstance(moves, str):
        return (word for word in moves.split() if word != UNFINISHED)
    return iter(moves if isinstance(moves, Iterable) else [moves])
