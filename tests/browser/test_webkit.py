"""Published and saved pages in WebKit, which is the engine of Safari and of every iPhone."""

import base64

import pytest

import freecell_widget as fc

from ..screenshots.drawing import FRESH, saved, screenshot
from .compat import ageing_script
from .pages import PYODIDE, inject, static_host
from .webkit import eventually, webkit

AFTER = fc.deal(617).play("1a")
WRITER = """<p>Waiting</p><script>
indexedDB.open("freecell-widget").onsuccess = ({target}) => {
    const transaction = target.result.transaction("files", "readwrite");
    transaction.objectStore("files").put("", "other");
    transaction.oncomplete = () => document.querySelector("p").textContent = "Written";
};
</script>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "pyodide").symlink_to(PYODIDE)
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with static_host(folder) as address:
        yield address


@pytest.fixture(scope="module")
def tab(tmp_path_factory, site):
    with webkit(tmp_path_factory.mktemp("webkit"), site) as running:
        yield running


def age(path):
    """Make a page, and its worker if it has one, delete what the oldest browsers lack."""
    inject(path, ageing_script(), ageing_script())


def move_and_ask_for_a_hint(tab):
    tab.expect_board(fc.deal(617))
    tab.click("[data-card=JD]")
    tab.click("[data-pile=a]")
    tab.expect_board(AFTER)
    tab.click(".fc-tool.fc-hint")
    tab.expect_text(".fc-message", fc.Game(AFTER).hint().reason)


def leave_and_come_back(tab, folder, site):
    """While a page is frozen in the Back cache, another must be able to write to the store."""
    (folder / "other.html").write_text(WRITER, "utf-8")
    undo = "() => document.querySelector('.fc-undo').click()"  # This opens a transaction.
    tab.evaluate(f"addEventListener('pagehide', {undo}, {{capture: true, once: true}})")
    tab.goto(f"{site}other.html")
    tab.expect_text("p", "Written")
    tab.command("back", {})  # This waits. A script that is sent while the page changes may hang.
    tab.expect_board(fc.deal(617))
    tab.click(".fc-tool.fc-redo")
    tab.expect_board(AFTER)


def test_a_game_from_disk_comes_back_after_a_reload(tab, folder):
    fc.publish(617, folder / "table.html", pyodide=PYODIDE)
    tab.goto((folder / "table.html").as_uri())
    tab.loaded()
    move_and_ask_for_a_hint(tab)
    eventually(lambda: tab.evaluate("document.body.dataset.kept === 'image'"))
    tab.reload()
    tab.loaded("solver ready")
    assert tab.evaluate("document.body.dataset.start") == "quick"
    tab.expect_board(AFTER)
    tab.click(".fc-tool.fc-undo")  # The preview has the cards too, but only the store has the move.
    tab.expect_board(fc.deal(617))


def test_the_app_from_a_server_needs_only_what_the_oldest_browsers_have(
    tab, folder, site, local_numpy
):
    fc.publish(None, folder / "app.html", pyodide=f"{site}pyodide")
    age(folder / "app.html")
    tab.goto(f"{site}app.html#deal=617")
    tab.loaded()
    gone = "[AbortSignal.any, document.body.checkVisibility, [].toSorted].every((f) => !f)"
    assert tab.evaluate(gone)
    move_and_ask_for_a_hint(tab)
    leave_and_come_back(tab, folder, site)
    tab.click(".fc-tool.fc-review")
    tab.expect_text(".fc-replay-main", "can still be won")
    tab.click(".fc-replay-head .fc-study")
    tab.expect_text(".freecell-study", "1a")
    tab.click("nav [data-section=course]")
    tab.expect_text(".fc-brief", "Lesson 1")


@pytest.mark.parametrize(
    "make",
    [lambda: fc.Stepper(fc.Line(617, "1a 2b")), lambda: fc.read_study('[Deal "617"] 1a 2b')],
    ids=["stepper", "study"],
)
def test_a_saved_page_steps_with_only_what_the_oldest_browsers_have(tab, tmp_path, make):
    make().save(page := tmp_path / "saved.html")
    age(page)
    tab.goto(page.as_uri())
    tab.expect_board(fc.deal(617))
    tab.click(".fc-forward")
    tab.expect_board(AFTER)


def test_a_screenshot_is_read_and_answered(tab, folder, site, local_numpy):
    fc.publish(fc.BoardEditor(store=None), folder / "editor.html", pyodide=f"{site}pyodide/")
    age(folder / "editor.html")
    tab.goto(f"{site}editor.html")
    tab.loaded()
    data = base64.b64encode(saved(screenshot(FRESH), "JPEG", quality=90)).decode()
    tab.evaluate(f"""(() => {{
        const bytes = Uint8Array.from(atob("{data}"), (letter) => letter.charCodeAt(0));
        const [chooser, given] = [document.querySelector("[type=file]"), new DataTransfer()];
        given.items.add(new File([bytes], "shot.jpg"));
        chooser.files = given.files;
        chooser.dispatchEvent(new Event("change"));
    }})()""")
    tab.click(".fc-whole .fc-editor-status > .fc-button:last-child")
    tab.expect_text(".fc-answer-verdict", "Yes, deal 617 can be won.")
