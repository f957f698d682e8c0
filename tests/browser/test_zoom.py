"""The search explorer is panned and zoomed by mouse, wheel and fingers."""

import pytest
from playwright.sync_api import expect

import freecell_widget as fc
from freecell_widget.web.html import built

from .compat import JS


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("zoom") / "search.html"
    fc.SearchExplorer(fc.search(list(fc.SMALL_DEALS)[3])).save(path)
    return path


class Tree:
    """The tree in a window that is too short for the explorer. Points are the window's."""

    def __init__(self, context, path):
        self.page = context.new_page()
        self.page.goto(path.as_uri())
        self.page.wait_for_selector("[data-drawn]")
        self.canvas, self.device = self.page.locator(".fc-tree"), context.new_cdp_session(self.page)
        box = self.canvas.bounding_box()
        self.x, self.y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def settled(self, expression):
        frame = "await new Promise(requestAnimationFrame)"
        return self.canvas.evaluate(f"async (tree) => {{ {frame}; {frame}; return {expression} }}")

    def picture(self):
        return self.settled("tree.toDataURL()")

    def node(self):
        return self.settled("document.querySelector('.fc-details b').textContent")

    def touch(self, *strokes):
        """Move each finger from one offset from the middle to another."""
        for step in range(9):
            points = [
                {"x": self.x + x + (to_x - x) * step / 8, "y": self.y + y + (to_y - y) * step / 8}
                for (x, y), (to_x, to_y) in strokes
            ]
            event = {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            self.device.send("Input.dispatchTouchEvent", event)
        self.device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.fixture
def tree(browser, saved):
    with browser.new_context(viewport={"width": 380, "height": 500}, has_touch=True) as context:
        yield Tree(context, saved)


def test_a_pinch_zooms_the_tree_and_not_the_page(tree):
    tree.page.touchscreen.tap(tree.x, tree.y)
    expect(tree.page.locator(".fc-details b").first).not_to_contain_text("Node 0:")
    whole, node = tree.picture(), tree.node()
    tree.touch([(-30, 0), (-120, 0)], [(30, 0), (120, 0)])
    zoomed = tree.picture()
    tree.touch([(0, 0), (-40, -60)])
    assert len({whole, zoomed, tree.picture()}) == 3
    assert (tree.node(), tree.settled("[scrollY, visualViewport.scale]")) == (node, [0, 1])
    tree.touch([(-140, 0), (-20, 0)], [(140, 0), (20, 0)])
    assert tree.picture() == whole


def test_one_finger_scrolls_the_page_while_the_whole_tree_shows(tree):
    whole = tree.picture()
    tree.touch([(0, 40), (0, -60)])
    tree.page.wait_for_function("scrollY > 0")
    assert tree.picture() == whole


def test_the_wheel_zooms_only_with_the_focus(tree):
    mouse, whole = tree.page.mouse, tree.picture()
    mouse.move(tree.x, tree.y)
    mouse.wheel(0, 100)
    assert (tree.picture(), tree.settled("scrollY")) == (whole, 0)
    mouse.wheel(0, -300)
    assert tree.picture() != whole
    tree.page.keyboard.press("0")
    tree.page.evaluate("document.activeElement.blur()")
    mouse.wheel(0, 20)
    tree.page.wait_for_function("scrollY > 0")
    assert tree.picture() == whole


def test_a_node_follows_the_mouse_through_a_zoom_and_a_drag(tree):
    mouse = tree.page.mouse
    mouse.move(tree.x, tree.y)
    mouse.wheel(0, -700)
    mouse.click(tree.x, tree.y)
    expect(tree.page.locator(".fc-details b").first).not_to_contain_text("Node 0:")
    node, before = tree.node(), tree.picture()
    mouse.down()
    mouse.move(tree.x + 70, tree.y + 50, steps=4)
    mouse.up()
    assert (tree.node(), tree.picture() == before) == (node, False)
    mouse.click(tree.x, tree.y)
    assert tree.node() != node
    mouse.click(tree.x + 70, tree.y + 50)
    assert tree.node() == node


def test_the_bundle_carries_the_licences_of_d3():
    bundle = built("widgets/static/explorer.js")
    parts = list(JS.glob("node_modules/d3-*"))
    assert len(parts) > 1
    for part in parts:
        assert part.name in bundle
        assert (part / "LICENSE").read_text("utf-8").strip() in bundle
