"""A reload or a new tab comes back to the player's place."""

import pytest

import freecell_widget as fc
from freecell_widget.course import training

from .test_dispatcher import FakeTab


@pytest.fixture
def tab(tmp_path):
    return FakeTab(tmp_path / "games.sqlite3")


@pytest.mark.parametrize("deed", ["move", "undo", "restart", "giveUp", "win"])
def test_a_tab_gets_its_own_moves_back_whatever_another_did(tab, deed):
    tab.request("follow", "play", "deal=617")
    tab.play("play", fc.Line(617, "83 53").moves)
    other = tab.reloaded("play")
    match deed:
        case "move":
            other.play("play", [fc.Move("1", "a")])
        case "giveUp":
            other.do("play", "dealLevel", level="easy", choice=deed)
        case "win":
            other.game().play(fc.solve(other.game().board).solution)
        case _:
            other.do("play", deed)
    other.do("play", "poll")
    for each in (tab, other, tab) if deed != "win" else (tab, tab):
        each.bookmarks["play"]["own"] = ""
        again = each.reloaded("play")
        assert again.game().line == each.game().line
        each.bookmarks = again.bookmarks
    assert len(fc.records(by="game", store=tab.dispatcher.store.path)) == 1


@pytest.mark.parametrize("section", ["play", "daily", "puzzles"])
@pytest.mark.parametrize("junk", ["", "x", "9" * 5_000])
def test_a_damaged_bookmark_still_opens_its_section(tab, section, junk):
    names = ("save", "game", "start", "actions", "daily", "own", "puzzle", "text", "earlier")
    assert tab.request("open", section, dict.fromkeys(names, junk))["opened"] == [section]


def task_after_a_poll(tab):
    tab.do("puzzles", "poll")
    return tab.states["puzzles"]["_frame"]["task"]


@pytest.mark.parametrize("stage", ["new", "shown", "solved", "returned"])
def test_a_reload_keeps_the_puzzle_and_counts_it_once(tab, stage):
    tab.request("open", "puzzles", {})
    controller = tab.dispatcher._models["puzzles"].controller
    if stage == "solved":
        tab.play("puzzles", controller.task.solution.moves)
    elif stage == "shown":
        tab.do("puzzles", "solve")
    for _ in range(training.RETURN_AFTER + 1 if stage == "returned" else 0):
        tab.do("puzzles", "solve")
        tab.do("puzzles", "onward")
    before, again = task_after_a_poll(tab), tab.reloaded("puzzles")
    assert ("missed" in before["heading"]) == (stage == "returned")
    assert task_after_a_poll(again) == before
    again.do("puzzles", "solve")
    is_counted = stage in ("new", "returned")
    assert task_after_a_poll(again)["trainer"]["tried"] == before["trainer"]["tried"] + is_counted


def test_a_reload_keeps_a_puzzle_from_the_players_own_games(tab):
    fc.Game(617, store=tab.dispatcher.store.path).play("1a 1b 1c")
    tab.request("open", "puzzles", {})
    tab.do("puzzles", "visible", visible=True)
    tab.do("puzzles", "onward")
    before = task_after_a_poll(tab)
    assert before["heading"] == "From your own games"
    again = tab.reloaded("puzzles")
    assert (task_after_a_poll(again), again.game("puzzles").board) == (
        before,
        tab.game("puzzles").board,
    )
