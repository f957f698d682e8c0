"""The BoardEditor sets up a position."""

from ..controllers.editor.controller import EditorController
from ..model.board import Board
from ..model.dealing import as_board, deal
from ..model.rules import FREECELL, Rules, checked_rules
from ..model.setup import Setup
from ..storage.store import StoreOption
from ..viz.snapshots import Snapshot, snapshot
from .base import KERNEL_OFFERS, CardWidget, asset


class BoardEditor(CardWidget):
    """A BoardEditor lets you drag or type cards into any position, to play, analyse or copy it.

    >>> BoardEditor().board is None
    True
    >>> BoardEditor(617).board == fc.deal(617)
    True

    Args:
        board: a Board or a deal number to start from. By default the table is empty.
        rules: the Rules, which by default are the board's or FreeCell. They can be changed there.
        four_colour: whether each suit has a colour of its own. By default it is as on your tables.
        store: where the last position is kept, and the games that Play starts, as for a Table.
    """

    _esm = asset("editor.js")
    _controller: EditorController

    def __init__(
        self,
        board: Board | int | None = None,
        *,
        rules: Rules | None = None,
        four_colour: bool | None = None,
        store: StoreOption = True,
    ) -> None:
        if board is not None and not isinstance(board, Board):
            board = as_board(board) if rules is None else deal(board, rules=rules)
        setup = Setup(FREECELL) if board is None else Setup.of(board)
        if rules is not None:
            setup = setup.under(checked_rules(rules))
        controller = EditorController(setup, store, offers=KERNEL_OFFERS)
        settings = controller.store.settings({"four_colour": four_colour})
        super().__init__(controller, **settings)

    @property
    def board(self) -> Board | None:
        """This is the position, or None while a card is missing. Setting it lays out another."""
        return self._controller.setup.board

    @board.setter
    def board(self, board: Board | int) -> None:
        self._controller.set_setup(Setup.of(as_board(board)))

    def _snapshot(self) -> Snapshot:
        setup, status = self._controller.setup, self._frame["status"]
        return snapshot(setup.as_drawn(), "Board editor", status, four_colour=self.four_colour)

    def __repr__(self) -> str:
        return f"<BoardEditor: {self._frame['status']}>"
