"""These are the intents of the board editor. It also takes a move, Undo, Redo and Restart."""

from ..intents import Intent


class RemoveCard(Intent, do="remove", needs_solver=False):
    """The author takes a card back to the tray."""

    card: str


class TypePile(Intent, do="type", needs_solver=False):
    """The author types all the cards of a pile, and may `take` them from other piles."""

    pile: str
    text: str
    take: bool = False


class SwapCards(Intent, do="swap", needs_solver=False):
    """The author has two cards change places."""

    card: str
    other: str


class PasteBoard(Intent, do="pasteBoard", needs_solver=False):
    """The author pastes a whole board as text."""

    text: str


class ReadPicture(Intent, do="picture"):
    """The player gives a screenshot, as deflated RGB in Base64. It may be `earlier` in a game."""

    name: str
    width: int
    height: int
    pixels: str
    earlier: bool = False


class FetchPicture(Intent, do="fetchPicture", needs_solver=False):
    """The view asks for the picture that the editor was made with."""

    needs_revision = False


class ConfirmCards(Intent, do="confirm", needs_solver=False):
    """The player says that the doubtful cards are right."""


class Ask(Intent, do="ask", needs_solver=False):
    """The player asks whether the position can be won."""


class NameDeal(Intent, do="nameDeal"):
    """The player types the number of the deal that a lost position came from."""

    number: str


class GoBack(Intent, do="goBack"):
    """The player asks for the plan from where the way back ends, or from its very start."""

    whole_way: bool


class CloseAnswer(Intent, do="closeAnswer", needs_solver=False):
    """The player goes back to the cards."""

    needs_revision = False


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


class TuckRest(Intent, do="tuck", needs_solver=False):
    """The author has the missing cards laid in order beneath the columns."""


class RestorePosition(Intent, do="restore", needs_solver=False):
    """The author brings back the position that was set up last."""


class PlayPosition(Intent, do="play", needs_solver=False):
    """The author plays the position."""

    choice: str | None = None
