"""Each date has one deal, which is the same for everyone and in every release."""

import datetime
import hashlib
from functools import cache
from importlib.resources import files

from ..model.board import Board
from ..model.dealing import deal


def daily_deal(date: datetime.date) -> int:
    """Return the number of the date's deal. None comes twice within 52 years."""
    pool = _daily_pool()
    return pool[date.toordinal() % len(pool)]


def recorded_date(date: datetime.date | None, start: Board) -> str | None:
    """Return the date that the records have for a daily deal. A game file can claim a false one."""
    return date.isoformat() if date and start == deal(daily_deal(date)) else None


@cache
def _daily_pool() -> list[int]:
    # daily.txt is a set of Normal deals as one hexadecimal number, bit n standing for deal n. It is
    # apart from the catalog so that no change there moves a date. Never change it or this order.
    bits = int("".join(files(__package__).joinpath("daily.txt").read_text("ascii").split()), 16)
    numbers = [number for number in range(bits.bit_length()) if bits >> number & 1]
    return sorted(numbers, key=lambda number: hashlib.sha256(b"%d" % number).digest())
