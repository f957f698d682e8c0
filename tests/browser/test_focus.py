"""Keys reach the cards, and never the notebook."""

from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL


def test_one_shift_tab_after_running_the_cell_reaches_the_cards(notebook):
    table = notebook.table("617")
    notebook.page.locator(".jp-Cell .cm-content").first.click()
    notebook.page.keyboard.press("Shift+Enter")
    notebook.page.wait_for_function(f"{PANEL}.content.activeCellIndex === 1")
    notebook.python("None")
    table.expect_board(fc.deal(617))
    tip = table.root.locator(".fc-key-tip")
    expect(tip).to_contain_text("Shift+Tab")
    expect(tip).to_have_css("visibility", "visible")
    for key in ("Shift+Tab", *"4q83"):
        notebook.page.keyboard.press(key)
    table.expect_board(fc.deal(617).play("4a 83"))
    expect(tip).to_have_css("visibility", "hidden")
    notebook.page.keyboard.press("Shift+Tab")
    expect(table.root).not_to_be_focused()


def test_a_pile_key_takes_the_focus_from_a_button(notebook):
    table = notebook.table("fc.deal(1).play('6a 6b')")
    table.button("New game").focus()
    for key in ("6", "Enter"):
        notebook.page.keyboard.press(key)
    table.expect_board(fc.deal(1).play("6a 6b 6h"))
    expect(table.root.get_by_role("dialog")).to_have_count(0)


def test_help_lists_the_keys_of_this_game_and_capitals_work(notebook):
    table = notebook.table("fc.deal(1, rules=fc.SEAHAVEN)")
    table.keys("?")
    expect(table.root.locator(".fc-keys > span").first).to_have_text("1–90")
    table.keys("Escape", "Shift+N")
    expect(table.root.get_by_role("dialog", name="New game")).to_be_visible()
