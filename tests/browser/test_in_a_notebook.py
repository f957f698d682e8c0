"""The table among the notebook's keys, views and kernels."""

import string

from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL, Notebook, TableView

START = fc.deal(617)


def test_no_key_edits_the_notebook(notebook):
    table = notebook.table("617")
    before = notebook.cells()
    others = ["Delete", "Backspace", "Enter", "Shift+M", "Control+z", "Control+Shift+Minus"]
    table.keys("d", "d", *string.digits, *others, *string.ascii_lowercase, "d", "d", "Escape")
    assert notebook.cells() == before
    expect(table.root).to_be_focused()


def test_tab_and_shift_enter_still_work(notebook):
    table = notebook.table("617", before="runs = globals().get('runs', 0) + 1\n")
    runs = notebook.python("runs")
    table.click("JD")
    notebook.page.keyboard.press("Tab")
    expect(table.button("New game")).to_be_focused()
    notebook.page.keyboard.press("Shift+Enter")
    expect(table.root.locator(".fc-held")).to_have_count(0)
    assert notebook.python("runs") == runs + 1


def test_two_views_stay_in_step(notebook):
    first = notebook.table("617")
    notebook.run("table", cell=1)
    second = TableView(notebook.page.locator(".freecell-table").nth(1))
    second.keys(*"1q")
    first.expect_board(START.play("1a"))
    first.keys(*"2w")
    second.expect_board(START.play("1a 2b"))
    notebook.run("pass", cell=1)


def test_an_error_in_python_shows_on_the_table(notebook):
    table = notebook.table("617")
    notebook.python("setattr(table.game, 'play', lambda move: 1 / 0)")
    table.keys(*"1q")
    expect(table.message).to_contain_text("ZeroDivisionError")
    table.expect_board(START)


def test_moves_wait_for_a_busy_kernel(notebook, tmp_path):
    table, signal = notebook.table("617"), tmp_path / "go"
    # Holding the lock stalls the table also in hosts that handle clicks on another thread.
    code = f"""import os, time
with table.game.lock:
    while not os.path.exists({str(signal)!r}): time.sleep(0.05)"""
    notebook.start(code)
    try:
        table.keys(*"1q2w")
        table.expect_board(START.play("1a"))
        expect(table.message).to_contain_text("The kernel is busy")
    finally:
        signal.touch()
    table.expect_board(START.play("1a 2b"))
    expect(table.message).to_have_text("")


def test_a_reload_brings_back_the_game(server, browser):
    # A reload restores every widget of the kernel, and the shared one has those of other tests.
    notebook = Notebook(server, browser)
    table = notebook.table("617")
    table.keys(*"1q")
    table.settle()
    notebook.command("docmanager:save")
    notebook.reload()
    table.expect_board(START.play("1a"))
    table.keys(*"2w")
    table.expect_board(START.play("1a 2b"))
    table.settle()
    assert notebook.python("str(table.game.line)") == "1a 2b"
    assert notebook.errors == []
    notebook.close()


def test_a_restarted_kernel_is_reported(notebook):
    with notebook.another("1-player-first-game.ipynb"):
        notebook.page.evaluate(f"{PANEL}.content.activeCellIndex = 1")
        notebook.command("notebook:run-cell")
        table = TableView(notebook.page.locator(".freecell-table").first)
        notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        notebook.wait_until_ready()
        table.keys(*"1q")
        expect(table.message).to_contain_text("The kernel is gone")
        table.expect_board(fc.deal(59))
