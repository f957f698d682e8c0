"""A rule set is plain data."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from .arguments import flag, shown, whole_number
from .cards import DECK, Card
from .english import counted
from .errors import FreeCellError

# Freecell Solver's names: "h" is home, and it skips "i" and "j" too.
COLUMN_NAMES = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10")
CELL_NAMES = ("a", "b", "c", "d", "e", "f", "g", "k", "l", "m")
HOME = "h"

# A card's takers are those on which it may lie: in alternating colours, and by suit.
TAKERS = (
    [tuple(on for on in DECK if on.rank == c.rank + 1 and on.is_red != c.is_red) for c in DECK],
    [DECK[card + 4 : card + 5] for card in DECK],
)


@dataclass(frozen=True, kw_only=True, slots=True, repr=False)
class Rules:
    """Rules say what may be played. The defaults are FreeCell.

    Args:
        columns: 4 to 10.
        cells: 0 to 10.
        ranks: the highest rank in the deck, 1 to 13. In a short deck it plays the king's part.
        by_suit: columns build down by suit, not in alternating colours.
        kings_only: only a king may fill an empty column.
        dealt_cells: the names of the cells that get the last cards of a deal, such as "bc".

    FREECELL, BAKERS_GAME, EIGHT_OFF and SEAHAVEN are the four games that have names.

    >>> Rules(columns=6, cells=2, ranks=6).name
    'FreeCell (6 columns, 2 cells, 24 cards)'
    >>> [rules.cells for rules in (fc.FREECELL, fc.BAKERS_GAME, fc.EIGHT_OFF, fc.SEAHAVEN)]
    [4, 4, 8, 4]
    """

    columns: int = 8
    cells: int = 4
    ranks: int = 13
    by_suit: bool = False
    kings_only: bool = False
    dealt_cells: str = ""

    def __post_init__(self) -> None:
        for name, low, high in (("columns", 4, 10), ("cells", 0, 10), ("ranks", 1, 13)):
            number = whole_number(getattr(self, name), f"The number of {name}", low, high)
            object.__setattr__(self, name, number)
        flag(self.by_suit, "by_suit")
        flag(self.kings_only, "kings_only")
        dealt, names = self.dealt_cells, CELL_NAMES[: self.cells]
        if not isinstance(dealt, str) or len(set(dealt).intersection(names)) != len(dealt):
            raise FreeCellError(
                f"dealt_cells must name cells of this game ({' '.join(names) or 'it has none'}), "
                f"each at most once, not {shown(dealt)}."
            )
        if len(dealt) > 4 * self.ranks:
            raise FreeCellError(f"A deck of {4 * self.ranks} cards cannot fill {len(dealt)} cells.")

    @property
    def name(self) -> str:
        """This is the game's name, with whatever differs from it."""
        if self in NAMED:
            return NAMED[self].title
        family = BAKERS_GAME if self.by_suit else FREECELL
        if self.by_suit and self.kings_only:
            family = SEAHAVEN if self.columns == SEAHAVEN.columns else EIGHT_OFF
        notes = differences(self, family)
        return NAMED[family].title + (f" ({', '.join(notes)})" if notes else "")

    def builds(self, card: Card | str, on: Card | str) -> bool:
        """Return whether `card` may lie on `on` in a column."""
        if not (isinstance(card, Card) and isinstance(on, Card)):  # This is quicker than a call.
            card, on = Card(card), Card(on)
        return on in TAKERS[self.by_suit][card]

    def __repr__(self) -> str:
        if self in NAMED:
            return NAMED[self].constant
        changed = (f.name for f in fields(self) if getattr(self, f.name) != f.default)
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"


FREECELL = Rules()
BAKERS_GAME = Rules(by_suit=True)
EIGHT_OFF = Rules(cells=8, by_suit=True, kings_only=True, dealt_cells="aceg")
SEAHAVEN = Rules(columns=10, by_suit=True, kings_only=True, dealt_cells="bc")


class Names(NamedTuple):
    """A rule set has these names in Python, on the command line and in a sentence."""

    constant: str
    option: str
    title: str


NAMED = {
    FREECELL: Names("FREECELL", "freecell", "FreeCell"),
    BAKERS_GAME: Names("BAKERS_GAME", "bakers", "Baker's Game"),
    EIGHT_OFF: Names("EIGHT_OFF", "eight-off", "Eight Off"),
    SEAHAVEN: Names("SEAHAVEN", "seahaven", "Seahaven Towers"),
}


def differences(rules: Rules, game: Rules) -> list[str]:
    """Return how rules differ from a game that builds alike. Files rest on these words."""
    notes = {
        "columns": counted(rules.columns, "column"),
        "cells": counted(rules.cells, "cell"),
        "ranks": counted(4 * rules.ranks, "card"),
        "kings_only": "kings only",
        "dealt_cells": f"dealt to {rules.dealt_cells or 'no cell'}",
    }
    return [note for key, note in notes.items() if getattr(rules, key) != getattr(game, key)]


def checked_rules(rules: object) -> Rules:
    """Return `rules`, or raise an error if it is something else."""
    if not isinstance(rules, Rules):
        raise FreeCellError(f"rules must be a Rules, such as fc.BAKERS_GAME, not {shown(rules)}.")
    return rules


def pile_names(rules: Rules) -> tuple[str, ...]:
    """Return the names of the columns, and then those of the cells."""
    return COLUMN_NAMES[: rules.columns] + CELL_NAMES[: rules.cells]
