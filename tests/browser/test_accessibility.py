"""axe-core on a table in play in both themes, and on every widget in the dark one."""

import pytest

import freecell_widget as fc

from .contrast import faults_of, still
from .widgets import WIDGETS


@pytest.fixture(scope="module", params=["Light", "Dark"])
def faults(request, shared_notebook):
    """A function that gives the serious and critical faults in the cell's output."""
    shared_notebook.theme(request.param)
    with still(shared_notebook.page):
        yield lambda: faults_of(shared_notebook.page)
    shared_notebook.theme("Light")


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


@pytest.mark.parametrize("faults", ["Dark"], indirect=True)  # test_each_widget.py has the other.
@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget(name, faults, notebook):
    notebook.run(f"import freecell_widget as fc\n{WIDGETS[name]}")
    assert faults() == []
