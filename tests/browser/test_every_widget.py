"""Every widget fits a phone, and says so when its kernel is busy or gone."""

from playwright.sync_api import expect

from .lab import PANEL, Notebook, TableView, write_notebook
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


def ask_python(name, view):
    if name == "search":
        view.keys("ArrowDown")
    else:
        view.button(BUTTONS[name]).click()


def test_a_phone_a_busy_kernel_and_a_dead_one(server, browser, tmp_path):
    cells = [f"import freecell_widget as fc\n{code}" for code in WIDGETS.values()]
    write_notebook(server.folder / "every.ipynb", *cells, *cells)
    notebook = Notebook(server, browser, "every.ipynb")
    page = notebook.page
    page.evaluate(
        f"{PANEL}.content.notebookConfig = {{...{PANEL}.content.notebookConfig, windowingMode: 'none'}}"
    )
    notebook.command("notebook:run-all-cells")
    outputs = page.locator(".jp-CodeCell .jp-OutputArea")
    views = [
        TableView(outputs.nth(at).locator(".fc-widget:has(.fc-card)").first)
        for at in range(2 * len(cells))
    ]
    for_busy, for_dead = (
        dict(zip(WIDGETS, half, strict=True)) for half in (views[: len(cells)], views[len(cells) :])
    )

    with notebook.kernel_held(tmp_path):
        for name, view in for_busy.items():
            ask_python(name, view)
        for view in for_busy.values():
            expect(view.root).to_contain_text("The kernel is busy")
    for view in for_busy.values():
        expect(view.root).not_to_contain_text("The kernel is")

    size = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_timeout(500)
    assert {name: view.root.evaluate(CLIPPED) for name, view in for_dead.items()} == {
        name: [] for name in WIDGETS
    }
    page.set_viewport_size(size)

    page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    notebook.wait_until_ready()
    for name, view in for_dead.items():
        ask_python(name, view)
    for view in for_dead.values():
        expect(view.root).to_contain_text("gone")
    notebook.close()
