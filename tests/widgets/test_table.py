import json
import threading

import pytest

import freecell_widget as fc

from ..positions import layout


def tell(table, **intent):
    """Send an intent as the browser would, and return the answer."""
    answers = []
    table.send = answers.append
    table._receive(table, {"id": "x", "revision": table._frame["revision"], **intent}, [])
    (answer,) = answers
    return answer


def rest():
    for thread in threading.enumerate():
        if thread.name.startswith("freecell"):
            thread.join()


def test_the_game_is_live_in_both_directions():
    table = fc.Table(617)
    assert tell(table, do="move", card="JD", to="c") == {"ack": "x", "data": None, "revision": 2}
    assert str(table.game.line) == "1c"
    table.game.play("83")
    assert table._frame["piles"]["3"][-1] == "QH"
    assert table._frame["steps"] == [{"card": "QH", "to": "3"}]
    table.autoplay = True
    assert table.game.autoplay
    table.game.autoplay = False
    assert not table.autoplay


@pytest.mark.parametrize(
    ("intent", "cause"),
    [
        ({"do": "move", "card": "JD", "to": "a", "revision": 0}, "The table changed"),
        ({"do": "move", "card": "JD", "to": "2"}, "takes a red queen"),
        ({"do": "move", "card": "7D", "to": "a"}, "is covered"),
        ({"do": "move", "card": "<b>", "to": "a"}, "not a card"),
        ({"do": "move", "card": "JD", "to": "zz"}, "No move goes"),
        ({"do": "move", "card": ["JD"]}, "does not understand"),
        ({"do": "undo", "count": "all"}, "number of Undos"),
        ({"do": "deal", "rules": "FreeCell", "number": "0"}, "from 1 to 8,589,934,591"),
        ({"do": "deal", "rules": "FreeCell", "number": "six"}, "not 'six'"),
        ({"do": "paste", "rules": "FreeCell", "text": __file__}, "no board in this text"),
        ({"do": "__init__"}, "does not understand"),
    ],
)
def test_a_bad_intent_is_refused_and_changes_nothing(intent, cause):
    table = fc.Table(617)
    frame = table._frame
    assert cause in tell(table, **intent)["refusal"]
    assert table._frame == frame


def test_a_number_may_be_typed_as_it_is_printed():
    table = fc.Table(617, autoplay=True)
    tell(table, do="deal", rules="FreeCell", number=" #11,982 ")
    assert (table.game.board, table.game.autoplay) == (fc.deal(11982), True)


def test_a_free_cell_is_always_a_move():
    board = layout("2C KC", "2D KD", "2H KH", cells="KS", rules=fc.Rules(columns=4, cells=2))
    assert fc.Table(board)._frame["targets"]["KC"] == ["b"]


def test_a_hint_for_an_old_position_is_dropped(monkeypatch):
    table, moved = fc.Table(617), threading.Event()
    hint = table.game.hint()
    monkeypatch.setattr(table.game, "hint", lambda cancel: moved.wait() and hint)
    tell(table, do="hint")
    assert table._frame["thinking"]
    tell(table, do="move", card="JD", to="a")
    moved.set()
    rest()
    assert (table._frame["hint"], table._frame["thinking"]) == (None, False)


def test_an_error_in_the_solver_shows_on_the_table(monkeypatch, caplog):
    table = fc.Table(617)
    monkeypatch.setattr(table.game, "hint", lambda cancel: 1 / 0)
    tell(table, do="hint")
    rest()
    assert "ZeroDivisionError" in table._frame["hint"]["text"]
    assert "ZeroDivisionError" in caplog.text


def test_a_closed_or_redealt_table_lets_go_of_its_game():
    table = fc.Table(617)
    first = table.game
    table.game = 1
    second = table.game
    table.close()
    assert first._watchers == second._watchers == []


def test_what_travels_with_each_table_is_under_100_kb():
    table = fc.Table(617)
    parts = table._esm, table._css, table._sprite, json.dumps(table._frame)
    assert sum(len(part.encode()) for part in parts) < 100_000
