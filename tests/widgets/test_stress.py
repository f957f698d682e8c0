"""Widgets that come and go, and messages that no front end of ours would send."""

import gc
import threading
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets.widgets.widget import _instances as open_widgets

import freecell_widget as fc
from freecell_widget.controllers.intents import INTENTS as KINDS

from ..controllers.helpers import tell, wait_for_jobs

MAKERS = {
    "Table": lambda: fc.Table(617),
    "Lesson": lambda: fc.Lesson("rules"),
    "ProblemSet": lambda: fc.ProblemSet(["rules"]),
    "Trainer": lambda: fc.Trainer(),
    "StudyBoard": lambda: fc.StudyBoard(fc.Line(617, "83 1a")),
    "BoardEditor": lambda: fc.BoardEditor(617),
    "Stepper": lambda: fc.Stepper(fc.Line(617, "83 1a")),
    "SearchExplorer": lambda: fc.SearchExplorer(fc.solve(1, goal="fast", trace=True)),
    "DifficultyExplorer": fc.DifficultyExplorer,
}
FIELDS = sorted({"id", *(name for kind in KINDS.values() for name in kind.__match_args__)})
WORDS = st.sampled_from(["JD", "a", "h", "1", "FreeCell", "easy", "kings", "\ud800", "\0"])
ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS
JSON = st.recursive(
    ATOMS, lambda s: st.lists(s, max_size=2) | st.dictionaries(WORDS, s), max_leaves=3
)
INTENTS = st.fixed_dictionaries(
    {"do": st.sampled_from(list(KINDS)) | JSON}, optional=dict.fromkeys(FIELDS, JSON)
)


def test_fifty_closed_tables_leave_no_thread_or_object():
    fc.Table(1).close()  # The files that all tables share stay open.
    wait_for_jobs()
    threads, widgets, made = set(threading.enumerate()), set(open_widgets), []
    for number in range(40_000, 40_050):  # outside the catalog, so each is graded on a thread
        table = fc.Table(number, coach=True)
        tell(table, do="visible", visible=True)
        table.game.play("1a")
        tell(table, do="hint")
        made += weakref.ref(table), weakref.ref(table.game)
        table.close()
    del table
    wait_for_jobs()
    gc.collect()
    assert set(threading.enumerate()) <= threads
    assert set(open_widgets) <= widgets
    assert [alive() for alive in made] == [None] * 100


@pytest.mark.parametrize("name", MAKERS)
def test_a_closed_widget_is_freed(name):
    MAKERS[name]().close()  # The first of a kind sends the files that all share, and they stay.
    widgets, widget = set(open_widgets), MAKERS[name]()
    alive = weakref.ref(widget)
    widget.close()
    widget.close()
    del widget
    wait_for_jobs()
    gc.collect()
    assert (alive(), set(open_widgets) - widgets) == (None, set())


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["Table", "Lesson", "Trainer", "ProblemSet", "StudyBoard", "BoardEditor"]
)
@settings(max_examples=100)
@given(intent=INTENTS)
def test_any_intent_is_obeyed_or_refused_whole(name, intent):
    table = MAKERS[name]()
    frame = table._frame
    answer = tell(table, **intent)
    assert "error" not in answer
    assert "refusal" not in answer or table._frame == frame
    table.close()


@given(message=JSON | INTENTS)
def test_a_message_without_a_revision_changes_no_game(message):
    table, answers = fc.Table(617), []
    table.send = answers.append
    table._on_message(table, message, [])
    assert (len(answers), "error" in answers[0], table.game.can_undo) == (1, False, False)
    table.close()


@given(message=JSON | INTENTS)
def test_a_stepper_survives_any_message(message):
    stepper = MAKERS["Stepper"]()
    message = message | {"revision": 0} if isinstance(message, dict) else message
    assert "error" not in stepper._controller.receive(message)
    stepper.close()


@pytest.mark.parametrize(
    ("name", "state"),
    [
        ("Table", {"_frame": {}}),
        ("Table", {"_esm": "alert(1)"}),
        ("Table", {"autoplay": "yes"}),
        ("Table", {"sound": True, "coach": []}),
        ("Table", ["autoplay"]),
        ("Stepper", {"index": 3}),
        ("Stepper", {"speed": float("nan")}),
        ("Stepper", {"table": "anywidget:0"}),
        ("SearchExplorer", {"selected": -1}),
        ("SearchExplorer", {"time": None}),
    ],
)
def test_a_bad_change_of_state_is_undone(name, state):
    widget = MAKERS[name]()
    before = widget.get_state()
    widget.set_state(state)
    assert widget.get_state() == before
    widget.set_state({"four_colour": True})
    assert widget.four_colour


@pytest.mark.parametrize("value", ["a", -1, 2.5])
def test_a_bad_value_for_a_trait_is_a_value_error(value):
    with pytest.raises(fc.FreeCellError, match="index"):
        MAKERS["Stepper"]().index = value


@pytest.mark.parametrize("name", MAKERS)
def test_collecting_a_widget_never_waits_for_the_lock(name):
    widget = MAKERS[name]()
    lock = getattr(getattr(widget, "table", None) or widget, "game", fc.Game(1)).lock
    widget.close()
    del widget
    collector = threading.Thread(target=gc.collect, daemon=True)
    with lock:
        collector.start()
        collector.join(20)
        assert not collector.is_alive()
