"""Checks of arguments. Each raises a FreeCellError that names the argument."""

import math
import operator
import reprlib
import sys
from collections.abc import Collection
from numbers import Real
from typing import Any

from .errors import FreeCellError

_NUMBER: Any = int | float | Real  # The first two are found quickly.


def shown(value: object) -> str:
    """Return a repr short enough for a message, whatever was passed."""
    if isinstance(value, str) and not value.strip():
        return "a blank text" if value else "an empty text"
    try:
        return reprlib.repr(value)
    except ValueError:  # An integer has more digits than Python will print.
        return "a huge number"


def whole_number(value: Any, what: str, low: int, high: int | None = None) -> int:
    """Return `value` as an int from `low` to `high`, or raise an error that names `what`."""
    try:
        number = operator.index(value)
    except TypeError:
        number = low - 1
    if isinstance(value, bool) or number < low or (high is not None and number > high):
        span = f"of at least {low:,}" if high is None else f"from {low:,} to {high:,}"
        raise FreeCellError(f"{what} must be a whole number {span}, not {shown(value)}.")
    return number


def positive(value: Any, what: str) -> float:
    """Return `value` as a float above zero, or raise an error that names `what`."""
    if isinstance(value, bool) or not isinstance(value, _NUMBER) or not value > 0:
        raise FreeCellError(f"{what} must be a number above zero, not {shown(value)}.")
    return math.inf if value > sys.float_info.max else float(value)


def one_of(value: Any, what: str, choices: Collection[str]) -> Any:
    """Return `value` if it is among `choices`, or raise an error that names `what`."""
    if not isinstance(value, str) or value not in choices:
        *others, last = (f'"{choice}"' for choice in choices)
        raise FreeCellError(f"{what} must be {', '.join(others)} or {last}, not {shown(value)}.")
    return value


def flag(value: object, what: str) -> bool:
    """Return `value` if it is True or False, or raise an error that names `what`."""
    if not isinstance(value, bool):
        raise FreeCellError(f"{what} must be True or False, not {shown(value)}.")
    return value
