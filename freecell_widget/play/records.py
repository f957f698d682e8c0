"""The records count games played, wins, streaks and bests."""

from __future__ import annotations

import math
import sqlite3
from collections import defaultdict
from itertools import compress, groupby
from typing import NamedTuple

from ..storage.games import (
    GIVEN_UP,
    UNFINISHED,
    WON,
    GameRow,
    all_games,
    best_results,
    games_with_texts,
    one_game,
)
from .daily import OTHER_DAY, date_in

KINDS = ("easy", "normal", "hard", "daily", "other")


class Tally(NamedTuple):
    """A tally is the records of some games."""

    played: int
    wins: int
    streak: int
    best_streak: int
    fewest_moves: int | None
    best_seconds: float | None


def by_level(games: list[GameRow]) -> dict[str, Tally]:
    """Return a tally for each kind of game.

    A daily deal counts as Normal too. Other games are too unlike each other to have bests.
    """
    tallies = {kind: tally([game for game in games if game.level == kind]) for kind in KINDS[:3]}
    tallies["daily"] = _daily_tally([game for game in games if game.daily])
    others = tally([game for game in games if game.level not in KINDS])
    return tallies | {"other": others._replace(fewest_moves=None, best_seconds=None)}


def by_deal(games: list[GameRow]) -> dict[tuple[str, int], Tally]:
    groups = defaultdict(list)
    for game in games:
        if game.deal is not None:
            groups[game.rules, game.deal].append(game)
    return {key: tally(groups[key]) for key in sorted(groups)}


def tally(games: list[GameRow]) -> Tally:
    """Count some games.

    An unfinished one leaves a streak alone, and an assisted win sets no best.
    """
    ended = (game.outcome == WON for game in games if game.outcome != UNFINISHED)
    streaks = [len(list(run)) if won else 0 for won, run in groupby(ended)] or [0]
    fair = [game for game in games if game.outcome == WON and not game.assisted]
    moves = min((game.moves for game in fair), default=None)
    seconds = min((game.seconds for game in fair), default=None)
    return Tally(len(games), sum(streaks), streaks[-1], max(streaks), moves, seconds)


def _daily_tally(games: list[GameRow]) -> Tally:
    streaks = tally(in_daily_streak(games))
    return tally(games)._replace(streak=streaks.streak, best_streak=streaks.best_streak)


def in_daily_streak(games: list[GameRow]) -> list[GameRow]:
    """Return the daily games that were begun on their own date, until that date was won."""
    won, counted = set(), []
    for game in games:
        if game.daily and game.daily not in won and not game.daily.endswith(OTHER_DAY):
            counted.append(game)
        if game.outcome == WON:
            won.add(date_in(game.daily))
    return counted


def streaks_at_stake(db: sqlite3.Connection, game_id: str) -> dict[str, int]:
    """Return the streaks that would end if a game were given up."""
    games, found = all_games(db), games_with_texts(db, game_id=game_id)
    if not found:  # Another table has deleted it.
        return {}
    game = found[0][1]
    tallies, kinds = by_level(games), [game.level if game.level in KINDS else "other"]
    lost = game._replace(outcome=GIVEN_UP, ended=math.inf)
    if lost in in_daily_streak([*games, lost]):
        kinds.append("daily")
    return {str(kind): tallies[str(kind)].streak for kind in kinds if tallies[str(kind)].streak}


def new_bests(db: sqlite3.Connection, game_id: str) -> list[str]:
    """Return what a game that was just won improved on."""
    game, bests = one_game(db, game_id), []
    scopes: list[tuple[object, str, dict[str, object]]] = [
        (game.level in KINDS, f"{game.level} deals".capitalize(), {"level": game.level}),
        (game.daily, "daily deals", {"daily": True}),
        (game.deal, "this deal", {"deal": game.deal, "rules": game.rules}),
    ]
    for applies, name, alike in scopes:
        if game.assisted or not applies:
            continue
        moves, seconds = best_results(db, game_id, alike)
        if (
            moves is None or seconds is None
        ):  # Nearly every win is the first of its deal, which is no news.
            beaten = {"first win": name != "this deal"}
        else:
            beaten = {"fewest moves": game.moves < moves, "best time": game.seconds < seconds}
        if any(beaten.values()):
            bests.append(f"New best for {name}: {' and '.join(compress(beaten, beaten.values()))}")
    return bests
