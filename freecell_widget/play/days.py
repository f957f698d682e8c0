"""This module finds what a player has made of each day's deal."""

import datetime
from contextlib import suppress
from typing import Literal

from ..formats import game_file
from ..model.errors import FreeCellError
from ..storage.games import WON, GameRow, games_with_texts
from ..storage.store import Store
from .daily import date_in, recorded_date
from .game import Game
from .records import in_daily_streak
from .unfinished import unfinished_games

Progress = Literal["begun", "won", "onTime"]


def days_played(games: list[GameRow]) -> dict[str, Progress]:
    """Return how far the player got on each date. A win is "onTime" if it is in a streak."""
    wins = [game for game in games if game.outcome == WON]
    steps: dict[Progress, list[GameRow]] = {
        "begun": games,
        "won": wins,
        "onTime": in_daily_streak(wins),
    }
    return {day: step for step, rows in steps.items() for r in rows if (day := date_in(r.daily))}


def game_of_day(store: Store, date: datetime.date) -> Game | None:
    """Return a date's game as it was left: an unfinished one, or else the latest that was won."""
    for unfinished in unfinished_games(store, -1):
        if unfinished.saved.daily == date and recorded_date(date, unfinished.saved.start):
            with suppress(FreeCellError):
                return unfinished.open()
    for _, row, texts in store.read(games_with_texts):
        for text in texts if (date_in(row.daily), row.outcome) == (str(date), WON) else ():
            with suppress(FreeCellError):
                if (game := Game.from_snapshot(game_file.loads(text))).board.is_won:
                    return game
    return None
