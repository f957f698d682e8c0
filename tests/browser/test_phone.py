"""A published page on a phone: the room for the cards, the size of controls, and return visits."""

import datetime

import pytest
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import TableView, eventually, painted
from .pages import LOADING_MS, PYODIDE, Tab, static_host
from .test_homework import SET

UPRIGHT, SIDEWAYS = {"width": 390, "height": 780}, {"width": 740, "height": 360}
NARROW, LOW = {"width": 320, "height": 568}, {"width": 740, "height": 280}
FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter(e => e.offsetWidth);
    const name = (e) => e.ariaLabel || e.textContent || e.outerHTML;
    const small = all("button, select, input, textarea, a[href], summary").filter(e => {
        const { width, height } = e.getBoundingClientRect();
        return Math.min(width, height) < 43.9;
    });
    const cut = all(".fc-status, .fc-status *, .fc-toolbar, .fc-panel, .fc-brief, header, html")
        .filter(e => e.clientWidth && e.scrollWidth > e.clientWidth + 1);
    return [...small.map(e => `small: ${name(e)}`), ...cut.map(e => `cut: ${e.className}`)];
}"""
OUT_OF_REACH = """selector => [...document.querySelectorAll(selector)].filter(e => {
    const { left, right, top, bottom } = e.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    return e.offsetWidth && !edges.every(point => e.contains(document.elementFromPoint(...point)));
}).map(e => e.textContent)"""
BOXES = """root => Object.fromEntries([...root.querySelectorAll(".fc-card")]
    .filter(card => card.offsetWidth)
    .map(card => [card.dataset.card, card.getBoundingClientRect()])
    .map(([card, { x, y }]) => [card, [Math.round(x + scrollX), Math.round(y + scrollY)]]))"""
STRIP = """() => Math.min(...[...document.querySelectorAll(".fc-pile")]
    .filter(pile => pile.offsetWidth && pile.dataset.pile !== "h" && pile.children.length > 2)
    .map(pile => pile.children[2].offsetTop - pile.children[1].offsetTop))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phone")
    with static_host(folder) as address, static_host(PYODIDE) as runtime:

        def publish(name, source=None):
            fc.publish(source, folder / name, pyodide=runtime)
            return address + name

        publish.runtime = runtime
        yield publish


@pytest.fixture
def phone(browser, local_numpy):
    options = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
    with browser.new_context(viewport=UPRIGHT, **options) as context:
        yield context


class Walk:
    """A walk measures each place that it comes to, with the phone held both ways."""

    def __init__(self, page):
        self.page, self.faults = page, []

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).filter(visible=True).first.tap()

    def measure(self, place, strips=(0, 0)):
        """`strips` is how much of a covered card must show, upright and sideways."""
        for size, least in ((SIDEWAYS, strips[1]), (UPRIGHT, strips[0])):
            self.page.set_viewport_size(size)
            painted(self.page)
            painted(self.page)
            faults = self.page.evaluate(FAULTS)
            if least and (strip := self.page.evaluate(STRIP)) < least:
                faults.append(f"strips of {strip} px")
            self.faults += [f"{place} at {size['width']}: {fault}" for fault in faults]

    def reach(self, place, selector, sizes=(NARROW, SIDEWAYS, UPRIGHT)):
        """These controls must be whole and uncovered, in a page that does not scroll sideways."""
        assert self.page.locator(selector).filter(visible=True).count()
        for size in sizes:
            self.page.set_viewport_size(size)
            painted(self.page)
            painted(self.page)
            faults = [f"hidden: {name}" for name in self.page.evaluate(OUT_OF_REACH, selector)]
            if self.page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                faults.append("scrolls sideways")
            self.faults += [f"{place} at {size['width']}: {fault}" for fault in faults]

    def panel(self, *names, shows="button"):
        for name in names:
            self.press(name)
        self.page.locator(f".fc-panel {shows}").filter(visible=True).first.wait_for()
        self.measure(names[-1])
        self.page.keyboard.press("Escape")


def taps(table, card, count):
    spot = table.spot(card)
    for _ in range(count):
        table.page.touchscreen.tap(*spot)
    table.settle()


