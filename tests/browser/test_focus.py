"""Keys reach the cards, and never the notebook."""

import pytest
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL, painted
from .test_small_screens import LAPTOP, SCROLLER, with_a_mouse
from .widgets import WIDGETS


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


@pytest.fixture
def laptop(notebook):
    notebook.page.set_viewport_size(LAPTOP)
    with with_a_mouse(notebook.page):
        yield


def half_out_of_sight(notebook, name):
    view = notebook.show("\n" * 12 + WIDGETS[name], ".fc-widget:has(.fc-card)")
    notebook.page.locator(SCROLLER).evaluate("scroller => scroller.scrollTo(0, 0)")
    expect(view.root).not_to_be_in_viewport(ratio=0.7)
    return view


@pytest.mark.usefixtures("laptop")
@pytest.mark.parametrize("name", ["table", "lesson", "stepper", "editor"])
def test_tab_brings_a_widget_into_sight(notebook, name):
    view = half_out_of_sight(notebook, name)
    notebook.page.locator(".jp-Cell").nth(1).evaluate("cell => cell.focus({preventScroll: true})")
    notebook.page.keyboard.press("Shift+Tab")
    expect(view.root).to_be_focused()
    expect(view.root).to_be_in_viewport(ratio=0.99)


@pytest.mark.usefixtures("laptop")
def test_a_press_does_not_scroll_but_a_panel_opened_by_a_key_does(notebook):
    table = half_out_of_sight(notebook, "table")
    box = table.root.bounding_box()
    table.click("a")
    painted(notebook.page)
    expect(table.root).to_be_focused()
    assert table.root.bounding_box() == box
    notebook.page.keyboard.press("n")
    expect(table.root.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("name", ["table", "editor", "study"])
def test_tab_goes_round_an_open_panel(notebook, name):
    # With a store, New game gains a button for each unfinished game after it has opened.
    code = "fc.Table(617, store=None)" if name == "table" else WIDGETS[name]
    view = notebook.show(code, ".fc-widget:has(.fc-card)")
    view.keys("n" if name == "table" else "?")
    panel = view.root.get_by_role("dialog")
    controls = panel.locator("button, input, select").filter(visible=True).all()
    for key, order in (("Tab", [*controls, controls[0]]), ("Shift+Tab", controls[::-1])):
        for control in order:
            notebook.page.keyboard.press(key)
            expect(control).to_be_focused()
    notebook.page.keyboard.press("Escape")
    expect(panel).to_have_count(0)
    notebook.page.keyboard.press("Shift+Tab")
    expect(view.root.locator(":scope:focus-within")).to_have_count(0)


def test_a_quick_second_click_counts_only_after_a_key(notebook):
    table, mouse = notebook.table("617"), notebook.page.mouse
    panel = table.root.get_by_role("dialog")
    table.button("Help").dblclick()
    expect(panel).to_be_visible()
    notebook.page.keyboard.press("Escape")
    expect(panel).to_have_count(0)
    mouse.down(click_count=3)
    mouse.up(click_count=3)
    expect(panel).to_be_visible()
