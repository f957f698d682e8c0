"""The stepper and the search explorer."""

import json

import pytest
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL, TableView, eventually, painted

LINE = fc.solve(617, goal="natural").solution
RUN = next(at for at, move in enumerate(LINE) if move.count > 1)


def stepper(notebook, arguments="617"):
    notebook.run(f"import freecell_widget as fc\nstepper = fc.Stepper({arguments})\nstepper")
    return TableView(notebook.page.locator(".freecell-stepper"))


def expect_value(notebook, expression, value):
    eventually(lambda: notebook.python(expression), lambda found: found == value)


def test_buttons_keys_scrubber_and_list_move_the_index_both_ways(notebook):
    view = stepper(notebook)
    expect(view.root.locator(".fc-sentence")).to_have_text(fc.Game(617).hint().reason)
    expect(view.root.locator(".fc-arrow path")).to_be_visible()
    view.button("Forward").click()
    view.keys("ArrowRight", "ArrowRight", "ArrowLeft")
    view.expect_board(LINE.boards[2])
    view.root.get_by_role("slider").fill("40")
    view.expect_board(LINE.boards[40])
    view.root.locator(".fc-move-list button").nth(7).click()
    expect_value(notebook, "stepper.index", 7)
    notebook.python(f"setattr(stepper, 'index', {len(LINE.moves) - 4})")
    view.expect_board(LINE.boards[-5])
    view.button("Play").click()
    expect(view.root.locator(".fc-sentence")).to_have_text("Won.")


def test_a_run_unfolds_and_is_played_from(notebook):
    view = stepper(notebook, f"617, index={RUN}")
    view.root.get_by_role("switch").check()
    view.keys("ArrowRight")
    board = fc.Line(LINE.boards[RUN], LINE.moves[RUN]).expand().boards[1]
    view.expect_board(board)
    view.button("Play from here").click()
    table = TableView(notebook.page.locator(".freecell-table"))
    table.expect_board(board)
    table.keys("z")
    table.expect_board(LINE.boards[RUN])
    notebook.page.get_by_role("button", name="Back to the line").click()
    expect(view.root).to_be_visible()


def test_the_table_shows_a_solution(notebook):
    table = notebook.table("617")
    table.button("Show solution").click()
    expect(table.button("Play from here")).to_be_visible()
    table.keys("ArrowRight", "ArrowRight")
    table.button("Play from here").click()
    expect(table.root.locator(".fc-status")).to_contain_text("2 moves")
    table.expect_board(LINE.boards[2])


def test_stepping_needs_no_kernel(new_notebook):
    view = stepper(new_notebook)
    new_notebook.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    view.keys(*["ArrowRight"] * 5)
    view.expect_board(LINE.boards[5])


def test_the_saved_page_steps_offline(browser, tmp_path):
    fc.Stepper(LINE, index=len(LINE.moves)).save(tmp_path / "line.html")
    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "line.html").as_uri())
    view = TableView(page.locator(".freecell-stepper"))
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    view.expect_board(LINE.boards[2])
    expect(view.button("Play from here")).to_have_count(0)
    page.context.close()


def test_the_explorer_links_the_tree_the_time_and_the_cards(notebook):
    trace = fc.solve(11982, trace=True).trace
    notebook.run("import freecell_widget as fc")
    notebook.run("(search := fc.SearchExplorer(fc.solve(11982, trace=True)))")
    view = TableView(notebook.page.locator(".freecell-search"))
    expect(view.root).to_contain_text("Unsolvable")
    canvas = view.root.locator(".fc-tree")
    view.keys("ArrowDown")
    view.expect_board(trace.board(1))
    view.keys("ArrowRight")
    view.expect_board(trace.board(2))
    canvas.click(position={"x": 150, "y": 90})
    expect(view.root.get_by_role("status")).not_to_contain_text("Node 2:")
    view.expect_board(trace.board(notebook.python("search.selected")))
    notebook.python("setattr(search, 'selected', 500)")
    expect(view.root.get_by_role("status")).to_contain_text(f"g = {trace.g[500]} moves")
    pictures = [canvas.screenshot()]
    view.keys("+")
    pictures.append(canvas.screenshot())
    view.root.get_by_role("slider").fill("100")
    expect(view.root).to_contain_text(f"Frontier {trace.frontier[100]}")
    pictures.append(canvas.screenshot())
    assert len(set(pictures)) == 3
    expect_value(notebook, "search.time", 100)


