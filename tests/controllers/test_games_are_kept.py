"""A game under way is kept wherever the player goes, and no store is set aside in silence."""

import datetime
import shutil
from pathlib import Path

import pytest

import freecell_widget as fc

from .helpers import tell, wait_for_jobs

LINE = fc.Line(617, "83 1a")
TODAY = "freecell_widget.play.daily.today"
DAY, NEXT_DAY = "2027-01-01", "2027-01-02"


def practise(stepper, index, moves):
    tell(stepper, do="practise", index=index, step=0)
    stepper.table.game.play(moves)
    tell(stepper, do="back")


def continued(stepper, place):
    tell(stepper, do="continue", save=stepper._frame["practice"][place]["save"])
    return stepper.table.game


@pytest.mark.parametrize("is_rerun", [False, True])
def test_every_practice_game_can_be_continued_and_is_in_no_records(is_rerun):
    stepper = fc.Stepper(LINE)
    for index, moves in ((1, "2b"), (2, ""), (1, "3c 4d")):
        practise(stepper, index, moves)
    stepper = fc.Stepper(LINE) if is_rerun else stepper
    assert [str(continued(stepper, at).line) for at in (0, 1)] == ["83 3c 4d", "83 2b"]
    stepper.table.game.undo()
    tell(stepper, do="back")
    game = continued(stepper, 0)
    assert (game.redo(), str(game.line), game.assisted) == (True, "83 2b", True)
    assert (len(stepper._frame["practice"]), len(fc.records(by="game"))) == (2, 0)
    assert fc.Stepper(fc.Line(1, "1a"))._frame["practice"] == []


def test_a_practice_game_goes_when_it_is_won_or_discarded():
    line = fc.solve(2).solution
    stepper = fc.Stepper(line)
    practise(stepper, 0, line.moves[0])
    practise(stepper, 1, line.moves[1])
    continued(stepper, 0).play(line.moves[2:])
    tell(stepper, do="back")
    (left,) = stepper._frame["practice"]
    tell(stepper, do="deleteGame", game=left["save"], choice="delete")
    assert stepper._frame["practice"] == fc.Stepper(line)._frame["practice"] == []
    assert "no longer there" in tell(stepper, do="continue", save=left["save"])["refusal"]


def test_two_steppers_that_continue_one_game_keep_a_line_each():
    practise(fc.Stepper(LINE), 1, "2b")
    games = [continued(stepper, 0) for stepper in [fc.Stepper(LINE), fc.Stepper(LINE)]]
    for game, move in zip(games, ("3c", "4d"), strict=True):
        game.play(move)
    lines = {str(continued(fc.Stepper(LINE), at).line) for at in (0, 1)}
    assert lines == {"83 2b 3c", "83 2b 4d"}


def test_a_stored_practice_game_opens_but_goes_into_no_saved_page(home):
    home.mkdir()
    shutil.copy(Path(__file__).with_name("stored-practice-1.sqlite3"), home / "games.sqlite3")
    stepper = fc.Stepper(LINE)
    stepper.save(home / "line.html")
    assert stepper._frame["practice"][0]["save"] not in (home / "line.html").read_text("utf-8")
    assert str(continued(stepper, 0).line) == "83 2b"


def test_assigning_a_game_keeps_the_old_one_and_offers_it():
    table = fc.Table(2)
    table.game.play(fc.solve(2).solution.moves)
    table.game = 2
    table.game.play("1a")
    tell(table, do="visible", visible=True)
    table.game = 617
    assert fc.records().streak["easy"] == 1
    tell(table, do="continue", save=table._frame["resumable"]["save"])
    assert table.game.line == fc.Line(2, "1a")
    table.close()


@pytest.mark.parametrize("store", [True, None])
def test_the_editor_offers_the_game_that_was_left(store):
    editor = fc.BoardEditor(617, store=store)
    tell(editor, do="play")
    editor._child.game.play("83")
    tell(editor, do="back")
    editor.board = 1
    tell(editor, do="continue", save=editor._frame["unfinished"][0]["save"])
    assert str(editor._child.game.line) == "83"
    tell(editor, do="back")
    assert ("data" in tell(editor, do="play")) == (store is None)
    tell(editor, do="play", choice="giveUp")
    assert editor._child.game.board == fc.deal(1)
    assert len(fc.records(by="game").query("outcome == 'unfinished'")) == bool(store)


def test_a_new_editor_offers_the_game_from_the_last_position():
    editor = fc.BoardEditor()
    editor.board = 617
    tell(editor, do="play")
    editor._child.game.play("83")
    fc.Game(1, store=True).play("1a")
    again = fc.BoardEditor()
    tell(again, do="continue", save=again._frame["unfinished"][0]["save"])
    assert again._child.game.board == fc.deal(617).play("83")


@pytest.mark.parametrize("is_helped", [False, True])
def test_a_lesson_keeps_a_whole_deal_with_its_help(is_helped):
    lesson = fc.Lesson("games")
    tell(lesson, do="step", index=0)
    moves = lesson.solution.moves
    lesson.game.play(moves[:3])
    if is_helped:
        tell(lesson, do="solve")
    wait_for_jobs()
    for index in (1, 0):
        tell(lesson, do="step", index=index)
    assert lesson.game.line.moves == moves[:3]
    lesson.game.play(moves[3:])
    wait_for_jobs()
    assert lesson._frame["task"]["steps"][0]["done"] != is_helped


def daily(date, *, wins):
    table = fc.Table.daily(date)
    moves = fc.solve(table.game.start).solution.moves
    table.game.play(moves if wins else moves[0])
    return table


def give_up(table):
    text = tell(table, do="dealLevel", level="easy")["data"]["question"]["text"]
    tell(table, do="dealLevel", level="easy", choice="giveUp")
    return text


def test_a_daily_deal_that_is_won_changes_the_daily_streak_no_more(monkeypatch):
    monkeypatch.setattr(TODAY, lambda: datetime.date.fromisoformat(DAY))
    begun_before = daily(DAY, wins=False)
    daily(DAY, wins=True)
    for table in (begun_before, daily(DAY, wins=False)):
        assert "Daily" not in give_up(table)
    daily(DAY, wins=True)
    assert fc.records().loc["daily"].tolist()[:4] == [4, 2, 1, 1]
    monkeypatch.setattr(TODAY, lambda: datetime.date.fromisoformat(NEXT_DAY))
    assert "1 win in Daily games" in give_up(daily(NEXT_DAY, wins=False))
    assert fc.records().streak["daily"] == 0


@pytest.mark.parametrize(
    "make",
    [
        fc.Table,
        fc.Table.resume,
        fc.BoardEditor,
        fc.Lesson,
        fc.Trainer,
        lambda: fc.Puzzle(1),
        lambda: fc.ProblemSet([1]),
        lambda: fc.Stepper(LINE),
        lambda: fc.DifficultyExplorer().table,
    ],
)
def test_a_widget_says_that_it_set_a_damaged_store_aside(make, home):
    home.mkdir()
    (home / "games.sqlite3").write_bytes(b"damaged" * 100)
    notice = make()._frame["notice"]
    (aside,) = home.glob("*.damaged-*")
    assert str(aside) in notice
