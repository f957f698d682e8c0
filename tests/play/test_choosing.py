import datetime
import threading

import pytest

import freecell_widget as fc
from freecell_widget.grading import catalog
from freecell_widget.play import choosing, daily


@pytest.mark.parametrize("level", ["easy", "normal", "hard", None])
def test_a_table_deals_the_level_asked_for(level):
    tables = [fc.Table(level=level) for _ in range(10)]
    assert {fc.difficulty(table.game.start).level for table in tables} == {level or "normal"}
    assert len({table.game.start for table in tables}) > 5


@pytest.mark.parametrize(
    ("date", "number"),
    [
        ("2026-12-25", 23700),
        ("2027-01-01", 18547),
        ("2028-02-29", 25855),
        ("2050-06-15", 19190),
        ("1999-12-31", 24698),
    ],
)
def test_the_deal_of_a_date_never_changes_nor_depends_on_the_catalog(date, number, monkeypatch):
    monkeypatch.setattr(catalog, "entries", lambda: 1 / 0)
    daily._daily_pool.cache_clear()
    assert daily.daily_deal(datetime.date.fromisoformat(date)) == number


def test_every_daily_deal_is_proved_normal_and_none_repeats_for_52_years():
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(n) for n in range(52 * 365 + 13)]
    numbers = set(map(daily.daily_deal, days))
    assert len(numbers) == len(days)
    assert set(daily._daily_pool()) <= set(catalog.deals_of("normal"))


def test_a_date_may_be_text_or_a_datetime():
    dates = "2027-03-01", datetime.date(2027, 3, 1), datetime.datetime(2027, 3, 1, 23, 59)
    assert len({fc.Table.daily(date).game.start for date in dates}) == 1
    with pytest.raises(fc.FreeCellError, match="date must be"):
        fc.Table.daily("01/03/2027")


def test_other_rules_get_only_winnable_deals():
    boards = [choosing.winnable_deal(fc.BAKERS_GAME, threading.Event()) for _ in range(40)]
    assert {fc.solve(board, goal="fast").verdict for board in boards} == {"solved"}


@pytest.mark.parametrize(
    "options", [{"level": "unsolvable"}, {"level": 2}, {"game": 1, "level": "easy"}]
)
def test_a_bad_level_is_refused(options):
    with pytest.raises(fc.FreeCellError, match="level"):
        fc.Table(**options)
