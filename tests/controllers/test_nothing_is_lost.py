"""A player loses no game, streak, best, time or setting without being told first."""

import datetime
import subprocess
import sys

import pytest

import freecell_widget as fc
from freecell_widget.controllers.table import TableController
from freecell_widget.model.english import day_and_time
from freecell_widget.play import clock

from .helpers import play_from, tell, wait_for_jobs

EASY = 2
NEW_GAMES = [
    {"do": "dealLevel", "level": "easy"},
    {"do": "dealLevel", "level": "daily"},
    {"do": "deal", "rules": "Eight Off"},
    {"do": "deal", "rules": "FreeCell", "number": "7"},
    {"do": "paste", "rules": "FreeCell", "text": str(fc.deal(7))},
]


@pytest.fixture
def now(monkeypatch):
    time = [0.0]
    monkeypatch.setattr(clock, "monotonic", lambda: time[0])
    return time


def started(number=EASY, moves="1a", **options):
    table = TableController(number, **options)
    table.game.play(moves)
    return table


@pytest.mark.parametrize("intent", NEW_GAMES)
@pytest.mark.parametrize(("choice", "streak", "kept"), [("keep", 2, 1), ("giveUp", 0, 0)])
def test_every_way_to_a_new_game_says_what_it_costs(intent, choice, streak, kept):
    for _ in range(2):
        started(moves=fc.solve(EASY).solution.moves)
    table = started()
    game = table.game
    for unanswered in ({}, {"choice": "review"}):
        question = tell(table, **intent, **unanswered)["data"]["question"]
        wait_for_jobs()
        assert "ends your streak of 2 wins in Easy games" in question["text"]
        assert (table.game, fc.records().streak["easy"]) == (game, 2)
    assert "data" not in tell(table, **intent, choice=choice)
    wait_for_jobs()
    assert (table.game is game, fc.records().streak["easy"]) == (False, streak)
    assert len(tell(table, do="unfinished")["data"]["games"]) == kept


@pytest.mark.parametrize("moves", ["", fc.solve(EASY).solution.moves], ids=["unstarted", "won"])
def test_nothing_is_asked_when_nothing_is_at_stake(moves):
    assert "data" not in tell(started(moves=moves), **NEW_GAMES[0])


def test_a_game_that_cannot_be_kept_is_not_said_to_be():
    table = started(store=None)
    question = tell(table, **NEW_GAMES[0], choice="keep")["data"]["question"]
    assert [choice["value"] for choice in question["choices"]] == ["giveUp"]
    table.offer_deal(fc.deal(7))
    assert (table.game.move_count, "so it stays" in table.frame["hint"]["text"]) == (1, True)


def test_the_explorer_keeps_the_game_that_it_replaces():
    table = started()
    table.offer_deal(fc.deal(7))
    assert table.frame["resumable"]["text"].startswith("You left deal 2 ")
    assert fc.records(by="game").outcome.tolist() == ["unfinished"]


def test_every_kept_game_is_listed():
    for number in range(1, 31):
        started(number)
    assert len(tell(TableController(99), do="unfinished")["data"]["games"]) == 30


def test_a_review_says_first_that_it_makes_the_game_an_assisted_one():
    table = started()
    assert "no best" in tell(table, do="review")["data"]["question"]["text"]
    wait_for_jobs()
    assert (table.frame["replay"], table.frame["status"]["assisted"]) == (None, False)
    assert "data" not in tell(started(moves=fc.solve(EASY).solution.moves), do="review")


def test_thinking_time_is_saved_by_a_poll_and_runs_on_after_continue(now):
    table = started()
    now[0] = 20
    tell(table, do="poll")
    now[0] = 9_000
    again = TableController(1)
    again.resume()
    now[0] += 5
    assert (again.game.seconds, again.frame["status"]["running"]) == (25, True)


def test_a_poll_does_not_make_an_old_table_the_latest_or_fork_its_game(now):
    old, other = started(), TableController(1)
    other.resume()
    tell(old, do="poll")
    other.game.play("2b")
    now[0] = 50
    tell(old, do="poll")
    (game,) = tell(TableController(1), do="unfinished")["data"]["games"]
    assert ("2 moves" in game["text"], fc.records(by="game").seconds.tolist()) == (True, [0])


def test_thinking_time_is_saved_when_python_ends():
    code = """import freecell_widget as fc
from freecell_widget.play import clock
clock.monotonic = lambda: 0
game = fc.Game(1, store=True)
game.play("1a")
clock.monotonic = lambda: 20"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert fc.records(by="game").seconds.tolist() == [20]


def test_a_move_from_python_does_not_start_the_clock_of_a_hidden_table(now):
    table = started()
    tell(table, do="visible", visible=False)
    table.game.play("2b")
    now[0] = 100
    tell(table, do="visible", visible=True)
    now[0] = 103
    assert table.game.seconds == 3


def test_a_lesson_keeps_autoplay_and_its_solution_keeps_the_attempt():
    lesson = fc.Lesson("rules")._controller
    lesson.change_setting("autoplay", True)
    for intent in ({"do": "restart"}, {"do": "lesson", "name": "cells"}):
        tell(lesson, **intent)
        wait_for_jobs()
        assert lesson.game.autoplay
    lesson.game.play(move := lesson.task.board.legal_moves()[-1])
    attempt = lesson.game.line
    tell(lesson, do="solve")
    wait_for_jobs()
    tell(lesson, do="dismiss", replay=lesson.frame["replay"]["id"])
    assert (lesson.frame["replay"], lesson.game.line, attempt.moves[0]) == (
        None,
        attempt,
        move,
    )
    tell(lesson, do="solve")
    wait_for_jobs()
    play_from(lesson, 2)
    assert lesson.game.line.moves == lesson.task.solution.moves[:2]


def test_a_best_is_announced_only_for_the_win_that_set_it():
    line = fc.solve(EASY).solution
    table = started(moves=line.moves)
    table.change_setting("autoplay", True)
    assert table.frame["bests"]
    table.game.undo()
    table.game.play(line.moves[-1].source + "d")
    assert (table.frame["won"], table.frame["bests"]) == (True, [])


def test_try_again_stops_at_a_card_that_went_home_by_itself():
    table = started(1, "6a 6b 1b", chosen={"autoplay": True})
    line = table.game.line
    for index in reversed(range(len(line.moves))):
        tell(table, do="review", choice="review")
        wait_for_jobs()
        play_from(table, index)
        assert table.game.board == line.boards[index]


@pytest.mark.parametrize(
    ("moment", "words"),
    [
        ("2027-03-02 09:05", "today at 09:05"),
        ("2027-03-01 23:59", "yesterday at 23:59"),
        ("2027-02-28 12:00", "on 28 February"),
        ("2026-12-03 12:00", "on 3 December 2026"),
    ],
)
def test_an_offer_says_when(moment, words):
    assert day_and_time(datetime.datetime.fromisoformat(moment), datetime.date(2027, 3, 2)) == words
