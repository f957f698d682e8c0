"""Published pages, in Chromium and Firefox, with a local copy of Pyodide."""

import pytest
from playwright.sync_api import expect

import freecell_widget as fc
from freecell_widget.web.runtime import ADDRESS

from .contrast import AXE
from .lab import TableView, painted
from .pages import LOADING_MS, PHONE, PYODIDE, Tab, download, local_wheel, press, static_host, tap

MARKUP = "<img src=x onerror=alert(1)></script>"
EASY = fc.solve(25904).solution


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """This has the app, which uses a copy of Pyodide that is beside it."""
    folder = tmp_path_factory.mktemp("pages")
    fc.publish(None, folder / "app.html", pyodide=PYODIDE)
    return folder


@pytest.fixture(params=["chromium", "firefox"])
def phone(request):
    is_firefox = request.param == "firefox"
    browser = request.getfixturevalue("firefox_browser" if is_firefox else "browser")
    options = {} if is_firefox else {"reduced_motion": "reduce"}
    with browser.new_context(**PHONE, **options) as context:
        yield context


@pytest.fixture
def context(browser):
    with browser.new_context(**PHONE) as context:
        yield context


def tap_moves(table, line):
    for board, move in zip(line.boards, line.moves, strict=False):
        tap(table.page, *table.spot(str(board.piles[move.source][-move.count])))
        tap(table.page, *table.spot(move.target))
        table.settle()


def test_a_game_is_won_by_touch_across_a_reload(phone, folder):
    tab = Tab(phone, f"{(folder / 'app.html').as_uri()}#deal=25904").loaded("solver ready")
    first, table = fc.Line(EASY.start, EASY.moves[:3]), tab.table
    tap_moves(table, first)
    press(table.button("Hint"))
    expect(table.message).to_contain_text(fc.Game(first.end).hint().reason, timeout=60_000)
    tab.page.reload()
    tab.table.expect_board(first.end)
    table = tab.loaded().table
    expect(table.root.locator(".fc-status")).to_contain_text("With help")
    stop = next(at for at in range(len(EASY.moves)) if fc.Game(EASY.boards[at]).can_finish)
    tap_moves(table, fc.Line(first.end, EASY.moves[3:stop]))
    press(table.button("Finish"))
    press(table.button("Review game"))
    expect(table.root).to_contain_text("Won in", timeout=60_000)
    assert (tab.errors, tab.requests) == ([], [])


def test_homework_goes_from_a_notebook_through_a_page_to_the_marks(phone, notebook, tmp_path):
    with static_host(tmp_path) as site, static_host(PYODIDE) as runtime:
        notebook.show(
            f"import freecell_widget.web.runtime as runtime; runtime.NUMPY = {local_wheel()}\n"
            f"dig = fc.Puzzle(1, {MARKUP!r}, goal='home', highlight='AC', max_moves=2)\n"
            f"problems = fc.ProblemSet([dig, 'columns'], title={MARKUP!r})\n"
            f"fc.publish(problems, {str(tmp_path / 'week.html')!r}, pyodide={runtime!r})\nproblems"
        )
        tab = Tab(phone, f"{site}week.html").loaded()
        expect(tab.page.locator("h1")).to_have_text(MARKUP)
        expect(tab.table.root.locator(".fc-brief > p")).to_have_text(MARKUP)
        tab.table.root.get_by_label("Your name").fill("Zoë")
        press(tab.table.button("Start"))
        tab.table.button("Change student").wait_for()
        tap_moves(tab.table, fc.Line(1, "6a 6b 6h"))
        tab.table.button("Problem 1, done").wait_for()
        table = tab.reload().table
        table.root.get_by_label("Your name").fill("Zoë")
        press(table.button("Start"))
        press(table.button("Hand in…"))
        (tmp_path / "answers").mkdir()
        download(table.button("Download answers"), tmp_path / "answers/zoe.json")
        assert all(url.startswith((runtime, f"{site}week.html")) for url in tab.requests)
    marks = notebook.python(
        f"problems.mark({str(tmp_path / 'answers')!r}).to_dict('list')['verdict']"
    )
    assert marks == ["correct", "blank", "blank", "blank"]
    assert tab.errors == []


