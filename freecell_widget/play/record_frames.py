"""This module gives the records as DataFrames."""

from __future__ import annotations

import datetime
import warnings
from typing import TYPE_CHECKING, Any, Literal

from ..formats.rules_text import rules_name
from ..model.arguments import one_of
from ..storage.games import GameRow, all_games
from ..storage.store import Store, StoreOption
from .daily import date_in
from .past_games import PastGame, past_games
from .records import KINDS, Tally, by_deal, by_level

if TYPE_CHECKING:
    import pandas as pd


def records(
    *, by: Literal["level", "deal", "game"] = "level", store: StoreOption = True
) -> pd.DataFrame:
    """Return your records, as a DataFrame.

    Args:
        by: "level" for a row each for easy, normal, hard, daily and other games; "deal" for a row
            for each deal and rule set; "game" for every game that you started.
        store: a path, for another store than yours.

    A game's `outcome` is "won", "lost" if it was left in a position that is proved lost, "given up"
    or "unfinished". Its `line` opens in `review`, `Stepper` or `StudyBoard`, and its `id` is for
    `Game.delete`.

    >>> records().columns.tolist()
    ['played', 'wins', 'streak', 'best_streak', 'fewest_moves', 'best_seconds']
    >>> fc.Game(617, store=True).play("1a 1b 1c")
    >>> last = records(by="game").iloc[-1]
    >>> last.outcome, last.line
    ('lost', Line(deal(617), '1a 1b 1c'))
    """
    one_of(by, "by", ("level", "deal", "game"))
    opened = Store.open(store)
    if by == "game":
        frame = _games(past_games(opened)[::-1] if opened else [])
    else:
        frame = _tallies(_named(opened.read(all_games) if opened else []), by)
    if opened and opened.set_aside:
        warnings.warn(opened.set_aside, stacklevel=2)
    return frame


def _named(rows: list[GameRow]) -> list[GameRow]:
    names = {key: rules_name(key) for key in {row.rules for row in rows}}
    return [row._replace(rules=names[row.rules]) for row in rows]


def _games(games: list[PastGame]) -> pd.DataFrame:
    import pandas as pd

    for game in games:
        game.judge()
    rows = _named(
        [game.row._replace(outcome=game.outcome, daily=date_in(game.row.daily)) for game in games]
    )
    frame = pd.DataFrame(rows, columns=GameRow._fields)
    for name in ("started", "ended"):
        times = [getattr(row, name) for row in rows]
        frame[name] = pd.to_datetime([t and datetime.datetime.fromtimestamp(t) for t in times])
    frame["line"] = pd.Series([game.line for game in games], dtype=object)
    frame["id"] = [game.id for game in games]
    return frame.astype({"deal": "Int64", "assisted": bool})


def _tallies(games: list[GameRow], by: str) -> pd.DataFrame:
    import pandas as pd

    tallies: dict[Any, Tally] = by_level(games) if by == "level" else by_deal(games)
    if by == "level":
        index = pd.Index(KINDS, name="level")
    else:
        index = pd.MultiIndex.from_tuples(list(tallies), names=["rules", "deal"])
    frame = pd.DataFrame(list(tallies.values()), index, Tally._fields)
    return frame.astype({"fewest_moves": "Int64", "best_seconds": float})
