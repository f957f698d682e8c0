"""Choosing a game, on the table and in the explorer."""

import datetime

from playwright.sync_api import expect

import freecell_widget as fc

from .lab import TableView


def test_new_game_offers_levels_the_daily_deal_and_other_rules(notebook):
    table = notebook.table("11982")
    status = table.root.locator(".fc-status")
    expect(table.message).to_contain_text("This deal cannot be won")
    for level in ("Easy", "Normal", "Hard"):
        table.button("New game").click()
        table.button(level).click()
        expect(status).to_contain_text(level)
        assert fc.difficulty(notebook.python("table.game.start.number")).level == level.lower()
    table.button("New game").click()
    table.button("Daily").click()
    expect(status).to_contain_text(f"Daily deal of {datetime.date.today()}")
    table.button("New game").click()
    table.root.get_by_label("Game", exact=True).select_option("Seahaven Towers")
    table.button("Deal").click()
    expect(status).to_contain_text("Seahaven Towers")
    table.expect_board(fc.deal(notebook.python("table.game.start.number"), rules=fc.SEAHAVEN))


def test_a_deal_outside_the_catalog_is_graded_while_it_is_played(notebook):
    table = notebook.table("146692")
    expect(table.message).to_contain_text("This deal cannot be won")


def test_a_deal_is_found_in_the_explorer_and_played_there(notebook):
    notebook.run("import freecell_widget as fc\nfc.DifficultyExplorer()")
    explorer = notebook.page.locator(".fc-explorer")
    for level in ("Normal", "Hard"):
        explorer.get_by_label(level, exact=True).uncheck()
    expect(explorer.locator("option").nth(1)).to_have_text("Deal 2 · Easy")
    explorer.locator("select:visible").select_option(index=1)
    table = TableView(explorer.locator(".freecell-table"))
    table.expect_board(fc.deal(2))
    table.keys(*"1q")
    table.expect_board(fc.deal(2).play("1a"))
    explorer.locator(".jupyter-button", has_text="Show solution").click()
    expect(table.button("Play from here")).to_be_visible()
