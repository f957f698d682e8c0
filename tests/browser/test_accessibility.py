"""axe-core on every widget, in both themes."""

from pathlib import Path

import pytest

import freecell_widget as fc

from .contrast import hard_to_read
from .widgets import WIDGETS

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
OUTPUT = ".jp-OutputArea-output"


@pytest.fixture(scope="module", params=["Light", "Dark"])
def faults(request, shared_notebook):
    """A function that gives the serious and critical faults in the cell's output."""
    page = shared_notebook.page
    shared_notebook.theme(request.param)
    page.emulate_media(reduced_motion="reduce")  # a fading colour is not the one to judge
    page.evaluate(AXE.read_text("utf-8"))

    def find():
        report = page.evaluate(f"axe.run({OUTPUT!r}, {{resultTypes: ['violations']}})")
        assert report["passes"]
        return hard_to_read(page) + [
            (fault["id"], node["html"][:120], node["failureSummary"])
            for fault in report["violations"]
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]

    yield find
    page.emulate_media(reduced_motion="no-preference")
    shared_notebook.theme("Light")


@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget(name, faults, notebook):
    notebook.run(f"import freecell_widget as fc\n{WIDGETS[name]}")
    notebook.page.locator(f"{OUTPUT} .fc-card:visible").first.wait_for()
    notebook.page.locator(f"{OUTPUT} button:visible").first.wait_for()
    assert faults() == []


def test_a_table_in_play(faults, notebook):
    table = notebook.table("617, coach=True", store="store=True")
    table.root.get_by_text("Can be won").wait_for()
    table.click("JD")
    assert faults() == []
    table.click("2")
    assert faults() == []
    for panel in ("New game", "Records", "Settings", "Help", "Copy or paste"):
        table.button(panel).click()
        table.settle()
        assert faults() == [], panel
        table.keys("Escape")
    table.keys(*"1qn")
    table.button("Easy").click()
    table.button("Keep it for later").wait_for()
    assert faults() == []
    table.keys("Escape", "Escape", "z")
    table.expect_board(fc.deal(617))
    table.settle()
    notebook.python("table.game.play(fc.solve(617).solution)")
    table.root.get_by_text("You won!").first.wait_for()
    assert faults() == []
