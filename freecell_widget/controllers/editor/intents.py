"""These are the intents of the board editor. It also takes a move, Undo, Redo and Restart."""

from ..intents import Intent


class RemoveCard(Intent, do="remove", needs_solver=False):
    """The author takes a card back to the tray."""

    card: str


class TypePile(Intent, do="type", needs_solver=False):
    """The author types all the cards of a pile."""

    pile: str
    text: str


class ChooseGame(Intent, do="game", needs_solver=False):
    """The author chooses a rule set by its text."""

    rules: str


class SetRules(Intent, do="rules", needs_solver=False):
    """The author changes the rules."""

    columns: int
    cells: int
    ranks: int
    by_suit: bool
    kings_only: bool


class FillAtRandom(Intent, do="fill", needs_solver=False):
    """The author has the missing cards dealt at random."""


class SendRestHome(Intent, do="restHome", needs_solver=False):
    """The author sends the missing cards home."""


class RestorePosition(Intent, do="restore", needs_solver=False):
    """The author brings back the position that was set up last."""


class PlayPosition(Intent, do="play", needs_solver=False):
    """The author plays the position."""

    choice: str | None = None
