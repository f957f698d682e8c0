"""Two students do homework on one computer."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import Notebook, TableView
from .pages import PHONE, PYODIDE, Tab

SET = Path(__file__).parents[1] / "course/problems-1.json"


def start(view, name):
    expect(field := view.root.get_by_label("Your name")).to_be_visible()
    field.press_sequentially(name)
    view.page.keyboard.press("Enter")
    expect(view.root).to_contain_text(f"Working: {name}")


def solve_the_first(view):
    view.keys(*"6q6w6", "Enter")
    expect(view.button("Problem 1, done")).to_be_visible()


def expect_nobody(view):
    expect(view.root.get_by_label("Your name")).to_be_visible()
    expect(view.root.get_by_label("Your name")).to_have_value("")
    expect(view.root).not_to_contain_text("Ada")
    expect(view.button("Problem 1")).to_be_visible()
    view.expect_board(fc.deal(1))


def test_in_a_notebook(server, browser, tmp_path):
    notebook = Notebook(server, browser)  # A reload would restore every widget of the shared one.
    code = f"problems = fc.ProblemSet.load({str(SET)!r}, store={str(tmp_path)!r})\nproblems"
    view = notebook.show(code)
    view.keys(*"1q")
    start(view, "Ada")
    view.expect_board(fc.deal(1))
    solve_the_first(view)
    view.button("Change student").click()
    expect_nobody(view)
    expect(view.root.get_by_label("Your name")).to_be_focused()
    start(view, "Bo")
    expect(view.button("Problem 1")).to_be_visible()
    for rerun in (code, "problems"):
        expect_nobody(view := notebook.show(rerun))
        start(view, "Ada")
        expect(view.button("Problem 1, done")).to_be_visible()
    notebook.command("docmanager:save")
    notebook.reload()
    expect_nobody(TableView(notebook.page.locator(".freecell-table")))
    notebook.close()


@pytest.mark.parametrize("slip", ["Adaa", ""])
def test_in_a_page(browser, tmp_path, slip):
    fc.publish(SET, page := tmp_path / "week.html", pyodide=PYODIDE)
    with browser.new_context(**PHONE) as context:
        tab = Tab(context, page.as_uri())
        for name in (slip, "Ada"):  # Python has not loaded yet.
            tab.table.root.get_by_label("Your name").fill(name)
            tab.table.button("Start").click()
        expect(tab.loaded().table.root.get_by_text("Working: ")).to_have_text("Working: Ada")
        solve_the_first(tab.table)
        kept = tab.page.evaluate("({...localStorage, ...sessionStorage})")
        assert kept == {"freecell-widget offered a backup": "yes"}
        tab.page.reload()
        expect_nobody(tab.table)
        expect_nobody(tab.loaded().table)
        start(tab.table, "Bo")
        expect(tab.table.button("Problem 1")).to_be_visible()
        tab.table.button("Change student").click()
        start(tab.table, "ada")
        expect(tab.table.button("Problem 1, done")).to_be_visible()
        assert tab.errors == []
