"""A page starts from its cache on a return visit, and a site works offline and takes updates."""

import shutil

import pytest
from playwright.sync_api import expect

import freecell_widget as fc
from freecell_widget.web.runtime import ADDRESS

from ..screenshots.drawing import saved, screenshot
from .lab import TableView
from .pages import (
    LOADING_MS,
    PHONE,
    PYODIDE,
    WITHOUT_JSPI,
    Tab,
    download,
    inject,
    press,
    static_host,
)

AFTER = fc.deal(617).play("1a")
# This changes each entry of a kind in the cache.
SPOIL = """([kind, change]) => new Promise((done) => {
    indexedDB.open("freecell-widget-cache").onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction("entries", "readwrite");
        transaction.objectStore("entries").openCursor().onsuccess = ({target: {result: at}}) => {
            if (at?.key[0] === kind) at.update(eval(change)(at.value));
            at?.continue();
        };
        transaction.oncomplete = () => done(database.close());
    };
})"""
FLIP = "(entry) => (entry.bytes[99] ^= 1, entry)"
# While the page's address has ?fault=name, a worker that is to start quickly has that fault.
FAULTS = """self.Worker = class extends Worker {
    postMessage(message, transfer) {
        const fault = new URLSearchParams(location.search).get("fault");
        if (fault === "memory" && message.source?.image) message.source.image[0].fill(0);
        if (fault === "hang" && message.source?.image) return;
        if (fault === "solver" && message.files) message.files = {};
        super.postMessage(message, transfer);
    }
};
const wait = setTimeout;
if (location.search.includes("hang")) self.setTimeout = (f, ms) => wait(f, ms === 15000 ? 99 : ms);
"""


@pytest.fixture
def context(browser):
    with browser.new_context(**PHONE, reduced_motion="reduce") as context:
        yield context


def kept(tab):
    tab.page.locator("body[data-kept=image]").wait_for(timeout=LOADING_MS)
    return tab


def start_of(tab):
    return tab.page.locator("body").get_attribute("data-start")


def has_the_game_and_a_hint(tab):
    """The preview has the cards too, but only the store has the move."""
    table = tab.loaded().table
    table.expect_board(AFTER)
    table.keys("z")
    table.expect_board(fc.deal(617))
    table.keys("1", "q", "h")
    expect(table.message).to_contain_text(fc.Game(AFTER).hint().reason, timeout=LOADING_MS)


def give_a_screenshot(tab):
    tab.table.keys("n")
    with tab.page.expect_file_chooser() as chooser:
        tab.table.button("From a screenshot…").click()
    file = {"name": "shot.png", "mimeType": "image/png", "buffer": saved(screenshot(fc.deal(5)))}
    chooser.value.set_files(file)


def read_a_screenshot(tab):
    give_a_screenshot(tab)
    tab.page.get_by_alt_text("Your screenshot").wait_for(timeout=LOADING_MS)
    TableView(tab.page.locator(".freecell-editor")).expect_board(fc.deal(5))
    tab.page.get_by_role("button", name="Back to the game").click()


def test_a_quick_start_that_fails_in_any_way_loses_nothing(context, tmp_path, local_numpy):
    with static_host(tmp_path) as site, static_host(PYODIDE) as runtime:
        fc.publish(617, page := tmp_path / "page.html", pyodide=runtime)
        inject(page, FAULTS + WITHOUT_JSPI, WITHOUT_JSPI)
        tab = Tab(context, url := f"{site}page.html")
        tab.table.keys(*"1q")
        kept(tab)

        def visit(fault=""):
            tab.requests.clear()
            tab.page.goto(f"{url}?fault={fault}")
            return tab

        has_the_game_and_a_hint(visit())
        assert (start_of(tab), tab.requests) == ("quick", [f"{url}?fault="])
        for kind in ("image", "core"):
            tab.page.evaluate(SPOIL, [kind, FLIP])
        has_the_game_and_a_hint(kept(visit("damage")))
        assert (start_of(tab), len(tab.requests)) == ("ordinary", 5)
        for fault in ("memory", "hang", "solver"):
            has_the_game_and_a_hint(kept(visit(fault)))
            assert start_of(tab) == "ordinary"
        has_the_game_and_a_hint(visit())
        assert start_of(tab) == "quick"


