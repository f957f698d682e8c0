"""The widgets on a laptop's low window, and on a phone."""

from playwright.sync_api import expect

LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 844}
SCROLLER = ".jp-WindowedPanel-outer"
OUTSIDE = """(box, selector) => [...box.querySelectorAll(selector)].filter(part => {
    const [inner, outer] = [part, box].map(element => element.getBoundingClientRect());
    return inner.width && (inner.right > outer.right + 0.5 || inner.bottom > outer.bottom + 0.5);
}).map(part => part.textContent)"""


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
