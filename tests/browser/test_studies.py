"""A study, the board editor, and the games in the records."""

import pytest
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import TableView

START = fc.deal(617)
TEXT = '[Deal "617"] {Aces <b>first</b>.} 83! {Good.} 53 (6a? {Too early.} 6b) 6a [Deal "1"] 6a'


def study_board(notebook, arguments):
    return notebook.show(f"board = fc.StudyBoard({arguments})\nboard", ".freecell-study")


def expect_text(notebook, view, moves):
    view.settle()
    assert notebook.python("str(board.study)").split("\n\n")[2].strip() == moves


def test_a_game_is_annotated_with_the_mouse_and_saved(notebook, tmp_path):
    path = tmp_path / "mine.study"
    view = study_board(notebook, f"617, path={str(path)!r}, store={str(tmp_path)!r}")
    view.drag("QH", "3")
    view.click("JC", "3")
    view.button("Back").click()
    view.drag("6C", "a")
    view.root.get_by_role("textbox").press_sequentially("Too early {1 2} dd")
    view.button("Mistake").click()
    view.settle()
    view.page.mouse.move(*view.spot("9D"))
    view.page.mouse.down(button="right")
    view.page.mouse.move(*view.spot("TS"), steps=2)
    view.page.mouse.up(button="right")
    view.button("Draw").tap()
    for _ in range(2):
        view.page.touchscreen.tap(*view.spot("AS"))
    expect(view.root.locator(".fc-lit")).to_have_count(1)
    side = r"6a? {Too early \{1 2\} dd [%arrow 9D-TS] [%highlight AS]}"
    expect_text(notebook, view, f"83 53 ({side})")
    view.button("Promote").click()
    view.button("Delete").click()
    expect_text(notebook, view, "83 53")
    view.button("Undo").click()
    expect_text(notebook, view, f"83 {side} (53)")
    assert side in path.read_text("utf-8")
    notebook.run("board.node.comment = 'From Python.'", cell=1)
    expect(view.root.get_by_role("textbox")).to_have_value("From Python.")
    assert "From Python." in path.read_text("utf-8")


def test_keys_typed_quickly_and_with_a_busy_kernel(notebook, tmp_path):
    view = study_board(notebook, f"617, store={str(tmp_path)!r}")
    view.keys(*"8353", "ArrowLeft", *"6qmm")
    expect(view.root.locator(".fc-variation i")).to_have_text("?")
    view.keys(*"d11w", "ArrowUp", "Escape")
    view.expect_board(START.play("83 53"))
    expect_text(notebook, view, "83 53 (6a? {[%arrow 4S-b]})")
    with notebook.kernel_held(tmp_path):
        view.keys("Home", "ArrowRight")
        view.expect_board(START.play("83"))
        view.root.get_by_role("textbox").fill("While busy.")
        view.keys("End")
        view.expect_board(START.play("83 53"))
    expect(view.root.locator(".fc-move-tree p")).to_have_text("While busy.")
    view.settle()
    assert notebook.python("str(board.node.line)") == "83 53"
    again = study_board(notebook, f"617, store={str(tmp_path)!r}")
    expect(again.root).to_contain_text("Your earlier edits were brought back.")
    expect(again.root.locator(".fc-move-tree p")).to_have_text("While busy.")


def test_a_changed_cell_keeps_the_edits_and_a_failed_save_is_tried_again(notebook, tmp_path):
    path, store = tmp_path / "mine.study", f"store={str(tmp_path)!r}"
    view = study_board(notebook, f"""'[Deal "617"] {{Old.}} 83', {store}""")
    view.keys("End", *"53")
    view.settle()
    # Only the cell tells that this is the same study.
    changed = f"""'[Deal "617"] {{Quite another text.}} 83! (1a 1b)', {store}"""
    view = study_board(notebook, f"{changed}, path={str(path)!r}")
    expect_text(notebook, view, "{Quite another text.} 83! (1a 1b) 53")
    path.chmod(0o444)
    view.keys("End", "Delete")
    footer = view.root.locator(".fc-study-foot")
    expect(footer).to_contain_text("Edits are not saved to mine.study")
    path.chmod(0o644)
    expect(footer).to_contain_text("Edits are saved to mine.study")
    assert "53" not in path.read_text("utf-8")
    view.button("History").click()
    view.button("Restore").first.click()
    expect_text(notebook, view, "{Quite another text.} 83! (1a 1b) 53")


