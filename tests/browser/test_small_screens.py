"""The widgets on a laptop's low window, and on a phone."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from .lab import eventually, painted
from .widgets import WIDGETS

LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 844}
SCROLLER = ".jp-WindowedPanel-outer"
OUTSIDE = """(box, selector) => [...box.querySelectorAll(selector)].filter(part => {
    const [inner, outer] = [part, box].map(element => element.getBoundingClientRect());
    return inner.width && (inner.right > outer.right + 0.5 || inner.bottom > outer.bottom + 0.5);
}).map(part => part.textContent)"""


@contextmanager
def with_a_mouse(page):
    """The tests' browser has a touch screen, for which controls are larger than on a laptop."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    page.wait_for_function("!matchMedia('(pointer: coarse)').matches")
    painted(page)
    try:
        yield
    finally:
        session.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
        page.wait_for_function("matchMedia('(pointer: coarse)').matches")


def test_a_message_rises_into_sight(notebook):
    notebook.page.set_viewport_size(LAPTOP)
    lesson = notebook.show("\n" * 8 + "fc.Lesson(617, 'Mind the cells. ' * 20, store=None)")
    lesson.keys(*"12")
    notebook.page.locator(SCROLLER).evaluate("scroller => scroller.scrollTo(0, 0)")
    expect(lesson.root.locator(".fc-status")).not_to_be_in_viewport()
    expect(lesson.message.get_by_text("takes a red queen")).to_be_in_viewport(ratio=0.99)


def test_a_phone_has_large_labelled_controls_and_nothing_cut_off(notebook, tmp_path):
    notebook.page.set_viewport_size(PHONE)
    table = notebook.table("31465, coach=True", store=f"store={str(tmp_path)!r}")
    table.root.get_by_text("Can be won").wait_for()
    assert table.root.evaluate(OUTSIDE, ".fc-toolbar span, .fc-status span:not(.fc-rules)") == []
    expect(table.root.locator(".fc-time")).to_be_visible()
    expect(table.pile("3").get_by_text("3", exact=True).first).to_be_visible()
    labels = []
    for _ in ("toolbar", "menu"):
        for button in table.root.locator(".fc-tool:not(.fc-close)").filter(visible=True).all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            labels.append(button.inner_text())
        if "Records" not in labels:
            table.button("More").tap()
    assert (len(set(labels)), all(labels), "Restart" in labels[:5]) == (13, True, False)
    table.button("Records").tap()
    panel = table.root.get_by_role("dialog")
    expect(panel.locator("td").first).to_have_css("font-size", "13px")
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    table.button("New game").tap()
    assert panel.evaluate(OUTSIDE, "button, input, select") == []


HIDDEN_NUMBERS = """root => {
    const boxes = (selector) => [...root.querySelectorAll(selector)]
        .map((part) => part.getBoundingClientRect()).filter((box) => box.width);
    const row = Math.max(...boxes("[data-pile=a], [data-pile=h]").map((box) => box.bottom));
    return boxes("[data-pile='1'] .fc-name").map((box) => box.top < row - 0.5);
}"""
SMALL = """root => [...root.querySelectorAll("button, select, input, a[href], summary")]
    .filter((control) => {
        const { width, height } = control.getBoundingClientRect();
        return width && Math.min(width, height) < 43.5;
    }).map((control) => control.outerHTML.slice(0, 80))"""


def test_a_solution_on_a_phone_shows_the_numbers_and_every_rank_of_a_long_column(notebook):
    notebook.page.set_viewport_size(PHONE)
    table = notebook.table("617")
    table.button("More").tap()
    table.button("Show solution").tap()
    replay = table.root.locator(".fc-replay")
    expect(replay.locator(".fc-felt")).to_contain_class("fc-narrow")
    eventually(lambda: replay.evaluate(HIDDEN_NUMBERS), lambda hidden: hidden == [False])
    column, card = replay.locator("[data-pile='1']"), replay.locator(".fc-card").first
    depth, (_, _, width, height) = column.bounding_box()["height"], card.bounding_box().values()
    assert (depth - height) / 18 >= 0.38 * width, "The longest column has 19 cards."


@pytest.mark.parametrize("name", [name for name in WIDGETS if name != "difficulty"])
def test_each_widget_suits_a_finger_and_shows_its_numbers(notebook, name):
    notebook.page.set_viewport_size(PHONE)
    view = notebook.show(WIDGETS[name], ".fc-widget:has(.fc-card)")
    eventually(lambda: view.root.evaluate(HIDDEN_NUMBERS), lambda hidden: not any(hidden))
    assert view.root.evaluate(SMALL) == []
    assert view.root.evaluate("root => root.scrollWidth <= root.clientWidth")
