"""A cell that is run again offers the game that was just left."""

from playwright.sync_api import expect

import freecell_widget as fc

from .lab import KERNEL, Notebook, TableView, empty_notebook, eventually, write_notebook


def left(table):
    return table.message.locator("> div", has_text="You left")


def test_after_a_reload_that_has_lost_the_output(server, browser, tmp_path):
    fc.Game(7, store=tmp_path).play("1a")
    path = server.folder / empty_notebook(server)
    notebook, store = Notebook(server, browser, path.name), f"store={str(tmp_path)!r}"
    for number, is_farewell_lost in ((5, False), (6, True)):
        table = notebook.table(str(number), store=store)
        table.keys(*"1q")
        table.settle()
        # `freecell lab` saves the output at once. Other hosts may not have done so yet.
        eventually(lambda: notebook.python("table.model_id") in path.read_text())
        write_notebook(path, "", "")
        if is_farewell_lost:
            notebook.page.evaluate(f"void ({KERNEL}.sendShellMessage = () => {{}})")
        notebook.page.reload()
        notebook.wait_until_ready()
        table = notebook.table("1", store=store)
        expect(left(table)).to_contain_text(f"You left deal {number} ")
        table.keys("n")
        expect(table.root.locator(".fc-unfinished > div").first).to_contain_text("You left")
    notebook.close()


def test_a_game_stays_with_its_table_while_any_view_shows_that(notebook, tmp_path):
    fc.Game(7, store=tmp_path).play("1a")
    store = f"store={str(tmp_path)!r}"
    first = notebook.table("5", store=store)
    first.keys(*"1q")
    first.settle()
    notebook.run(f"display(table, fc.Table(1, {store}))", cell=1)
    other = TableView(notebook.page.locator(".freecell-table").nth(2))
    expect(left(other)).to_contain_text("You left deal 7 ")
    roll = notebook.python("table._roll")
    notebook.run("pass")
    expect(notebook.page.locator(".freecell-table")).to_have_count(2)
    other = TableView(notebook.page.locator(".freecell-table").nth(1))
    assert notebook.python("table._roll") > roll
    expect(left(other)).to_contain_text("You left deal 7 ")
    notebook.python("table.close()")
    expect(left(TableView(notebook.page.locator(".freecell-table")))).to_contain_text("deal 5 ")
    notebook.run("pass", cell=1)


def test_offers_hide_neither_each_other_nor_that_the_deal_is_lost(notebook, tmp_path):
    fc.Game(11982, store=tmp_path).play("1a")
    table = notebook.table("5", store=f"store={str(tmp_path)!r}")
    table.keys(*"1qn")
    table.root.get_by_label("Deal number").fill("11982")
    table.button("Deal").click()
    table.button("Keep it for later").click()
    expect(table.message.locator("> div")).to_contain_text(
        ["This deal cannot be won", "You left deal 5 ", "You left deal 11982 "]
    )
    table.button("Continue").last.click()
    table.expect_board(fc.deal(11982).play("1a"))
    expect(table.root).to_be_focused()
