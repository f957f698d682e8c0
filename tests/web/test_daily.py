"""The Daily section, its calendar, and the streak."""

import datetime
import shutil
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.play import daily
from freecell_widget.storage.store import Store

from ..controllers.helpers import tell
from .test_dispatcher import FakeTab

TODAY = datetime.date(2027, 3, 2)
YESTERDAY, TOMORROW = (TODAY + datetime.timedelta(days) for days in (-1, 1))


@pytest.fixture
def set_today(monkeypatch):
    return lambda date: monkeypatch.setattr(daily, "today", lambda: date)


@pytest.fixture
def tab(tmp_path, set_today):
    set_today(TODAY)
    tab = FakeTab(tmp_path / "games.sqlite3")
    tab.request("open", "daily", {})
    return tab


def win(game):
    game.play(fc.solve(game.board).solution.moves)


def calendar(tab):
    return tab.do("daily", "calendar")["data"]["calendar"]


def test_a_won_day_comes_back_won_and_counts_once(tab):
    win(tab.game("daily"))
    tab.dispatcher.flush()
    new = FakeTab(tab.dispatcher.store.path)
    new.request("open", "daily", {})
    for later in (tab.reloaded("daily"), new):
        frame = later.states["daily"]["_frame"]
        assert (frame["won"], frame["isDayWon"], frame["revision"]) == (True, True, 1)
    new.do("daily", "undo")
    new.do("daily", "redo")
    new.do("daily", "restart")
    new.play("daily", [fc.Move("1", "a")])
    frame = new.reloaded("daily").states["daily"]["_frame"]
    assert (frame["status"]["moves"], frame["isDayWon"]) == (1, True)
    assert fc.records(store=new.dispatcher.store.path).loc["daily"].tolist()[:4] == [2, 1, 1, 1]


def test_daily_has_no_other_game(tab):
    fc.Game(617, store=tab.dispatcher.store.path).play("1a")
    save = tab.do("daily", "unfinished")["data"]["games"][0]["save"]
    for do, fields in {
        "deal": {"rules": "FreeCell", "number": "5"},
        "dealLevel": {"level": "easy"},
        "continue": {"save": save},
        "editor": {},
    }.items():
        assert "only the daily deals" in tab.do("daily", do, **fields)["refusal"]
    for date, cause in ((TOMORROW, "when that day comes"), ("soon", "date must be")):
        assert cause in tab.do("daily", "playDay", date=str(date))["refusal"]
    tab.bookmarks["daily"] = {"save": save}
    again = tab.reloaded("daily")
    assert (again.game("daily").date, again.states["daily"]["_frame"]["resumable"]) == (TODAY, None)


def test_a_past_day_is_kept_and_daily_opens_on_today_again(tab):
    tab.play("daily", [fc.Move("1", "a")])
    tab.do("daily", "playDay", date=str(YESTERDAY))
    tab.play("daily", [fc.Move("2", "b")])
    assert tab.game("daily").start == fc.Table.daily(YESTERDAY, store=None).game.start
    assert calendar(tab)["days"] == {str(YESTERDAY): "begun", str(TODAY): "begun"}
    tab.request("open", "daily", {})
    assert str(tab.game("daily").line) == str(tab.reloaded("daily").game("daily").line) == "1a"
    tab.do("daily", "playDay", date=str(YESTERDAY))
    assert str(tab.game("daily").line) == "2b"


def test_a_new_day_comes_when_the_table_is_next_in_sight(tab, set_today):
    Store(tab.dispatcher.store.path).save_setting("autoplay", True)
    tab = tab.reloaded("daily")
    tab.play("daily", [fc.Move("1", "a")])
    set_today(TOMORROW)
    tab.play("daily", [fc.Move("2", "b")])
    assert tab.game("daily").date == TODAY
    tab.do("daily", "visible", visible=True)
    assert (tab.game("daily").date, tab.game("daily").autoplay) == (TOMORROW, True)
    tab.do("daily", "playDay", date=str(TODAY))
    tab.do("daily", "visible", visible=True)
    assert tab.game("daily").move_count == 2


def test_daily_takes_up_the_game_that_was_begun_under_play(tab):
    tab.request("open", "play", {})
    tab.do("play", "dealLevel", level="daily")
    assert tab.reloaded("play").game().date == TODAY
    tab.play("play", [fc.Move("1", "a")])
    tab.request("open", "daily", {})
    assert str(tab.game("daily").line) == "1a"


def test_only_a_deal_begun_on_its_day_is_in_the_streak(set_today):
    set_today(YESTERDAY)
    table = fc.Table.daily()
    table.game.play(fc.solve(table.game.start).solution.moves[0])
    set_today(TODAY)
    win(table.game)
    win(fc.Table.daily(TOMORROW).game)
    tell(table, do="playDay", date="2027-02-01")
    win(table.game)
    tell(table, do="playDay", date="2027-02-02")
    table.game.play("1a")
    assert "Daily" not in tell(table, do="dealLevel", level="daily")["data"]["question"]["text"]
    tell(table, do="dealLevel", level="daily", choice="giveUp")
    set_today(TOMORROW)
    assert fc.Table.daily()._frame["isDayWon"]
    win(fc.Table.daily().game)
    days = {"2027-02-01": "won", "2027-02-02": "begun", "2027-03-01": "onTime", "2027-03-03": "won"}
    found = tell(table, do="calendar")["data"]["calendar"]
    assert found == {"today": "2027-03-03", "days": days, "streak": 1}
    assert set(fc.records(by="game").daily) == set(days)


def test_a_stored_game_of_another_day_stays_out_of_the_streak(tmp_path):
    store = shutil.copy(Path(__file__).with_name("stored-days-3.sqlite3"), tmp_path / "s.sqlite3")
    assert fc.records(store=store).loc["daily"].tolist()[:4] == [2, 2, 1, 1]
    assert fc.records(by="game", store=store).daily.tolist() == ["2027-03-02", "2027-03-01"]
