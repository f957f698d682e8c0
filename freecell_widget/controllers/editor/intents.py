"""These are the intents of the board editor. It also takes a move, Undo, Redo and Restart."""

from dataclasses import dataclass

from ..intents import Intent


@dataclass(frozen=True)
class RemoveCard(Intent, do="remove"):
    """The author takes a card back to the tray."""

    card: str


@dataclass(frozen=True)
class TypePile(Intent, do="type"):
    """The author types all the cards of a pile."""

    pile: str
    text: str


@dataclass(frozen=True)
class ChooseGame(Intent, do="game"):
    """The author chooses a rule set by its name."""

    name: str


@dataclass(frozen=True)
class SetRules(Intent, do="rules"):
    """The author changes the rules."""

    columns: int
    cells: int
    ranks: int
    by_suit: bool
    kings_only: bool


@dataclass(frozen=True)
class FillAtRandom(Intent, do="fill"):
    """The author has the missing cards dealt at random."""


@dataclass(frozen=True)
class SendRestHome(Intent, do="restHome"):
    """The author sends the missing cards home."""


@dataclass(frozen=True)
class RestorePosition(Intent, do="restore"):
    """The author brings back the position that was set up last."""


@dataclass(frozen=True)
class PlayPosition(Intent, do="play"):
    """The author plays the position."""

    choice: str | None = None
