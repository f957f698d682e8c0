"""A notebook and a page treat every controller alike."""

import json
import logging

import pytest

import freecell_widget as fc
from freecell_widget.web.models import Model

from ..controllers.helpers import tell
from .test_stress import MAKERS

NAMES = [name for name in MAKERS if name != "DifficultyExplorer"]  # It is made of ipywidgets.


@pytest.mark.parametrize("name", NAMES)
def test_both_adapters_carry_the_whole_state(name):
    widget = MAKERS[name]()
    controller = widget._controller
    model = Model("a section", controller, lambda: None)
    for setting in controller.settings.keys() - {"coach", "analysis"}:  # Those start jobs.
        value = {"player": "expert", "double_tap": "home"}.get(setting, True)
        setattr(widget, setting, value)
        assert controller.settings[setting] == value
    state = model.changes()
    assert (state.pop("_view"), model.changes()) == (controller.view, {})
    assert state.keys() <= set(widget.keys)
    assert json.dumps(state, default=len) == json.dumps(
        {key: getattr(widget, key) for key in state}, default=len
    )
    widget.close()


@pytest.mark.parametrize("name", NAMES)
def test_a_bug_is_logged_and_is_no_refusal(name, monkeypatch, caplog):
    widget = MAKERS[name]()
    monkeypatch.setattr(widget._controller, "handle_intent", lambda intent: int("a bug"))
    with caplog.at_level(logging.ERROR):
        answer = widget._controller.receive({"do": "poll"})
    assert ("refusal" in answer, "a bug" in caplog.text) == (False, True)
    assert answer["error"].startswith("Something went wrong in Python: ValueError")
    widget.close()


def test_a_child_opens_and_closes_in_both_adapters():
    editor = fc.BoardEditor(617)
    model = Model("editor", editor._controller, lambda: None)
    tell(editor, do="study")
    study = editor._child
    assert (isinstance(study, fc.StudyBoard), model.child.controller) == (True, study._controller)
    tell(editor, do="back")
    assert (editor._child, model.child, study.comm) == (None, None, None)
    assert study.study._session.listeners == {}


def test_the_explorer_finds_a_position_by_an_intent():
    explorer = fc.SearchExplorer(fc.solve(1, goal="fast", trace=True))
    answer = explorer._controller.receive({"do": "find", "text": str(fc.deal(1))})
    assert answer["data"]["found"]["nodes"] == [(0, 0)]
