"""The errors that bad input raises, and the checks that many modules share."""

import operator
import reprlib
from typing import Any


class IllegalMoveError(ValueError):
    """The move can be read, but the rules forbid it in this position."""


class InvalidMoveError(ValueError):
    """The text is not a move in standard notation."""


class InvalidBoardError(ValueError):
    """The text or the cards do not make a board."""


def shown(value: object) -> str:
    """A repr short enough for a message, whatever was passed."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "a huge number"


def whole_number(value: Any, what: str, low: int, high: int | None = None) -> int:
    """Return `value` as an int from `low` to `high`, or raise an error that names `what`."""
    try:
        number = operator.index(value)
    except TypeError:
        number = low - 1
    if isinstance(value, bool) or number < low or (high is not None and number > high):
        span = f"of at least {low:,}" if high is None else f"from {low:,} to {high:,}"
        raise ValueError(f"{what} must be a whole number {span}, not {shown(value)}.")
    return number


def flag(value: object, what: str) -> bool:
    """Return `value` if it is True or False, or raise an error that names `what`."""
    if not isinstance(value, bool):
        raise ValueError(f"{what} must be True or False, not {shown(value)}.")
    return value
