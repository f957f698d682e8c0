"""Every widget fits a phone, and says so when its kernel is busy or gone."""

import pytest
from playwright.sync_api import expect

from .lab import PANEL, TableView, eventually, painted, write_notebook
from .widgets import WIDGETS

CLIPPED = """root => [...root.querySelectorAll("button, select, input, textarea, .fc-card")]
    .filter(part => part.checkVisibility() && !part.closest(".fc-list"))
    .filter(part => {
        const [inner, outer] = [part, root].map(element => element.getBoundingClientRect());
        const isOutside = inner.left < outer.left - 0.5 || inner.right > outer.right + 0.5;
        return isOutside || (part.matches("button") && part.scrollWidth > part.clientWidth + 1);
    }).map(part => part.outerHTML.slice(0, 100))"""
# Each of these is a button that needs Python.
BUTTONS = {
    "table": "Hint",
    "stepper": "Play from here",
    "review": "Try again from here",
    "difficulty": "Hint",
    "study": "Practise",
    "editor": "Play",
    "lesson": "Exercise 2",
    "trainer": "Skip",
    "problems": "Problem 2",
    "puzzle": "Show solution",
}


def ask_python(views, words):
    """Do something on each widget that needs Python, and wait until each shows these words."""
    views["search"].keys("ArrowDown")
    for name, label in BUTTONS.items():
        views[name].button(label).click()
    for name, view in views.items():
        expect(view.root.get_by_text(words).filter(visible=True), name).to_have_count(1)


@pytest.fixture
def every(notebook, server):
    """A notebook that has a cell for each widget."""
    cells = [f"import freecell_widget as fc\n{code}" for code in WIDGETS.values()]
    write_notebook(server.folder / "every.ipynb", *cells)
    notebook.page.emulate_media(reduced_motion="reduce")
    with notebook.another("every.ipynb"):
        yield notebook
    notebook.page.emulate_media(reduced_motion="no-preference")


def test_a_phone_a_busy_kernel_and_a_dead_one(every, tmp_path):
    notebook, page, settings = every, every.page, f"{PANEL}.content.notebookConfig"
    page.evaluate(f"{settings} = {{...{settings}, windowingMode: 'none'}}")
    notebook.command("notebook:run-all-cells")
    areas = page.locator(f"#{page.evaluate(f'{PANEL}.id')} .jp-CodeCell .jp-OutputArea")
    outputs = dict(zip(WIDGETS, areas.all(), strict=True))
    views = {n: TableView(o.locator(".fc-widget:has(.fc-card)").first) for n, o in outputs.items()}

    views["problems"].root.get_by_label("Your name").fill("Ada")
    views["problems"].button("Start").click()
    views["problems"].button("Change student").wait_for()

    size = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 844})
    eventually(lambda: areas.first.bounding_box()["width"], lambda width: width < 390)
    painted(page)
    assert [
        (name, part) for name, view in views.items() for part in view.root.evaluate(CLIPPED)
    ] == []
    page.set_viewport_size(size)

    with notebook.kernel_held(tmp_path):
        ask_python(views, "The kernel is busy")
    for name in ("stepper", "review", "editor"):
        outputs[name].locator(".fc-child > .fc-widget button").first.click()
    views["lesson"].button("Example").click()
    views["puzzle"].button("Back to the game").click()
    for view in views.values():
        expect(view.root).not_to_contain_text("The kernel is")

    page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    notebook.wait_until_ready()
    ask_python(views, "gone")
