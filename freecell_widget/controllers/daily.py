"""This part of a table has the calendar of daily deals, and opens a day's game."""

import datetime

from ..play import daily
from ..play.choosing import daily_game
from ..play.days import days_played, game_of_day
from ..play.game import Game
from ..play.records import by_level
from ..storage.games import all_games
from .record_frames import Calendar
from .settings import GuardedStore


def calendar(store: GuardedStore) -> Calendar:
    games = store.use(lambda store: store.read(all_games)) or []
    streak = by_level(games)["daily"].streak
    return {"today": str(daily.today()), "days": days_played(games), "streak": streak}


def as_left(store: GuardedStore, date: datetime.date) -> Game:
    """Return a date's game as the player left it, or a new one."""
    return store.use(lambda store: game_of_day(store, date)) or daily_game(date)


def is_day_won(store: GuardedStore, game: Game) -> bool:
    """Return whether this is a daily deal of which the records have a win."""
    if not daily.recorded_date(game.date, game.start):
        return False
    return calendar(store)["days"].get(str(game.date), "begun") != "begun"
