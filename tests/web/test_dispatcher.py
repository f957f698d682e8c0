"""A page's host, with the browser's part played by the test."""

import json
import time
from base64 import b64encode

import pytest

import freecell_widget as fc
from freecell_widget.jobs import runner
from freecell_widget.storage.store import Store
from freecell_widget.web.contents import APP, contents_of
from freecell_widget.web.dispatcher import Dispatcher
from freecell_widget.web.shared_store import SharedStore


class FakeTab:
    def __init__(self, store, sections=APP.sections):
        self.states, self.bookmarks, self.last = {}, {}, {}
        self.dispatcher = Dispatcher(sections, store, self.on_update, lambda flush: None)
        self.dispatcher.on_solver_loaded()

    def on_update(self, text, store):
        self.last = json.loads(text)
        self.bookmarks |= self.last["bookmarks"]
        for name, state in self.last["states"].items():
            self.states[name] = self.states.get(name, {}) | state

    def request(self, kind, model, content):
        self.dispatcher.receive(json.dumps({"kind": kind, "model": model, "content": content}))
        return self.last

    def do(self, model, do, **fields):
        message = {"do": do, "revision": self.states[model]["_frame"]["revision"], **fields}
        answer = self.request("message", model, message)["answers"][0]["answer"]
        while self.states[model]["_frame"].get("busy") and not runner.IN_BROWSER:
            time.sleep(0.01)
            self.dispatcher.flush()
        return answer

    def play(self, model, moves):
        for move in moves:
            card = self.states[model]["_frame"]["piles"][move.source][-move.count]
            assert "refusal" not in self.do(model, "move", card=card, to=move.target)

    def game(self, model="play"):
        return self.dispatcher._models[model].controller.game

    def reloaded(self, model):
        tab = FakeTab(self.dispatcher.store.path)
        tab.request("open", model, self.bookmarks[model])
        return tab


@pytest.fixture
def tab(tmp_path):
    return FakeTab(tmp_path / "games.sqlite3")


@pytest.mark.parametrize("section", ["play", "daily", "course", "puzzles"])
def test_a_reload_comes_back_to_the_same_position(tab, section):
    tab.request("open", section, {})
    if section == "course":
        tab.do(section, "lesson", name="games")
        tab.do(section, "step", index=1)
    if section != "puzzles":
        tab.play(section, fc.solve(tab.game(section).board).solution.moves[:2])
    before, after = tab.states[section]["_frame"], tab.reloaded(section).states[section]["_frame"]
    assert after["piles"] == before["piles"]
    assert after["revision"] == 1  # The page's preview counts on this.


def test_a_reload_does_not_count_a_puzzle_twice(tab):
    tab.request("open", "puzzles", {})
    tab.play("puzzles", tab.dispatcher._models["puzzles"].controller.task.solution.moves)
    again = tab.reloaded("puzzles")
    again.do("puzzles", "poll")
    assert again.states["puzzles"]["_frame"]["task"]["trainer"]["tried"] == 1


def test_a_link_loses_no_game_and_its_moves_win_nothing(tab):
    tab.request("follow", "play", "deal=617")
    tab.play("play", fc.Line(617, "83").moves)
    assert tab.request("share", "play", None)["links"]["moves"] == "deal=617&moves=83"
    assert "cannot be opened" in tab.request("follow", "play", "deal=x")["notice"]
    assert tab.request("follow", "play", f"deal=1&moves={fc.solve(1).solution}")["show"] == "linked"
    assert tab.game().move_count == 1
    tab.request("follow", "play", "deal=2")
    assert tab.game().start.number == 2
    assert fc.records(by="game", store=tab.dispatcher.store.path).outcome.tolist() == ["unfinished"]


def test_a_child_has_a_model_until_the_player_goes_back(tab):
    tab.request("open", "play", {})
    tab.do("play", "editor")
    assert tab.states[tab.states["play"]["_child"]]["_view"] == "editor"
    tab.do("play", "back")
    assert tab.states["play"]["_child"] is None


def test_a_game_file_opens_and_the_old_game_is_kept(tab):
    tab.request("follow", "play", "deal=617")
    tab.play("play", fc.Line(617, "83").moves)
    text = tab.do("play", "copy")["data"]["file"]
    assert (
        "game file"
        in tab.do("play", "openFile", data=b64encode(text[:-20].encode()).decode())["refusal"]
    )
    tab.do("play", "dealLevel", level="easy", choice="keep")
    tab.play("play", tab.game().board.legal_moves()[:1])
    tab.do("play", "openFile", data=b64encode(text.encode("utf-16")).decode())
    assert str(tab.game().line) == "83"
    assert (
        fc.records(by="game", store=tab.dispatcher.store.path).outcome.tolist()
        == ["unfinished"] * 2
    )


