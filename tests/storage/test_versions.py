"""Every version of the store opens whole. The samples are frozen, and must never be made anew."""

import shutil
from itertools import product
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.formats.rules_text import read_rules, rules_name, write_rules
from freecell_widget.model import rules as rules_module
from freecell_widget.storage import schema
from freecell_widget.storage.games import best_results
from freecell_widget.storage.store import Store

from ..controllers.helpers import tell
from .test_store import sql

FROZEN = Path(__file__).with_name("store-1.sqlite3")
WITH_RULES = ["store-1-rules.sqlite3", "store-2.sqlite3", "store-3.sqlite3"]
NAMES = [
    "FreeCell",
    "Baker's Game",
    "Eight Off",
    "Seahaven Towers",
    "FreeCell (7 columns, 1 cell, 16 cards, kings only, dealt to a)",
    "Eight Off (4 cells, 20 cards, dealt to no cell)",
    "Seahaven Towers (5 cells, dealt to no cell)",
    "Eight Off",
]


def copy_of(name, folder):
    return Path(shutil.copy(FROZEN.with_name(name), folder))


def test_version_1_opens_whole(tmp_path):
    store = shutil.copy(FROZEN, tmp_path)
    table = fc.Table.resume(store=store)
    assert (str(table.game.line), table.game.can_redo, table.sound) == ("1a 2b", True, True)
    games = fc.records(by="game", store=store)[["deal", "level", "outcome", "assisted"]]
    assert games.values.tolist() == [
        [2, "easy", "won", False],
        [1, "hard", "given up", False],
        [617, "hard", "unfinished", True],
    ]
    assert sql(store, "PRAGMA journal_mode") == [("delete",)]


@pytest.mark.parametrize("name", WITH_RULES)
def test_reading_changes_nothing_and_writing_loses_nothing(name, tmp_path):
    store = copy_of(name, tmp_path)
    before, saves = store.read_bytes(), sql(store, "SELECT * FROM saves")
    games = fc.records(by="game", store=store)
    assert (games.rules.tolist(), store.read_bytes()) == (NAMES, before)
    table = fc.Table(fc.deal(1, rules=fc.SEAHAVEN), store=store)
    table.game.play("1a")
    assert sql(store, "PRAGMA user_version") == [(schema.VERSION,)]
    assert fc.records(by="game", store=store)[:-1].equals(games)
    assert sql(store, "SELECT * FROM saves")[:-1] == saves
    assert fc.Lesson.progress(store=store)["rules"]
    this_deal = tell(table, do="records")["data"]["records"][-1]
    assert (this_deal["name"], this_deal["played"], this_deal["wins"]) == ("This deal", 2, 1)


def test_rules_as_json_and_as_text_are_one_game(tmp_path):
    store = copy_of("store-3-texts.sqlite3", tmp_path)
    assert fc.records(by="game", store=store).rules.tolist() == [*NAMES, "Seahaven Towers"]
    assert fc.records(by="deal", store=store).played["Seahaven Towers", 1] == 2
    alike = {"deal": 1, "rules": "Seahaven Towers"}
    moves, _ = Store.open(store).read(lambda db: best_results(db, "", alike))
    assert moves == fc.records(by="deal", store=store).fewest_moves["Seahaven Towers", 1] > 0


def test_a_write_that_fails_leaves_version_1_as_it_was(tmp_path, monkeypatch):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    store = copy_of(WITH_RULES[0], tmp_path)
    before = store.read_bytes()
    monkeypatch.setattr("freecell_widget.play.autosave.write_game", fail)
    with pytest.warns(UserWarning, match="not being saved"):
        fc.Game(1, store=store).play("1a")
    assert store.read_bytes() == before


def test_every_name_of_version_1_becomes_the_text_of_its_rules():
    dealt = ("", "ab", "bc", "cb", "aceg")
    for values in product((7, 8, 10), (1, 4, 8), (6, 13), (False, True), (False, True), dealt):
        if len(values[-1]) <= values[1] // 2:
            rules = fc.Rules(**dict(zip(fc.Rules.__slots__, values, strict=True)))
            assert read_rules(rules.name) == read_rules(write_rules(rules)) == rules
            assert rules_name(write_rules(rules)) == rules.name


def test_games_stay_with_their_rules_when_those_get_a_name(tmp_path, monkeypatch):
    store, rules = (
        copy_of(WITH_RULES[0], tmp_path),
        fc.Rules(by_suit=True, kings_only=True, ranks=5),
    )
    monkeypatch.setitem(rules_module.NAMED, rules, rules_module.Names("TINY", "tiny", "Tiny"))
    fc.Game(fc.deal(1, rules=rules), store=store).play("1a")
    assert fc.records(by="deal", store=store).played["Tiny", 1] == 2
