"""Each date has one deal, which is the same for everyone and in every release."""

import datetime
import hashlib
from functools import cache
from importlib.resources import files

from ..model.board import Board
from ..model.dealing import deal

# The records put this after the date of a daily game that was begun on another day. It is decided
# when the game begins, so that a change of time zone alters no streak.
OTHER_DAY = "*"


def daily_deal(date: datetime.date) -> int:
    """Return the number of the date's deal. None comes twice within 52 years."""
    pool = _daily_pool()
    return pool[date.toordinal() % len(pool)]


def today() -> datetime.date:
    return datetime.date.today()


def date_in(recorded: str | None) -> str | None:
    """Return the date of a daily game in the records, whenever it was begun."""
    return recorded and recorded.removesuffix(OTHER_DAY)


def recorded_date(date: datetime.date | None, start: Board) -> str | None:
    """Return what the records get for a daily deal begun now. A game file can claim a false one."""
    if date is None or start != deal(daily_deal(date)):
        return None
    return date.isoformat() + ("" if date == today() else OTHER_DAY)


@cache
def _daily_pool() -> list[int]:
    # daily.txt is a set of Normal deals as one hexadecimal number, bit n standing for deal n. It is
    # apart from the catalog so that no change there moves a date. Never change it or this order.
    bits = int("".join(files(__package__).joinpath("daily.txt").read_text("ascii").split()), 16)
    numbers = [number for number in range(bits.bit_length()) if bits >> number & 1]
    return sorted(numbers, key=lambda number: hashlib.sha256(b"%d" % number).digest())