def test_two_tabs_share_their_games_and_a_file_goes_to_a_notebook(
    context, folder, notebook, tmp_path
):
    url = (folder / "app.html").as_uri()
    one, two = Tab(context, f"{url}#deal=617"), Tab(context, f"{url}#deal=1")
    for tab in (one, two):
        tab.loaded()
    for tab, keys in ((one, "1q"), (two, "6q"), (one, "2w"), (two, "6w")):
        tab.table.keys(*keys)
        tab.table.settle()
    one.page.close()
    table = two.table
    table.keys("n")
    expect(table.root.locator(".fc-unfinished")).to_contain_text("You left deal 617")
    table.root.locator(".fc-unfinished button").click()
    table.expect_board(fc.deal(617).play("1a 2b"))

    two.page.set_viewport_size({"width": 1100, "height": 800})
    table.button("Copy or paste").click()
    download(table.button("Save game file"), path := tmp_path / "game.txt")
    in_notebook = notebook.table(f"fc.Game.load({str(path)!r})")
    in_notebook.expect_board(fc.deal(617).play("1a 2b"))
    notebook.python(f"table.game.undo() and table.game.save({str(path)!r})")
    table.root.locator("input[type=file]").set_input_files(path)
    table.expect_board(fc.deal(617).play("1a"))

    table.button("Settings").click()
    table.root.get_by_role("switch", name="Coach").check()
    expect(table.root.locator(".fc-coach")).to_contain_text("Can be won")
    table.root.get_by_label("Simulated player").select_option("expert")
    chance = fc.win_chance(fc.deal(617).play("1a"), player="expert")
    assert chance > 0.03 + fc.win_chance(fc.deal(617).play("1a"))  # So Python has heard of it.
    expect(table.root.locator(".fc-chance > span")).to_have_text(f"{int(100 * chance + 0.5)}%")
    table.keys("Escape")
    table.button("Records").click()
    expect(table.root.locator(".fc-panel")).to_contain_text("Deal 617")
    table.keys("Escape", "n")
    table.button("Set up a position…").click()
    two.page.locator(".freecell-editor").wait_for()
    two.page.get_by_role("button", name="Back to the game").click()

    two.page.get_by_role("button", name="Share").click()
    link = two.page.get_by_role("textbox", name="Your moves").input_value()
    assert link == f"{url}#deal=617&moves=1a"
    two.page.keyboard.press("Escape")
    two.page.evaluate("link => location.href = link", link)
    TableView(two.page.locator(".freecell-stepper")).expect_board(fc.deal(617).play("1a"))
    two.page.evaluate("markup => location.hash = `deal=${markup}`", MARKUP)
    expect(two.notices).to_contain_text("That link cannot be opened")
    two.table.expect_board(fc.deal(617).play("1a"))
    assert two.errors == []


def test_a_move_waits_for_the_usual_address_and_play_goes_on_without_storage(
    context, tmp_path, local_numpy
):
    held = []
    context.route(f"{ADDRESS}*", lambda route: held.append(route))
    context.add_init_script(
        """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {get() { throw new DOMException("refused") }})"""
    )
    fc.publish(617, tmp_path / "table.html")
    tab = Tab(context, (tmp_path / "table.html").as_uri())
    tab.table.expect_board(fc.deal(617))
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    tab.table.keys(*"1q2w")
    tab.table.expect_board(fc.deal(617).play("1a"))

    def answer(route):
        path = PYODIDE / route.request.url.removeprefix(ADDRESS)
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    context.route(f"{ADDRESS}*", answer)
    for route in held:
        answer(route)
    tab.loaded("solver ready").table.expect_board(fc.deal(617).play("1a 2b"))
    expect(tab.notices).to_contain_text("not saving your games")


@pytest.mark.parametrize("is_local", [False, True])
def test_a_page_says_when_it_cannot_get_pyodide(context, folder, tmp_path, is_local):
    context.route(f"{ADDRESS}*", lambda route: route.abort())
    fc.publish(617, page := tmp_path / "page.html")
    if is_local:
        page.write_bytes((folder / "app.html").read_bytes())
    tab = Tab(context, page.as_uri())
    expect(tab.notices).to_contain_text("in the same folder" if is_local else ADDRESS)
    expect(tab.page.get_by_role("progressbar")).to_be_hidden()


def test_every_section_fits_a_phone_and_can_be_read(context, folder):
    tab = Tab(context, (folder / "app.html").as_uri()).loaded()
    page = tab.page
    page.evaluate(AXE.read_text("utf-8"))
    for section in ("Play", "Daily", "Course", "Puzzles"):
        table = tab.open(section)
        for (width, height), scheme in (((360, 640), "light"), ((740, 340), "dark")):
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            painted(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            if section in ("Play", "Daily") or scheme == "dark":
                assert page.evaluate("document.documentElement.scrollHeight") <= height
            assert table.root.locator(".fc-card:visible").first.bounding_box()["width"] > 35
            report = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            assert [f for f in report if f["impact"] in ("serious", "critical")] == []
    assert tab.errors == []


def test_a_page_whose_view_fails_says_that_it_has_stopped(context, folder):
    tab = Tab(context, (folder / "app.html").as_uri())
    tab.table.root.evaluate(
        "root => Object.defineProperty(root, 'dataset', {get() { throw new Error('broken') }})"
    )
    expect(tab.notices).to_contain_text("The game has stopped", timeout=LOADING_MS)