@pytest.mark.parametrize("has_base", [False, True])
def test_two_tabs_that_write_at_once_lose_nothing(tmp_path, has_base):
    mine, theirs = (SharedStore(tmp_path / name) for name in ("mine", "theirs"))
    if has_base:
        fc.Game(9, store=mine.path).play("1a")
        theirs.merge(b"", mine.path.read_bytes())
    base = mine.changed_file() or b""
    if has_base:
        fc.Game.delete(fc.records(by="game", store=mine.path).id[0], store=mine.path)
    fc.Game(1, store=mine.path).play("1a")
    fc.Game(2, store=theirs.path).play("1a")
    Store(theirs.path).save_setting("sound", True)
    mine.merge(base, theirs.changed_file())
    assert sorted(fc.records(by="game", store=mine.path).deal) == [1, 2]
    assert Store(mine.path).settings() == {"sound": True}
    assert mine.changed_file()
    assert mine.changed_file() is None


def test_each_of_two_tabs_on_one_game_comes_back_to_its_own_moves(tab):
    tab.request("follow", "play", "deal=617")
    tab.play("play", [fc.Move("1", "a")])
    other = tab.reloaded("play")
    tab.play("play", [fc.Move("2", "b")])
    other.play("play", [fc.Move("8", "d")])
    again = tab.reloaded("play")
    assert [str(again.game().line), str(other.reloaded("play").game().line)] == ["1a 2b", "1a 8d"]
    assert len(again.do("play", "unfinished")["data"]["games"]) == 1


def test_a_reload_does_not_forget_that_the_solution_was_shown(tab):
    tab.request("open", "course", {})
    tab.do("course", "step", index=0)
    tab.do("course", "solve")
    again = tab.reloaded("course")
    again.play("course", fc.Lesson("rules").solution.moves)
    assert "no tick" in again.states["course"]["_frame"]["task"]["feedback"]["text"]


def test_a_merge_never_takes_back_a_win(tmp_path):
    mine, theirs = (SharedStore(tmp_path / name) for name in ("mine", "theirs"))
    line, game = fc.solve(2).solution, fc.Game(2, store=mine.path)
    game.play(line.moves[0])
    theirs.merge(b"", base := mine.changed_file())
    fc.Table.resume(store=theirs.path).game.play(line.moves[1:])
    game.play(line.moves[1])
    mine.merge(base, theirs.changed_file())
    assert fc.records(by="game", store=mine.path).outcome.tolist() == ["won"]


def test_a_setting_holds_on_every_table_of_the_page(tab):
    for section in ("play", "daily", "course"):
        tab.request("open", section, {})
    tab.request("set", "daily", {"name": "sound", "value": True})
    assert [state["sound"] for state in tab.states.values()] == [True] * 3


def test_an_exercise_that_is_done_comes_back_done(tab):
    tab.request("open", "course", {})
    tab.play("course", fc.Lesson("rules").solution.moves)
    again = tab.reloaded("course")
    again.do("course", "poll")
    assert again.states["course"]["_frame"]["task"]["feedback"]["kind"] == "correct"


def test_a_practice_game_outlasts_another_section_another_link_and_a_reload(tab):
    link = "deal=617&moves=83"
    tab.request("follow", "play", link)
    tab.do("linked", "practise", index=1, step=0)
    tab.play(child := tab.states["linked"]["_child"], [fc.Move("1", "a")])
    tab.request("open", "course", {})
    assert tab.request("follow", "play", link)["opened"] == []
    assert tab.states["linked"]["_child"] == child
    tab.request("follow", "play", "deal=1&moves=1a")
    for later in (tab, FakeTab(tab.dispatcher.store.path)):
        later.request("follow", "play", link)
        later.do("linked", "continue", save=later.states["linked"]["_frame"]["practice"][0]["save"])
        assert later.states[later.states["linked"]["_child"]]["_frame"]["piles"]["a"] == ["JD"]


@pytest.mark.parametrize("section", ["play", "daily", "course", "puzzles"])
def test_a_section_says_that_it_set_a_damaged_store_aside(tab, section):
    tab.dispatcher.store.path.write_bytes(b"damaged" * 100)
    tab.request("open", section, {})
    assert "was damaged" in tab.states[section]["_frame"]["notice"]


def test_homework_leaves_no_bookmark_for_the_next_student(tmp_path):
    tab = FakeTab(tmp_path / "games.sqlite3", contents_of(fc.ProblemSet([1, 617])).sections)
    tab.request("open", "problems", {})
    tab.do("problems", "student", name="Ada")
    tab.play("problems", [fc.Move("1", "a")])
    assert tab.bookmarks == {"problems": {}}