def test_a_site_works_offline_and_an_update_waits_for_the_next_visit(context, tmp_path):
    fc.publish(617, folder := tmp_path / "cards", pyodide=PYODIDE, site=True)
    with static_host(tmp_path) as host:
        tab = kept(Tab(context, url := f"{host}cards/"))
        tab.page.wait_for_function("() => navigator.serviceWorker.controller", timeout=LOADING_MS)
        devtools = context.new_cdp_session(tab.page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        tab.table.keys(*"1q")
        tab.table.settle()

        assert not [url for url in tab.requests if "reader" in url]
        read_a_screenshot(tab)

        # The new version takes Pyodide from the old one.
        fc.publish(617, folder, pyodide=PYODIDE, site=True, title="Second")
        shutil.rmtree(next(folder.glob("pyodide-*")))
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(tab.notices).to_contain_text("A new version", timeout=LOADING_MS)
        expect(tab.page).to_have_title("FreeCell")
        has_the_game_and_a_hint(tab)
    tab.page.evaluate("indexedDB.deleteDatabase('freecell-widget-cache') && 0")
    tab.page.close()
    tab = Tab(context, f"{url}index.html?from=mail")
    expect(tab.page).to_have_title("Second")
    has_the_game_and_a_hint(tab)
    assert len(tab.page.evaluate("caches.keys()")) == 1
    give_a_screenshot(tab)
    expect(tab.page.locator(".freecell-editor")).to_contain_text("needs a connection")


@pytest.mark.parametrize("name", ["pyodide.mjs", "pyodide.asm.wasm", "numpy"])
def test_a_file_that_was_changed_is_not_run(context, tmp_path, local_numpy, name):
    def answer(route):
        data = (PYODIDE / route.request.url.removeprefix(ADDRESS)).read_bytes()
        more = b"\n" * route.request.url.startswith(ADDRESS + name)
        route.fulfill(body=data + more, headers={"Access-Control-Allow-Origin": "*"})

    context.route(f"{ADDRESS}*", answer)
    fc.publish(617, page := tmp_path / "page.html")
    tab = Tab(context, page.as_uri())
    tab.table.keys(*"1q")
    expect(tab.notices).to_contain_text("was not run", timeout=LOADING_MS)
    expect(tab.notices).to_contain_text(name)
    tab.table.settle()
    expect(tab.table.message).not_to_contain_text("waiting")
    tab.table.expect_board(AFTER if name == "numpy" else fc.deal(617))


def test_an_http_runtime_under_an_https_page_is_named_as_the_cause(context, tmp_path):
    fc.publish(617, page := tmp_path / "page.html", pyodide="http://school.example/pyodide")
    url = "https://school.example/"
    context.route("**", lambda r: r.fulfill(path=page) if r.request.url == url else r.abort())
    expect(Tab(context, url).notices).to_contain_text("must give Pyodide an https address")


def test_a_backup_is_offered_once_and_restored_in_another_browser(browser, context, tmp_path):
    fc.publish(617, page := tmp_path / "page.html", pyodide=PYODIDE)
    context.add_init_script("navigator.storage.persist = async () => !(self.asked = true)")
    tab = Tab(context, page.as_uri()).loaded("solver ready")
    tab.table.keys(*"1q", *"qwwq" * 4)
    tab.table.settle()
    assert (tab.page.evaluate("self.asked"), tab.notices.inner_text()) == (None, "")
    tab.table.keys(*"qwwq")
    press(tab.notices.get_by_role("button", name="Keep them…"))
    download(tab.page.get_by_role("button", name="Save a backup"), file := tmp_path / "backup")
    kept(tab).reload().page.wait_for_function("() => self.asked")
    expect(tab.notices).to_be_empty()

    with browser.new_context(**PHONE) as other:
        tab = Tab(other, page.as_uri())
        press(tab.page.get_by_role("button", name="Backup"))
        for path, answer in ((page, "a web page, not a backup"), (file, "Restored 1 game.")):
            tab.page.get_by_label("Backup file").set_input_files(path)
            expect(tab.page.get_by_role("dialog")).to_contain_text(answer, timeout=LOADING_MS)
        tab.page.keyboard.press("Escape")
        press(tab.table.button("Continue"))
        tab.table.expect_board(AFTER)
