"""This module has the ways in to the reader: from a file, from pixels, and for a sure board."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from ..formats import boards
from ..formats.text import Source, file_named, read_file
from ..model.board import Board
from ..model.errors import InvalidBoardError
from ..model.rules import FREECELL, Rules, checked_rules
from .files import MAX_BYTES, check_pixels, decoded, is_picture
from .reading import Reading

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image


def read_screenshot(source: str | os.PathLike[str] | bytes | Image) -> Reading:
    """Read a position from a screenshot of any FreeCell app.

    The source is a PNG, JPEG or WebP picture, as a path or as bytes, or it is a Pillow image. A
    file that is damaged, or has more than 40 million pixels or 50 MB, raises InvalidBoardError. If
    the picture is not of FreeCell, or is cut off, `board` is None and `message` says so.

    >>> from PIL import Image
    >>> reading = read_screenshot(Image.new("RGB", (800, 600), "green"))
    >>> reading.board, reading.message
    (None, 'This picture does not show a game of FreeCell with eight columns.')
    """
    import numpy as np

    return read_pixels(np.asarray(decoded(source)))


def read_pixels(rgb: NDArray[np.uint8]) -> Reading:
    """Read a screenshot from its height × width × 3 bytes. This needs only NumPy."""
    if rgb.ndim != 3 or rgb.shape[2] != 3 or rgb.dtype != "uint8":
        raise InvalidBoardError("Expected an array of height × width × 3 bytes.")
    check_pixels(*rgb.shape[:2])
    from .position import read_position

    return read_position(rgb)


def read_board(
    text: Source, *, rules: Rules | None = None, layout: boards.Layout | None = None
) -> Board:
    """Read a board from text, from a file or from a screenshot. Its form is detected.

    The game is `rules`, or else the one that the text names in a line such as "Rules: Eight Off".
    Failing both it is FreeCell, with the columns, ranks and cells that the text has (at least four
    cells), unless it is a fresh deal of Seahaven Towers or Eight Off. A wrong board raises
    InvalidBoardError with the line and the cause. So does a text that could be two boards, and
    then `layout` decides. So does a screenshot, unless every card in it is sure.

    Args:
        layout: what a line of the text is: "columns", "rows", "screen" (rows under an unlabelled
            row of cells and foundations), "patsolve" (columns, and then the cells) or "deck".

    >>> read_board(str(fc.deal(617)).lower().replace("h", "♥")) == fc.deal(617)
    True
    """
    if path := file_named(text):  # It is read only once, since it may be a pipe.
        text = read_file(path, MAX_BYTES // 4, InvalidBoardError)
    if not (isinstance(text, bytes) and is_picture(text)):
        return boards.read_board(text, rules=rules, layout=layout)
    rules = FREECELL if rules is None else checked_rules(rules)
    reading = read_screenshot(text)
    board = reading.board
    if board is None or reading.doubts:
        raise InvalidBoardError(reading.message)
    return Board(board.columns, cells=board.cells, foundations=board.foundations, rules=rules)
