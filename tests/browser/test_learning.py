"""The coach, a review, a lesson and a puzzle."""

from playwright.sync_api import expect

import freecell_widget as fc
from freecell_widget.course import lessons

from .lab import TableView

LOST = fc.Line(617, "1a 2b 3c 5d")


def play(view, board, move):
    move = board.resolve(move)
    view.click(str(board.piles[move.source][-move.count]), move.target)


def test_the_coach_marks_destinations(notebook):
    task, tempting = lessons.lesson("cells"), lessons.position_of("cells")["tempting"]
    table = notebook.table(f"fc.{task.board!r}")
    table.button("Settings").click()
    table.root.get_by_role("switch", name="Coach").check()
    table.keys("Escape")
    expect(table.root.locator(".fc-coach")).to_have_text("✓ Can be won")
    table.click(str(task.board.piles[tempting[0]][-1]))
    expect(table.pile(tempting[1])).to_have_attribute("data-outlook", "losing")
    table.click(tempting[1])
    expect(table.root.locator(".fc-coach")).to_have_text("✕ Cannot be won")


def test_a_review_on_the_table_and_in_a_cell(notebook):
    review = fc.review(LOST)
    table = notebook.table("617")
    table.keys(*"1q2w3e5r")
    table.expect_board(LOST.end)
    table.button("Review").click()
    question = table.root.get_by_role("dialog")
    expect(question).to_contain_text("will set no best")
    expect(table.root.get_by_text("With help", exact=True)).to_be_hidden()
    question.get_by_role("button", name="Review").click()
    expect(table.root.locator(".fc-remarks")).to_contain_text(review.summary)
    expect(table.root.locator(".fc-move-list [data-note=losing]")).to_have_text("??")
    table.button("Try again from here").click()
    expect(table.root.locator(".fc-remarks")).to_have_count(0)
    table.expect_board(LOST.boards[review.losing_move])
    expect(table.root.get_by_text("With help", exact=True)).to_be_visible()
    view = notebook.show(
        f"fc.review(fc.{LOST!r})".replace("(deal", "(fc.deal"), ".freecell-stepper"
    )
    expect(view.root).to_contain_text("This loses.")
    view.button("Try again from here").click()
    TableView(notebook.page.locator(".freecell-table")).expect_board(
        LOST.boards[review.losing_move]
    )


def test_a_lesson_is_failed_shown_passed_and_followed_by_the_next(notebook, tmp_path):
    task, view = (
        lessons.lesson("kings"),
        notebook.show(f"fc.Lesson('kings', store={str(tmp_path)!r})"),
    )
    feedback = view.root.locator(".fc-feedback")
    expect(view.root.locator(".fc-lit")).to_have_count(len(task.highlight))
    play(view, task.board, lessons.position_of("kings")["tempting"])
    expect(feedback).to_contain_text("takes the only empty column")
    view.button("Try again").click()
    view.expect_board(task.board)
    view.button("Show solution").click()
    view.button("Back to the game").click()
    expect(view.root.locator(".fc-instruction")).to_be_visible()
    view.settle()
    play(view, task.board, task.solution.moves[0])
    expect(feedback).to_contain_text("Right")
    view.button("Next lesson").click()
    expect(view.root).to_contain_text("Mind what a run buries")
    expect(view.button("Do not hurry a king, done")).to_be_visible()


def test_a_teachers_puzzle_shows_its_text_as_text(notebook):
    text = "<img src=x onerror=document.title=1> & <b>dig</b>"
    view = notebook.show(f"fc.Puzzle(1, {text!r}, goal='home', highlight='AC', max_moves=2)")
    expect(view.root.locator(".fc-brief > p")).to_have_text(text)
    view.keys(*"6q")
    expect(view.root.locator(".fc-feedback")).to_contain_text("1 move left")
    view.keys(*"6w6", "Enter")
    expect(view.root.locator(".fc-feedback")).to_contain_text("Right, in 2 moves")