def test_every_section_and_panel_fits_a_finger(phone, site):
    tab = Tab(phone, site("app.html") + "#deal=617.").loaded()
    page, table, walk = tab.page, tab.table, Walk(tab.page)
    walk.measure("play", (42, 24))
    assert page.evaluate("document.documentElement.scrollHeight") <= UPRIGHT["height"]

    before = table.root.evaluate(BOXES)
    taps(table, "QH", 4)
    table.expect_board(board := fc.deal(617).play("83"))
    after = table.root.evaluate(BOXES)
    assert [card for card in before if before[card] != after[card]] == ["QH"]

    walk.panel("New game", shows=".fc-tiles")
    walk.panel("New game", "Hard", shows=".fc-question")
    page.keyboard.press("Escape")
    walk.panel("More")
    walk.panel("More", "Copy or paste")
    walk.panel("More", "Help")
    walk.panel("More", "Records", shows=".fc-entry")
    for name in ("More", "Records", "Past games ↓"):
        walk.press(name)
    expect(page.locator(".fc-entry").first).to_be_in_viewport()
    walk.panel("More", "Settings")

    walk.press("Share")
    page.locator("dialog").wait_for()
    walk.measure("share")
    page.evaluate("location.hash = 'daily'")
    expect(page.locator("dialog")).to_have_count(0)
    tab.open("Play")

    for name in ("More", "Settings"):
        walk.press(name)
    expect(table.root.get_by_role("switch", name="Double tap")).to_be_checked()
    for name in ("Left-handed", "Coach"):
        table.root.get_by_role("switch", name=name).tap()
    walk.press("Close")
    eventually(lambda: table.spot("h")[0] - table.spot("a")[0], lambda gap: gap < 0)
    table.keys(*"1q1w1e")
    table.expect_board(board.play("1a 1b 1c"))
    table.root.get_by_role("button", name="Take it back").wait_for(timeout=60_000)
    walk.measure("coach", (30, 16))
    walk.press("Hint")
    table.button("Go back").wait_for(timeout=60_000)
    walk.measure("hint")
    for name in ("More", "Review"):
        walk.press(name)
    page.locator(".fc-chips button").first.wait_for(timeout=60_000)
    walk.measure("review", (25, 13))
    replay = TableView(page.locator(".fc-replay:visible"))
    assert replay.spot("h")[0] < replay.spot("a")[0]
    walk.press("Back to the game")
    for name in ("New game", "Set up a position…"):
        walk.press(name)
    page.locator(".fc-greeting").wait_for()
    walk.measure("greeting")
    walk.press("Type the cards")
    walk.measure("editor")
    walk.panel("Rules")
    walk.press("Back to the game")

    table, yesterday = tab.open("Daily"), datetime.date.today() - datetime.timedelta(days=1)
    expect(table.root.locator(".fc-status")).to_contain_text(str(datetime.date.today()))
    table.keys(*"1q")
    walk.measure("daily")
    walk.panel("Calendar", shows="[aria-current=date][data-progress=begun]")
    walk.press("Calendar")
    page.locator("[aria-current=date]").wait_for()
    if yesterday.month != datetime.date.today().month:
        walk.press("Earlier month")
    page.locator(f"[data-date='{yesterday}']").tap()
    table.expect_board(fc.Table.daily(yesterday, store=None).game.start)

    table = tab.open("Course")
    walk.measure("example", (34, 0))
    walk.panel("Course map")
    walk.press("Exercise 1")
    table.button("Undo").wait_for()
    walk.measure("exercise", (34, 0))
    table = tab.open("Puzzles")
    walk.measure("puzzle", (28, 0))
    for name in ("More", "Show solution"):
        walk.press(name)
    page.locator(".fc-replay:visible").wait_for(timeout=60_000)
    walk.press("Back to the game")
    walk.measure("rating")
    page.set_viewport_size(SIDEWAYS)
    assert table.root.locator(".fc-trainer b").evaluate("b => b.offsetHeight") < 40

    page.evaluate("location.hash = 'deal=617&moves=83+53.'")
    page.locator(".freecell-stepper").wait_for()
    walk.measure("stepper", (27, 13))
    walk.press("Open as a study")
    page.locator(".freecell-study").wait_for()
    walk.measure("study", (34, 17))
    for name in ("Chapters", "Copy as text", "Help"):
        walk.panel(name)
    walk.press("Analysis")
    page.locator(".fc-analysis-box button").first.wait_for(timeout=60_000)
    walk.measure("analysis")
    assert (walk.faults, tab.errors) == ([], [])


