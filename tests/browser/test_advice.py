"""Plans, grades and reasons, as a player sees them."""

from playwright.sync_api import expect

import freecell_widget as fc

from .lab import TableView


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


def test_a_hint_in_a_lost_game_marks_what_is_shut_in(notebook):
    table = notebook.table("11982")
    table.keys("h")
    expect(table.root.locator(".fc-shut-in")).to_have_count(len(fc.solve(11982).obstacle.cards))


def test_the_stepper_shows_stages_and_swaps_to_the_short_line(notebook):
    view = stepper(notebook, "fc.Stepper(1)")
    for goal, other in (("natural", "short"), ("short", "natural"), ("natural", "short")):
        stages = [stage.text for stage in fc.explain(fc.solve(1, goal=goal))]
        expect(view.root.locator(".fc-stage-name")).to_have_text(stages)
        view.button(f"Show a {other} line instead").click()


def test_a_losing_move_has_arrows_marks_and_a_best_try(notebook):
    view = stepper(notebook, "fc.review(fc.Line(617, '83 1a 2b 3c 5d'))")
    note = fc.review(fc.Line(617, "83 1a 2b 3c 5d")).notes[-1]
    expect(view.root.locator(".fc-better")).to_have_count(len(note.better))
    expect(view.root.locator(".fc-shut-in")).to_have_count(len(note.shut_in))
    view.button("Show the best try").click()
    notebook.page.keyboard.press("End")
    expect(view.root.get_by_text("The red cards are still shut in.")).to_be_visible()
    notebook.page.keyboard.press("Escape")
    expect(view.root.get_by_text(note.text)).to_be_visible()
