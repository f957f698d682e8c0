"""This module chooses a deal for a new game. Every deal chosen here is proved winnable."""

import datetime
import random
import threading

from ..formats.game_file import SavedGame
from ..grading import catalog
from ..grading.levels import PLAYABLE, playable_level
from ..model.arguments import shown
from ..model.board import Board
from ..model.dealing import deal
from ..model.errors import FreeCellError
from ..model.rules import FREECELL, Rules
from ..solver.result import Verdict
from ..solver.solve import solve
from . import daily
from .game import Game

ATTEMPTS = 5_000
_random = random.SystemRandom()  # A notebook that seeds `random` should still get new deals.


def random_deal(level: str) -> int:
    """Return the number of a FreeCell deal of this level."""
    return _random.choice(catalog.deals_of(playable_level(level)))


def winnable_deal(rules: Rules, cancel: threading.Event) -> Board:
    """Return a random deal that the catalog or the solver shows to be winnable under these
    rules.
    """
    if rules == FREECELL:
        return deal(_random.choice([n for level in PLAYABLE for n in catalog.deals_of(level)]))
    for _ in range(ATTEMPTS):
        board = deal(_random.randint(1, catalog.SIZE), rules=rules)
        if solve(board, goal="fast", max_states=20_000).verdict == Verdict.SOLVED:
            return board
        if cancel.is_set():
            break
    raise FreeCellError(f"No winnable deal of {rules.name} was found. Try one by its number.")


def checked_date(date: object) -> datetime.date:
    """Return the date of a date, a datetime or ISO text. None stands for the local date today."""
    if date is None or isinstance(date, datetime.date):
        return datetime.date.fromordinal((date or daily.today()).toordinal())
    try:
        return datetime.date.fromisoformat(date)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise FreeCellError(
            f'date must be a date, or text like "2027-01-31", not {shown(date)}.'
        ) from None


def daily_game(date: datetime.date | str | None) -> Game:
    """Return a new game of a date's deal. None stands for today."""
    day = checked_date(date)
    return Game.from_snapshot(SavedGame(deal(daily.daily_deal(day)), daily=day))
