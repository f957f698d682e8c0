"""Plans, grades and reasons, as a player sees them."""

import pytest
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import Notebook, TableView


def stepper(notebook, code):
    notebook.run(f"import freecell_widget as fc\n{code}")
    return TableView(notebook.page.locator(".freecell-stepper").first)


def test_a_hint_gives_the_goal_with_its_arrow_or_alone(notebook):
    table, hint = notebook.table("1"), fc.Game(1).hint()
    arrow = table.root.locator(".fc-arrow > path[d]")
    table.keys("h")
    expect(table.root.locator(".fc-message")).to_contain_text(f"{hint.plan} {hint.reason}")
    expect(arrow).to_have_count(1)
    table.button("Settings").click()
    table.root.get_by_label("Goal only").check()
    table.keys("Escape", "h")
    expect(table.root.locator(".fc-message")).to_have_text(hint.plan)
    expect(arrow).to_have_count(0)


def test_a_hint_in_a_lost_game_marks_only_the_cards_that_it_names(notebook):
    table = notebook.table("11982")
    table.keys("h")
    expect(table.root.locator(".fc-shut-in")).to_have_count(3)


def test_the_stepper_shows_stages_and_swaps_to_the_short_line(notebook):
    view = stepper(notebook, "fc.Stepper(1)")
    for goal, other in (("natural", "short"), ("short", "natural"), ("natural", "short")):
        stages = [stage.text for stage in fc.explain(fc.solve(1, goal=goal))]
        expect(view.root.locator(".fc-stage-name")).to_have_text(stages)
        view.button(f"Show a {other} line instead").click()


def test_a_losing_move_has_a_cause_a_better_plan_and_a_best_try(notebook):
    view = stepper(notebook, "fc.review(fc.Line(1206, '2a 2b 2c 3d'))")
    expect(view.root.locator(".fc-better")).to_have_count(1)
    expect(view.root.locator(".fc-lit")).to_have_count(3)
    view.button("Show the better plan").click()
    expect(view.root.locator(".fc-plan [data-pile='2'] [data-card=JS]")).to_be_visible()
    view.button("Show the best try").click()
    notebook.page.keyboard.press("End")
    expect(view.root.get_by_text("The red cards are still shut in.")).to_be_visible()
    notebook.page.keyboard.press("Escape")
    view.button("Lesson: Two cards, one place").click()
    expect(notebook.page.locator(".fc-child .fc-task-title")).to_have_text("Two cards, one place")


def test_the_better_plan_is_played_in_sight_on_a_phone(server, browser):
    notebook = Notebook(server, browser, viewport={"width": 390, "height": 700})
    view = stepper(notebook, "fc.review(fc.Line(1206, '2a 2b 2c 3d'))")
    view.button("Show the better plan").wait_for()
    view.root.evaluate("root => root.scrollIntoView()")
    view.button("Show the better plan").click()
    expect(view.root.locator(".fc-plan")).to_be_in_viewport(ratio=0.95)
    notebook.close()


def test_a_player_learns_from_a_mistake_that_the_coach_had_taken_back(notebook):
    table = notebook.table("1206, coach=True")
    table.keys("2", "q", "2", "w", "2", "e")
    expect(table.root.locator(".fc-mistake")).to_contain_text("the J♠ needed to go on it")
    expect(table.button("Take it back")).to_be_in_viewport()
    table.button("Take it back").click()
    table.settle()
    table.button("Review").click()
    expect(table.root.locator(".fc-remarks")).to_contain_text("at move 3, and took it back.")
    table.button("Learn from your mistakes").click()
    retry = TableView(notebook.page.locator(".fc-child .freecell-table"))
    expect(retry.root.locator(".fc-instruction")).to_have_text("Find a better move.")
    retry.click("QH", "c")
    expect(retry.button("Why?")).to_be_visible()
    expect(retry.root.locator(".fc-lit, .fc-better")).to_have_count(0)
    retry.button("Try again").click()
    retry.settle()
    retry.click("JS", "QH")
    expect(retry.root.locator(".fc-feedback")).to_contain_text("Right, that is better.")


@pytest.mark.parametrize("widget", ["Table", "Stepper"])
def test_a_line_says_that_none_is_shorter(notebook, widget):
    board = "fc.solve(1).solution.boards[-6]"
    view = notebook.show(f"fc.{widget}({board})", f".freecell-{widget.lower()}")
    if widget == "Table":
        view.button("Show solution").click()
    view.button("Forward").click()
    view.button("Show a short line instead").click()
    expect(view.root.get_by_text("No shorter line was found.")).to_be_visible()
    expect(view.root.locator(".fc-swap")).to_be_hidden()
    expect(view.root.get_by_label("Position")).to_have_value("1")
