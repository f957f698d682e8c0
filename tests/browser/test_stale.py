"""Actions that come twice, or too late, or while the kernel cannot answer."""

from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL, TableView

LOST = fc.Line(617, "1a 2b 3c 5d")


def test_a_solution_takes_the_place_of_a_review(notebook):
    table = notebook.show("(explorer := fc.DifficultyExplorer(store=None))")
    notebook.python("setattr(explorer.table, 'game', 3837), explorer.table.game.play('1a 2b')")
    table.expect_board(fc.deal(3837).play("1a 2b"))
    table.button("Review").click()
    table.root.get_by_role("dialog").get_by_role("button", name="Review").click()
    expect(table.button("Try again from here")).to_be_visible()
    notebook.page.locator(".jupyter-button", has_text="Show solution").click()
    expect(table.button("Play from here")).to_be_visible()
    expect(table.root.locator(".fc-remarks")).to_have_count(0)


def test_a_double_click_acts_once(notebook):
    table = notebook.table("617")
    for delay in (0, 120):  # The second click comes before the answer, and then after it.
        notebook.python(f"setattr(table, 'game', 617), table.game.play('{LOST}')")
        table.expect_board(LOST.end)
        table.keys("h")
        table.button("Go back").dblclick(delay=delay)
        table.settle()
        board = LOST.boards[fc.review(LOST).losing_move]
        assert notebook.python("str(table.game.board)") == str(board)
        table.button("Show solution").click()
        table.button("Forward").dblclick(delay=delay)
        table.button("Play from here").dblclick(delay=delay)
        table.settle()
        table.expect_board(fc.solve(board, goal="natural").solution.boards[2])
        expect(table.message).to_have_text("")
        expect(table.root.get_by_role("dialog")).to_have_count(0)


def test_a_hinted_move_leaves_no_broken_arrow(notebook):
    table, move = notebook.table("617"), fc.Game(617).hint().move
    table.keys("h")
    expect(table.root.locator(".fc-arrow path")).to_be_visible()
    table.click(str(fc.deal(617).piles[move.source][-move.count]), move.target)
    table.expect_board(fc.deal(617).play(move))
    assert notebook.errors == []
    table.root.locator(".fc-arrow path").evaluate("path => path.setAttribute('d', 'MNaN 0')")
    notebook.python("None")
    assert "NaN" in notebook.errors.pop(), "The tests would not notice such an error."


def test_a_busy_kernel_is_named_and_traps_nobody(notebook, tmp_path):
    table = notebook.table("617")
    table.button("Show solution").click()
    table.button("Play from here").wait_for()
    with notebook.kernel_held(tmp_path):
        table.button("Play from here").click()
        expect(table.root.get_by_role("alert")).to_contain_text("kernel is busy")
        table.button("Back to the game").click()
        expect(table.button("Hint")).to_be_visible()
    result = "fc.solve(617, goal='fast', trace=True)"
    search = notebook.show(f"fc.SearchExplorer({result})", ".freecell-search")
    with notebook.kernel_held(tmp_path):
        search.keys("ArrowDown")
        expect(search.root.get_by_role("alert")).to_contain_text("kernel is busy")
        expect(search.card("AC")).to_be_hidden()
    expect(search.card("AC")).to_be_visible()
    expect(search.root.get_by_role("alert")).to_have_text("")


def test_the_clock_and_a_restart(new_notebook, tmp_path):
    notebook = new_notebook
    table = notebook.table("617", store=f"store={str(tmp_path)!r}")
    table.keys(*"1q")
    expect(table.root.locator(".fc-time")).to_have_text("0:01")
    notebook.page.evaluate(f"void (window.book = {PANEL})")
    notebook.command("launcher:create")
    notebook.page.wait_for_timeout(3_000)  # The clock must not count this time.
    notebook.page.evaluate(f"{PANEL}.close(), jupyterapp.shell.activateById(book.id)")
    notebook.wait_until_ready()
    table.button("Show solution").click()
    table.button("Play from here").wait_for()
    notebook.run("fc.SearchExplorer(fc.solve(1, goal='fast', trace=True))", cell=1)
    search = TableView(notebook.page.locator(".freecell-search"))
    table.root.scroll_into_view_if_needed()
    notebook.page.wait_for_timeout(1_000)
    seconds = notebook.python("table.game.seconds")
    since_the_move = notebook.python("__import__('time').time()") - stored_start(tmp_path)
    assert seconds < since_the_move - 2.5, "The clock ran behind the other tab."
    notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    notebook.wait_until_ready()
    assert fc.records(by="game", store=tmp_path).seconds[0] >= seconds
    table.button("Back to the game").click()
    expect(table.message).to_contain_text("The kernel is gone")
    search.keys("ArrowDown")
    expect(search.root.get_by_role("alert")).to_contain_text("The kernel is")
    expect(search.card("AC")).to_be_hidden()


def stored_start(store):
    return fc.records(by="game", store=store).started[0].to_pydatetime().timestamp()