def test_the_explorer_finds_colours_and_keeps_the_place_that_was_panned_to(notebook):
    trace = fc.solve(617, goal="fast", trace=True).trace
    notebook.run("import freecell_widget as fc")
    notebook.run("(search := fc.SearchExplorer(fc.solve(617, goal='fast', trace=True)))")
    view = TableView(notebook.page.locator(".freecell-search"))
    view.root.get_by_role("textbox").fill(str(trace.board(700)))
    view.button("Find").click()
    view.expect_board(trace.board(700))
    view.root.get_by_role("textbox").fill("Node 600")
    view.button("Find").click()
    view.expect_board(trace.board(600))
    view.root.get_by_role("slider").fill("3")
    expect(view.root.get_by_role("status")).to_contain_text("not yet made")
    view.root.get_by_label("Colour by").select_option("home")
    expect(view.root.locator(".fc-legend")).to_contain_text("Cards home")
    expect_value(notebook, "search.colour_by", "home")
    view.keys("End", "Home", "+", "+")
    canvas = view.root.locator(".fc-tree")
    middle = {
        axis: canvas.bounding_box()[size] / 2 for axis, size in (("x", "width"), ("y", "height"))
    }
    for _ in range(2):
        canvas.drag_to(canvas, source_position=middle, target_position=middle | {"y": 20})
    for button in ("Zoom in", "Zoom in"):
        view.button(button).click()
    canvas.click(position=middle)
    expect_value(notebook, f"bool(search.trace.g[search.selected] > {trace.g.max() / 4})", True)


def test_a_win_that_a_file_only_claims_is_shown_as_unchecked(browser, tmp_path):
    won = {"id": 1, "parent": 0, "board": str(LINE.end), "solution": True}
    trace = fc.read_trace("\n".join(map(json.dumps, [{"deal": 11982}, {"id": 0}, won])))
    fc.SearchExplorer(trace).save(tmp_path / "search.html")
    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "search.html").as_uri())
    view = TableView(page.locator(".freecell-search"))
    expect(view.root).to_contain_text("an unchecked claim of a win")
    expect(view.button("Go to the win")).to_have_count(0)
    view.keys("ArrowDown")
    expect(view.root.get_by_role("status")).to_contain_text("Unchecked")
    page.context.close()


def test_a_saved_explorer_opens_at_the_root_of_the_whole_tree(browser, tmp_path):
    board = list(fc.SMALL_DEALS)[3]
    traces = [fc.search(board, algorithm=name).trace for name in ("astar", "bfs")]
    explorer, ends = fc.SearchExplorer(traces), [len(trace.frontier) - 1 for trace in traces]
    explorer.active, explorer.selected, explorer.time = 1, 40, 3
    explorer.save(tmp_path / "search.html")
    assert (explorer.active, explorer._node["id"], explorer.time) == (1, 40, 3)
    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "search.html").as_uri())
    view = TableView(page.locator(".freecell-search"))
    expect(view.root.get_by_role("status")).to_contain_text("A*, node 0:")
    expect(view.root.get_by_role("slider")).to_have_value(str(ends[1]))
    view.expect_board(board)
    view.root.get_by_role("slider").fill("500")
    expect(view.root).to_contain_text(f"A* ended after {ends[0]} expansions")
    expect(view.root).to_contain_text(f"Breadth-first 500 of {ends[1]:,} expansions")
    page.context.close()


@pytest.mark.parametrize(
    ("width", "height", "least"), [(1280, 720, 46), (1000, 800, 42), (390, 844, 29)]
)
def test_the_explorer_has_large_cards_and_all_the_terms(notebook, width, height, least):
    notebook.page.set_viewport_size({"width": width, "height": height})
    for search in ("solve(617, goal='fast', trace=True)", "search(list(fc.SMALL_DEALS)[3])"):
        view = notebook.show(f"fc.SearchExplorer(fc.{search})", ".freecell-search[data-drawn]")
        painted(notebook.page)
        assert view.card("AS").bounding_box()["width"] >= least
        terms = view.root.get_by_role("group", name="the sum of")
        assert terms.evaluate("list => list.scrollHeight <= list.clientHeight")


def test_two_searches_are_compared_in_a_saved_page(browser, tmp_path):
    board = list(fc.SMALL_DEALS)[3]
    traces = [fc.search(board, algorithm=name).trace for name in ("astar", "greedy")]
    explorer = fc.SearchExplorer(traces)
    explorer.save(tmp_path / "search.html")
    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "search.html").as_uri())
    view = TableView(page.locator(".freecell-search"))
    view.button("Go to where they part").click()
    node = explorer._comparison["parting"][0]
    view.expect_board(traces[0].board(node))
    view.keys("s")
    twin = traces[1].find(traces[0].board(node))[0]
    expect(view.root.get_by_role("status")).to_contain_text(f"Greedy best-first, node {twin}:")
    view.root.get_by_role("textbox").fill("100")
    view.button("Find").click()
    view.expect_board(traces[1].board(100))
    for name, value in traces[1].terms(100).items():
        expect(view.root).to_contain_text(f"{name}{value}")
    page.context.close()
