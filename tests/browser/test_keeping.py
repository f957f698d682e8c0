"""Continue, records, and boards in and out."""

import re

from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL


def test_continue_after_a_kernel_restart(notebook, tmp_path):
    store = f"store={str(tmp_path)!r}"
    table = notebook.table("617", store=store)
    table.keys(*"1q2w")
    table.expect_board(fc.deal(617).play("1a 2b"))
    table.settle()
    notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    notebook.wait_until_ready()
    table = notebook.table("1", store=store)
    expect(table.message).to_contain_text(
        re.compile("You left deal 617 .*day at .*, after 2 moves")
    )
    table.button("Continue").click()
    table.keys("z")
    table.expect_board(fc.deal(617).play("1a"))


def test_a_win_is_announced_and_shows_in_the_records(notebook, tmp_path):
    table, line = notebook.table("2", store=f"store={str(tmp_path)!r}"), fc.solve(2).solution
    notebook.python(f"table.game.play({str(line)!r})")
    expect(table.root.locator(".fc-banner")).to_contain_text("New best for Easy deals")
    table.button("Records").click()
    expect(table.root.get_by_role("row", name="Easy")).to_contain_text(f"Easy1111{line.move_count}")


def test_copy_and_paste(notebook):
    notebook.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table = notebook.table("617")
    table.keys(*"1q")
    table.button("Copy or paste").click()
    text = table.root.get_by_label("Board as text")
    for what, copied in (("moves", "1a\n"), ("board", f"{fc.deal(617).play('1a')}\n")):
        table.button(f"Copy {what}").click()
        expect(text).to_have_value(copied)
        assert notebook.page.evaluate("navigator.clipboard.readText()") == copied
    wrong = str(fc.deal(1)).replace("JD", "JD <script x=1")
    text.fill(wrong)
    table.button("Play this board").click()
    expect(table.root.get_by_role("alert")).to_contain_text("Line 3: '<SCRIPT' is not a card")
    expect(text).to_have_value(wrong)
    text.fill(str(fc.deal(1)))
    table.button("Play this board").click()
    expect(table.root.get_by_role("dialog")).to_contain_text("not be able to come back")
    table.button("Cancel").click()
    expect(text).to_have_value(str(fc.deal(1)))
    table.button("Play this board").click()
    table.button("Give it up").click()
    table.expect_board(fc.deal(1))
    expect(table.root.locator(".fc-status b")).to_have_text("Your board")
    expect(table.root).to_contain_text("Read as a column a line: 8 columns, 0 cards in cells")


def test_new_game_lists_the_unfinished_games(notebook, tmp_path):
    fc.Game(5, store=tmp_path).play("1a")
    table = notebook.table("617", store=f"store={str(tmp_path)!r}")
    table.keys(*"1qn")
    expect(table.root.get_by_role("dialog")).to_contain_text("You left deal 5 ")
    table.button("Continue").click()
    table.expect_board(fc.deal(5).play("1a"))
