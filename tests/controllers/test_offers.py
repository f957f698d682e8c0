"""Continue offers the game that was just left, and none that another table shows."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import freecell_widget as fc
from freecell_widget.controllers.editor.controller import EditorController
from freecell_widget.controllers.offers import Offers
from freecell_widget.controllers.table import TableController
from freecell_widget.model.setup import Setup

from .helpers import tell, wait_for_jobs


@pytest.fixture
def kernel():
    fc.Game(7, store=True).play("1a")
    return Offers()


def shown(kernel, number, moves="", *, beside=()):
    """Return a table whose view has opened. The views of the tables `beside` it are alive."""
    table = TableController(number, offers=kernel)
    tell(table, do="callRoll")
    tell(table, do="visible", visible=True)
    for other in beside:
        tell(other, do="answerRoll")
    tell(table, do="endRoll")
    table.game.play(moves)
    return table


def offered(table):
    games = filter(None, [table.frame["resumable"], table.frame["resumableOfDeal"]])
    return [int(re.match(r"You left deal (\d+) ", game["text"])[1]) for game in games]


@pytest.mark.parametrize(("number", "games"), [("7", [5, 7]), ("8", [5]), ("5", [5])])
@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_game_that_is_kept_for_later_is_offered_first(kernel, number, games, is_restarted):
    table = shown(kernel, 5, "1a")
    if is_restarted:
        table.game.restart()
    fc.Game(9, store=True).play("1a")
    tell(table, do="deal", rules="FreeCell", number=number, choice="keep")
    assert offered(table) == games


def test_a_new_kernel_offers_the_last_game_before_an_older_one_of_its_deal(kernel):
    shown(kernel, 5, "1a")
    assert offered(shown(Offers(), 7)) == [5, 7]


def test_a_game_that_was_continued_without_a_move_is_the_last(kernel):
    table = shown(kernel, 5, "1a")
    tell(table, do="continue", save=tell(table, do="unfinished")["data"]["games"][0]["save"])
    assert offered(shown(Offers(), 1)) == [7]


def test_a_view_that_went_without_a_word_holds_no_game(kernel):
    shown(kernel, 5, "1a")
    assert offered(TableController(1, offers=kernel)) == [], "An older game stood in for it."
    table = shown(kernel, 1)
    assert offered(table) == [5]
    assert "Another table" not in str(tell(table, do="unfinished"))


def test_the_editor_too_finds_that_a_table_has_gone(kernel):
    shown(kernel, 5, "1a")
    editor = EditorController(Setup.of(fc.deal(5)), offers=kernel)
    tell(editor, do="callRoll")
    tell(editor, do="endRoll")
    assert editor.frame["unfinished"][0]["text"].startswith("You left deal 5 ")


def test_a_game_on_another_table_is_not_offered_until_that_table_goes(kernel):
    first = shown(kernel, 5, "1a")
    tell(first, do="visible", visible=False)
    second = shown(kernel, 1, beside=[first])
    assert offered(second) == [7]
    assert "Another table" in tell(second, do="unfinished")["data"]["games"][0]["text"]
    tell(first, do="close")
    assert offered(second) == [5]


def test_a_late_answer_takes_back_the_offer(kernel):
    first, second = shown(kernel, 5, "1a"), shown(kernel, 1)
    tell(first, do="answerRoll")
    assert offered(second) == [7]


def test_a_game_that_one_table_continues_is_no_longer_offered_on_another(kernel):
    first = shown(kernel, 1)
    second = shown(kernel, 2, beside=[first])
    tell(first, do="continue", save=first.frame["resumable"]["save"])
    assert offered(second) == []


def test_a_roll_call_does_not_wait_for_a_busy_table(kernel):
    busy, rolls = shown(kernel, 5, "1a"), []
    busy.changed.subscribe(lambda: rolls.append(busy.state["_roll"]))
    with ThreadPoolExecutor() as pool, busy.locked():
        pool.submit(tell, TableController(1, offers=kernel), do="callRoll").result(timeout=20)
        assert rolls == []
    wait_for_jobs()
    assert set(rolls) == {kernel.tables.roll}