def test_the_header_and_the_offer_of_a_backup_are_in_reach(phone, site):
    phone.add_init_script("navigator.storage.persist = async () => false")
    tab = Tab(phone, site("header.html") + "#deal=617").loaded()
    page, table, walk = tab.page, tab.table, Walk(tab.page)
    before = table.root.evaluate(BOXES)
    table.keys(*"1q", *"qwwq" * 5)
    tab.notices.get_by_role("button", name="Keep them…").wait_for()
    table.settle()
    after = table.root.evaluate(BOXES)
    assert len([card for card in before if before[card] != after[card]]) == 1
    walk.reach("offer", ".fc-notices button, header a, header button, .fc-toolbar button")
    walk.press("Keep them…")
    walk.measure("backup")
    walk.reach("backup", "dialog button")
    walk.press("Close")

    tab.open("Daily")
    walk.press("Calendar")
    page.locator("[aria-current=date]").wait_for()
    walk.reach("calendar", ".fc-days button", (NARROW, UPRIGHT))
    page.get_by_role("link", name="Solve").tap()
    page.locator(".fc-greeting").wait_for()
    walk.measure("solve")
    walk.reach("solve", "header a, header button, .fc-greeting button")
    tab.open("Play")
    walk.reach("tabs", "header a, header button", [LOW])

    for size in (NARROW, LOW):  # A link adds a sixth tab, for which these have no room.
        page.set_viewport_size(size)
        tab.open("Play")
        walk.reach("play", "header [aria-current=page], header button", [size])
        page.evaluate("location.hash = 'deal=617&moves=83'")
        expect(page.locator("nav [aria-current=page]")).to_have_text("Shared")
        walk.reach("shared", "header [aria-current=page], header button", [size])
    assert (walk.faults, tab.errors) == ([], [])


def test_homework_fits_a_finger(phone, site):
    phone.add_init_script("navigator.storage.persist = async () => false")
    tab = Tab(phone, site("homework.html", SET))
    walk = Walk(tab.loaded("solver ready").page)
    walk.measure("name")
    tab.page.get_by_label("Your name").fill("Ada")
    walk.press("Start")
    expect(tab.table.root).to_contain_text("Working: Ada")  # A new name closes any panel.
    walk.panel("Hand in…")
    walk.measure("problem", (34, 0))
    tab.table.keys(*"6q6w6", "Enter")
    tab.table.button("Next problem").wait_for(timeout=LOADING_MS)
    tab.notices.get_by_role("button", name="Keep them…").wait_for()
    walk.reach("right", ".fc-notices button, .fc-feedback button")
    assert (walk.faults, tab.errors) == ([], [])


def test_a_new_tab_shows_the_last_game_at_once_even_of_another_release(phone, site):
    url, one = site("return.html"), fc.deal(617).play("1a")
    first = Tab(phone, f"{url}#deal=617").loaded("solver ready")
    first.table.keys(*"1q")
    first.table.settle()
    first.page.evaluate("""() => {
        const key = Object.keys(localStorage).find(key => key.endsWith(" play"));
        const entry = JSON.parse(localStorage[key]);
        delete entry.preview.state._frame.bests;
        delete entry.preview.state._frame.destinations.fixed;
        localStorage[key] = JSON.stringify({ ...entry, id: "another" });
    }""")

    held = []
    phone.route(f"{site.runtime}*", lambda route: held.append(route))
    second = Tab(phone, url)
    second.table.expect_board(one)
    second.table.keys(*"2w")
    second.table.expect_board(one.play("2b"))
    puzzle = second.open("Puzzles").root.evaluate(BOXES).keys(), second.table.root.inner_text()
    second.page.reload()
    assert (second.table.root.evaluate(BOXES).keys(), second.table.root.inner_text()) == puzzle
    second.open("Play").keys(*"2w")
    phone.unroute(f"{site.runtime}*")
    second.loaded("solver ready").table.settle()
    second.table.expect_board(one.play("2b"))

    first.reload().table.keys("z")
    first.table.expect_board(fc.deal(617))
    first.table.settle()
    second.table.keys(*"3e")
    second.table.settle()
    for tab in (second, first):
        tab.page.close()
    phone.route(f"{site.runtime}*", lambda route: held.append(route))
    Tab(phone, url).table.expect_board(one.play("2b 3c"))
    phone.unroute(f"{site.runtime}*")
