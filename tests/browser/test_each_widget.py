"""What each widget must pass by itself. It is shown once for all of these tests."""

import pytest
from playwright.sync_api import expect

from .contrast import OUTPUT, faults_of, hard_to_read, still
from .lab import VIEWPORT, TableView, eventually, painted
from .test_small_screens import LAPTOP, SCROLLER, with_a_mouse
from .widgets import WIDGETS

CONTROLS = "button, select, input, [tabindex='0']"
# Each host marks its dark theme in its own way, lightens the text, and leaves the surface white.
DARK_MARKS = {
    "Colab": "on => document.documentElement.setAttribute('theme', on ? 'dark' : 'light')",
    "VS Code": "on => document.body.classList.toggle('vscode-dark', on)",
}
HALF_DARK = """() => {
    const { body, documentElement: { style } } = document;
    const names = ["data-jp-theme-name", "data-jp-theme-light"];
    const [values, css] = [names.map((name) => body.getAttribute(name)), style.cssText];
    for (const name of names) body.removeAttribute(name);
    style.setProperty("--jp-ui-font-color1", "#d5d5d5");
    style.setProperty("--jp-content-font-color1", "#d5d5d5");
    style.setProperty("--jp-layout-color1", "white");
    return () => {
        names.forEach((name, at) => body.setAttribute(name, values[at]));
        style.cssText = css;
    };
}"""


@pytest.fixture(scope="module", params=WIDGETS)
def view(request, shared_notebook):
    shared_notebook.page.set_viewport_size(LAPTOP)
    with still(shared_notebook.page):
        yield shared_notebook.show(WIDGETS[request.param], ".fc-widget:has(.fc-card)")


def resize(page, size):
    page.set_viewport_size(size)
    panel = page.locator("#main")
    eventually(lambda: panel.bounding_box()["height"], lambda height: height == size["height"])
    painted(page)


def test_it_fits_a_laptop(view, notebook):
    resize(notebook.page, LAPTOP)
    room = notebook.page.locator(SCROLLER).bounding_box()["height"]
    with with_a_mouse(notebook.page):
        assert view.root.bounding_box()["height"] <= room


def test_it_is_accessible_in_the_light_theme(view, notebook):
    resize(notebook.page, VIEWPORT)
    assert faults_of(notebook.page) == []


def test_it_can_be_read_in_the_dark_themes_of_other_hosts(view, notebook):
    page = notebook.page
    restore = page.evaluate_handle(HALF_DARK)
    try:
        for host, mark in DARK_MARKS.items():
            page.evaluate(mark, True)
            expect(view.root).to_have_css("background-color", "rgb(33, 33, 33)")
            page.wait_for_function(
                "!document.getAnimations().some(a => a instanceof CSSTransition)"
            )
            assert hard_to_read(page) == [], host
            page.evaluate(mark, False)
    finally:
        for mark in DARK_MARKS.values():
            page.evaluate(mark, False)
        restore.evaluate("restore => restore()")


def expect_no_leak(notebook):
    cells, output = notebook.cells(), notebook.page.locator(OUTPUT).first
    controls = output.locator(CONTROLS).filter(visible=True)
    assert controls.count() > 5
    for at in [*range(min(controls.count(), 24)), -2, -1]:
        # The keys may have redrawn the controls, so each is looked up anew.
        controls.evaluate_all("(all, at) => all.at(at % all.length).focus()", at)
        notebook.page.keyboard.type("rddm1")
    assert notebook.cells() == cells


@pytest.mark.usefixtures("view")
def test_no_control_leaks_keys(notebook):
    """This changes the widget, so it comes last."""
    expect_no_leak(notebook)


def test_no_control_of_a_practice_game_leaks_keys(notebook):
    notebook.show(WIDGETS["stepper"], ".freecell-stepper").button("Play from here").click()
    TableView(notebook.page.locator(".freecell-table"))
    expect_no_leak(notebook)