def test_chapters_analysis_and_practice(notebook):
    view = study_board(notebook, f"{TEXT!r}, store=None")
    view.button("Practise").click()
    expect(view.root.locator(".fc-move-tree button")).to_have_count(1)
    view.keys(*"836w")
    expect(view.message).to_contain_text("Too early.")
    view.expect_board(START.play("83"))
    view.button("Show move").click()
    view.expect_board(START.play("83 53"))
    view.button("Practise").click()
    view.settle()
    view.button("Chapters").click()
    view.root.get_by_label("Title of chapter 2").fill("Second")
    view.button("Move up").last.click()
    view.root.get_by_label("Start of the new chapter").fill("46")
    view.button("Add chapter").click()
    view.expect_board(fc.deal(46))
    titles = ["1. Second", "2. FreeCell, deal 617", "3. FreeCell, deal 46"]
    expect(view.root.locator("option")).to_have_text(titles)
    view.button("Analysis").click()
    view.root.locator(".fc-analysis-box button").first.dblclick()
    expect(view.root.locator(".fc-move-tree p")).to_have_count(1)
    expect(view.root.locator(".fc-variation")).to_have_count(0)


def test_a_saved_page_reads_offline(browser, tmp_path):
    fc.read_study(TEXT.replace("Good.", "</script><img src=x>")).save(tmp_path / "study.html")
    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "study.html").as_uri())
    view = TableView(page.locator(".freecell-study"))
    comments = ["Aces <b>first</b>.", "</script><img src=x>", "Too early."]
    expect(view.root.locator(".fc-move-tree p")).to_have_text(comments)
    view.keys("End", "ArrowDown", "ArrowRight")
    view.expect_board(START.play("83 6a 6b"))
    view.keys("]", "End")
    view.expect_board(fc.deal(1).play("6a"))
    page.context.close()


def test_a_position_is_set_up_from_new_game_and_played(notebook):
    table = notebook.table("617")
    table.button("New game").click()
    table.button("Set up a position…").click()
    editor = TableView(notebook.page.locator(".freecell-editor"))
    editor.root.get_by_label("Cards", exact=True).press_sequentially("qs ks\nqh kh\n")
    editor.root.locator("[data-tray=KD]").tap()
    editor.root.locator("[data-tray=KC]").drag_to(editor.pile("b"))
    editor.root.locator("[data-tray=AC]").drag_to(editor.pile("5"))
    editor.settle()
    editor.card("AC").drag_to(editor.root.locator(".fc-tray"), steps=5)
    expect(editor.message).to_contain_text("46 cards are missing")
    editor.drag("KH", "4")
    editor.button("Send the rest home").click()
    editor.button("Play").click()
    columns = ["QS KS", "QH", "KD", "KH", "", "", "", ""]
    expect(table.root).to_be_visible()
    table.expect_board(fc.Board(columns, cells="- KC", foundations=(12, 12, 11, 11)))


def test_a_lost_game_is_opened_from_the_records_and_deleted(notebook, tmp_path):
    table = notebook.table("617", store=f"store={str(tmp_path)!r}")
    notebook.python("(table.game.play('1a 1b 1c'), setattr(table, 'game', 1))")
    table.button("Records").click()
    expect(table.root.locator(".fc-outcome")).to_have_text("unfinished")
    expect(table.root.locator(".fc-panel")).to_contain_text("It cannot be won from there")
    expect(table.root.locator(".fc-habits")).to_contain_text("Lesson:")
    table.root.get_by_role("dialog").get_by_role("button", name="Review").click()
    table.button("Open it").click()  # The game can still be continued, so the table asks.
    review = TableView(notebook.page.locator(".freecell-stepper"))
    review.button("Open as a study").click()
    expect(notebook.page.locator(".freecell-study .fc-move-tree i").last).to_have_text("??")
    notebook.page.get_by_role("button", name="Back to the game").click()
    table.button("Records").click()
    table.button("Delete").click()
    expect(table.root.get_by_role("dialog")).to_contain_text("cannot be brought back")
    table.button("Delete").click()
    expect(table.root.get_by_text("Your games")).to_be_hidden()


@pytest.mark.parametrize("width", [1280, 900, 390])
def test_the_analysis_shows_all_its_lines(notebook, width):
    notebook.page.set_viewport_size({"width": width, "height": 720})
    view = study_board(notebook, "4, analysis=True, store=None")
    box = view.root.get_by_role("group", name="Analysis")
    expect(box.get_by_role("button")).to_have_count(3)
    box.get_by_role("button").evaluate_all("all => all.map(e => e.append(' And more.'.repeat(6)))")
    assert box.evaluate(
        "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    ) == [0, 0]
    assert view.root.locator(".fc-move-tree").bounding_box()["height"] > 100
