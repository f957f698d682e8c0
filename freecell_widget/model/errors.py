"""The errors that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class FreeCellError(ValueError):
    """The input is refused, and the message says why. Any other error of this package is a bug.

    >>> fc.deal(0)
    Traceback (most recent call last):
    freecell_widget.FreeCellError: ...
    """

    __module__ = "freecell_widget"


class IllegalMoveError(FreeCellError):
    """The move can be read, but the rules forbid it in this position.

    >>> fc.deal(617).play("12")
    Traceback (most recent call last):
    freecell_widget.IllegalMoveError: The K♠ takes a red queen, not the J♦.
    """

    __module__ = "freecell_widget"


class InvalidMoveError(FreeCellError):
    """The text is not a move in standard notation.

    >>> fc.Move.parse("up")
    Traceback (most recent call last):
    freecell_widget.InvalidMoveError: 'up' is not a move: ...
    """

    __module__ = "freecell_widget"


class InvalidBoardError(FreeCellError):
    """The text or the cards do not make a board.

    >>> fc.Board(["AS", "AH"])
    Traceback (most recent call last):
    freecell_widget.InvalidBoardError: FreeCell has 8 columns, not 2.
    """

    __module__ = "freecell_widget"


class WrongDeckError(InvalidBoardError):
    """The piles have a board's shape, but cards are doubled or missing.

    Attributes:
        fault: the sentence that names those cards.
        foundations: the ranks at home that would make the deck whole, if any would.
    """

    def __init__(self, fault: str, foundations: tuple[int, ...] | None = None) -> None:
        advice = f" If the missing cards are home, say so with foundations={foundations}."
        super().__init__(fault + advice * bool(foundations))
        self.fault, self.foundations = fault, foundations


@contextmanager
def refused_as(kind: type[FreeCellError], prefix: str = "") -> Iterator[None]:
    """Raise any refusal in the block as this kind, with `prefix` before its message."""
    try:
        yield
    except FreeCellError as error:
        raise kind(f"{prefix}{error}") from None


def say_where(error: Exception, where: str) -> None:
    """Put a sentence before the message of a user's exception, which keeps its class."""
    error.args = (f"{where} {error}",)
    if where not in str(error):  # Some classes, such as OSError, word their own message.
        error.add_note(where)
