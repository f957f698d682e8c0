"""The BoardEditor sets up a position."""

from __future__ import annotations

import base64
import io
import os
import sys
from typing import TYPE_CHECKING, TypeGuard, cast

import traitlets

from ..controllers.editor.controller import EditorController
from ..controllers.editor.draft import Draft
from ..formats.boards import MAX_CHARACTERS
from ..formats.text import Source, file_named, read_file, text_of
from ..model.board import Board
from ..model.dealing import as_board, deal
from ..model.errors import InvalidBoardError
from ..model.rules import FREECELL, Rules, checked_rules
from ..model.setup import Setup
from ..screenshots import MAX_BYTES, is_picture, read_screenshot
from ..screenshots.files import decoded
from ..storage.store import StoreOption
from ..viz.snapshots import Snapshot, snapshot
from .base import KERNEL_OFFERS, CardWidget, two_way

if TYPE_CHECKING:
    from PIL.Image import Image

PREVIEW_SIZE = (1600, 1600)


class BoardEditor(CardWidget):
    """A BoardEditor takes a position from a screenshot, or from cards that you drag or type.

    It says whether the position can be won, and how. You can also play, analyse or copy it.

    >>> BoardEditor().board is None
    True
    >>> BoardEditor(617).board == fc.deal(617)
    True

    Args:
        board: a Board, a deal number, a board's text or file, or a screenshot, which is a path,
            bytes or a Pillow image. By default the table is empty.
        rules: the Rules, which by default are the board's or FreeCell. They can be changed there.
        four_colour: whether each suit has a colour of its own. By default it is as on your tables.
        left_handed: whether the foundations are on the left. By default it is as on your tables.
        store: where the last position is kept, and the games that Play starts, as for a Table.
    """

    _script = "editor.js"
    _controller: EditorController
    left_handed = two_way(traitlets.Bool(False))

    def __init__(
        self,
        board: Board | int | Source | Image | None = None,
        *,
        rules: Rules | None = None,
        four_colour: bool | None = None,
        left_handed: bool | None = None,
        store: StoreOption = True,
    ) -> None:
        rules = None if rules is None else checked_rules(rules)
        draft, picture = _opened(board, rules)
        draft = draft.with_setup(draft.setup.under(rules or draft.setup.rules))
        chosen = {"four_colour": four_colour, "left_handed": left_handed}
        controller = EditorController(
            draft, store, offers=KERNEL_OFFERS, picture=picture, chosen=chosen
        )
        controller.has_chosen_rules = rules is not None
        super().__init__(controller)

    @property
    def board(self) -> Board | None:
        """This is the position, or None while a card is missing. Setting it lays out another."""
        return self._controller.setup.board

    @board.setter
    def board(self, board: Board | int) -> None:
        self._controller.set_draft(Draft(Setup.of(as_board(board))))

    def _snapshot(self) -> Snapshot:
        setup, status = self._controller.setup, self._frame["status"]
        return snapshot(setup.as_drawn(), "Board editor", status, four_colour=self.four_colour)

    def __repr__(self) -> str:
        return f"<BoardEditor: {self._frame['status']}>"


def _opened(source: Board | int | Source | Image | None, rules: Rules | None) -> tuple[Draft, str]:
    """Return the draft that a source stands for, and its picture as a data URL if it is one."""
    if source is None:
        return Draft(Setup(FREECELL)), ""
    if isinstance(source, Board):
        return Draft(Setup.of(source)), ""
    if isinstance(source, str | bytes | os.PathLike):
        if path := file_named(source):
            source = read_file(path, MAX_BYTES // 4, InvalidBoardError)
        if not (isinstance(source, bytes) and is_picture(source)):
            return Draft.of_text(text_of(source, MAX_CHARACTERS, InvalidBoardError), rules), ""
    elif not _is_image(source):
        number = cast(int, source)
        return Draft(Setup.of(as_board(number) if rules is None else deal(number, rules=rules))), ""
    image, file = decoded(source), io.BytesIO()
    draft = Draft.of_reading(read_screenshot(image), "given")
    image.thumbnail(PREVIEW_SIZE)
    image.save(file, "JPEG", quality=90)
    return draft, f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def _is_image(source: object) -> TypeGuard[Image]:
    """Whoever holds an image has loaded Pillow, so nobody else need wait for it."""
    return "PIL.Image" in sys.modules and isinstance(source, sys.modules["PIL.Image"].Image)
