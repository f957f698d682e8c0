"""Continue, records, and boards in and out."""

import re

from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL, TableView


def test_continue_after_a_kernel_restart(new_notebook, tmp_path):
    notebook, store = new_notebook, f"store={str(tmp_path)!r}"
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


def test_the_banner_of_a_second_win_has_the_first(notebook, tmp_path):
    table, line = notebook.table("2", store=f"store={str(tmp_path)!r}"), fc.solve(2).solution
    notebook.python(f"table.game.play({str(line)!r})")
    table.expect_board(line.end)
    table.keys("z", "h")
    expect(table.root.locator(".fc-arrow path")).to_be_visible()
    cell = next(cell for cell in "abcd" if not line.boards[-2].piles[cell])
    notebook.python(f"table.game.play('{line.moves[-1].source}{cell} {cell}h')")
    result = rf"^Your first win counts: {line.move_count} moves in [\d:]+$"
    expect(table.root.locator(".fc-banner").get_by_text(re.compile(result))).to_be_visible()
    assert fc.records(by="game", store=tmp_path).assisted.tolist() == [False]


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


def test_a_practice_game_is_continued_and_discarded(notebook):
    stepper = notebook.show("fc.Stepper(fc.Line(44, '1a 2b'), index=1)", ".freecell-stepper")
    practice, back = notebook.page.locator(".freecell-table"), "Back to the line"
    stepper.button("Play from here").click()
    TableView(practice).keys(*"3e")
    TableView(practice).expect_board(board := fc.deal(44).play("1a 3c"))
    notebook.page.get_by_role("button", name=back).click()
    stepper.button("Continue").click()
    TableView(practice).expect_board(board)
    notebook.page.get_by_role("button", name=back).click()
    stepper.button("Discard").click()
    stepper.button("Discard for good").click()
    expect(stepper.button("Continue")).to_have_count(0)


def test_the_editor_asks_before_play_replaces_a_game_that_has_no_store(notebook):
    editor = notebook.show("fc.BoardEditor(617, store=None)", ".freecell-editor")
    table = notebook.page.locator(".freecell-table")
    editor.button("Play").click()
    TableView(table).keys(*"1q")
    TableView(table).expect_board(board := fc.deal(617).play("1a"))
    notebook.page.get_by_role("button", name="Back to the editor").click()
    editor.button("Play").click()
    editor.button("Cancel").click()
    editor.button("Continue").click()
    TableView(table).expect_board(board)
