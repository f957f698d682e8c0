"""A player who is stuck in another app gives a picture, mends the cards, and follows the plan."""

import random

import pytest
from PIL import Image
from playwright.sync_api import expect

import freecell_widget as fc

from ..advice.other_app import APPS, follow
from ..screenshots.drawing import FRESH, saved, screenshot
from .lab import TableView
from .pages import LOADING_MS, PYODIDE, Tab, tap

START = fc.deal(25904)
SMALL = """root => [...root.querySelectorAll("button, select, input:not([role=switch])")]
    .filter(part => part.offsetParent && Math.min(part.offsetWidth, part.offsetHeight) < 44)
    .map(part => part.outerHTML.slice(0, 100))"""
GIVE = """(root, [type, text, bytes]) => {
    const data = new DataTransfer(), options = {bubbles: true, cancelable: true};
    if (bytes) data.items.add(new File([new Uint8Array(bytes)], "shot.png"));
    else data.setData("text", text);
    root.focus();
    root.dispatchEvent(type === "drop"
        ? new DragEvent(type, {...options, dataTransfer: data})
        : new ClipboardEvent(type, {...options, clipboardData: data}));
}"""
# This stands in for the reader, and notes the pixels that reach it.
READER = """
from freecell_widget import screenshots
from freecell_widget.controllers.editor import pictures
from freecell_widget.model.setup import Setup
seen, doubts = [], (fc.Card("7C"), fc.Card("7S"))
def read_pixels(rgb):
    seen.append((rgb.shape, rgb[0, 0].tolist(), rgb[-1, -1].tolist()))
    return screenshots.Reading(Setup.of(fc.deal(25904)).swapped(*doubts), doubts)
pictures.read_pixels = read_pixels
"""


def choose(button, data):
    with button.page.expect_file_chooser() as opened:
        button.click()
    opened.value.set_files({"name": "shot.png", "mimeType": "image/png", "buffer": data})


@pytest.fixture
def editor(notebook):
    yield notebook.show(
        f"{READER}\neditor = fc.BoardEditor(store=None)\neditor", ".freecell-editor"
    )
    notebook.python("setattr(pictures, 'read_pixels', screenshots.read_pixels)")


def test_pixels_arrive_upright_opaque_and_within_jupyters_limit(notebook, editor):
    image = Image.new("RGBA", (40, 20))
    image.putpixel((0, 19), (255, 0, 0, 255))
    exif = Image.Exif()
    exif[0x0112] = 6
    noise = Image.frombytes("RGB", (1800, 1800), random.Random(1).randbytes(3 * 1800**2))
    turned = saved(Image.new("RGB", (40, 20), "white"), "JPEG", exif=exif)
    for type, data in [("paste", saved(image.rotate(180).transpose(1))), ("drop", turned)]:
        editor.root.evaluate(GIVE, [type, "", list(data)])
        expect(editor.root.get_by_alt_text("Your screenshot")).to_be_visible()
        editor.button("Clear").click()
    choose(editor.button("Choose a screenshot"), saved(noise, compress_level=0))
    expect(editor.root.locator(".fc-doubtful")).to_have_count(2, timeout=LOADING_MS)
    clear, upright, shrunk = notebook.python("seen")
    assert clear == ((20, 40, 3), [128, 128, 128], [255, 0, 0])
    assert (upright[0], shrunk[0]) == ((40, 20, 3), (1350, 1350, 3))
    assert notebook.python("len(str(editor.get_state('_frame')))") < 5_000


def test_bad_pictures_are_refused_in_the_view_and_two_taps_swap(notebook, editor):
    huge, svg = (
        saved(Image.new("1", (8_000, 5_001))),
        b"<svg xmlns='http://www.w3.org/2000/svg'/>",
    )
    for data, cause in [(huge, "40 million pixels"), (svg, "not a PNG, JPEG or WebP")]:
        choose(editor.button("Screenshot"), data)
        expect(editor.message).to_contain_text(cause)
    assert notebook.python("seen") == []
    choose(editor.button("Screenshot"), saved(Image.new("RGB", (9, 9)), "WEBP"))
    expect(editor.message).to_contain_text("Check the 7♣ and 7♠")
    editor.click("7C", "7S")
    editor.expect_board(START)
    expect(editor.root.locator(".fc-doubtful")).to_have_count(0)


def test_the_last_of_two_pictures_is_read_though_the_first_is_slower(notebook, editor):
    editor.root.evaluate(
        """async (root) => {
            const files = await Promise.all([2500, 9].map(async (size) => {
                const canvas = new OffscreenCanvas(size, size);
                canvas.getContext("2d");
                return new File([await canvas.convertToBlob()], "shot.png");
            }));
            const Packer = CompressionStream;
            window.packed = new Promise((done) => {
                let count = 0;
                window.CompressionStream = function (form) {
                    const {readable, writable} = new Packer(form);
                    const flush = () => {
                        if (++count < 2) return;
                        window.CompressionStream = Packer;
                        done();
                    };
                    return {writable, readable: readable.pipeThrough(new TransformStream({flush}))};
                };
            });
            for (const file of files) {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(file);
                root.dispatchEvent(new DragEvent("drop", {dataTransfer}));
            }
            await packed;
        }"""
    )
    expect(editor.root.locator(".fc-doubtful")).to_have_count(2)
    editor.button("All are right").click()
    expect(editor.message).to_have_text("Every card is in place.")
    assert [shape for shape, *_ in notebook.python("seen")] == [(9, 9, 3)]


def test_a_plan_keeps_its_place_until_the_position_is_given_again(editor):
    def ask(counter):
        editor.button("Can it be won?").click()
        expect(editor.root.locator(".fc-counter")).to_contain_text(counter)

    editor.root.evaluate(GIVE, ["paste", str(START), None])
    ask("To begin")
    editor.button("Next").click()
    editor.button("Cards").click()
    ask("Move 1 of")
    editor.button("Cards").click()
    editor.root.evaluate(GIVE, ["paste", str(START), None])
    ask("To begin")


@pytest.mark.parametrize("way", ["choose", "paste", "drop"])
def test_new_game_takes_a_screenshot(notebook, way):
    table, picture = notebook.table("617"), saved(screenshot(FRESH))
    table.button("New game").click()
    if way == "choose":
        choose(table.button("From a screenshot…"), picture)
    else:
        table.root.evaluate(GIVE, [way, "", list(picture)])
    editor = TableView(notebook.page.locator(".freecell-editor"))
    expect(editor.root.get_by_alt_text("Your screenshot")).to_be_visible(timeout=LOADING_MS)
    editor.expect_board(FRESH)


def test_an_editor_shows_the_screenshot_that_it_was_made_with(notebook, tmp_path):
    screenshot(FRESH).save(path := tmp_path / "shot.png")
    editor = notebook.show(f"fc.BoardEditor({str(path)!r}, store=None)", ".freecell-editor")
    expect(editor.root.get_by_alt_text("Your screenshot")).to_be_visible()
    editor.expect_board(FRESH)


def test_typing_on_after_a_mistyped_card_keeps_the_columns_apart(notebook):
    editor = notebook.show("fc.BoardEditor(store=None)", ".freecell-editor")
    editor.button("Type the cards").click()
    notebook.page.keyboard.type("ks qx\n9c 8d\n5h\n")
    expect(editor.pile("3").locator(".fc-card")).to_have_count(1)
    editor.button("Type it again").click()
    notebook.page.keyboard.press("End")
    notebook.page.keyboard.press("Backspace")
    notebook.page.keyboard.type("h\n")
    expect(editor.message).to_have_text("47 cards are missing.")
    assert [editor.pile(name).locator(".fc-card").count() for name in "123"] == [2, 2, 1]
    editor.button("Clear").click()
    editor.button("Type the cards").click()
    notebook.page.keyboard.type("2d\n")
    expect(editor.pile("1").locator("[data-card='2D']")).to_be_visible()


@pytest.mark.parametrize(
    "size", [(390, 780), (320, 568), (780, 390)], ids=["upright", "small", "sideways"]
)
def test_a_plan_is_followed_on_a_phone(browser, tmp_path, size):
    fc.publish(fc.BoardEditor(store=None), page := tmp_path / "editor.html", pyodide=PYODIDE)
    viewport = dict(zip(("width", "height"), size, strict=True))
    with browser.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce") as phone:
        tab = Tab(phone, page.as_uri()).loaded()
        editor = TableView(tab.page.locator(".freecell-editor"))
        expect(editor.button("Choose a screenshot")).to_be_in_viewport(ratio=1)
        editor.button("Type the cards").tap()
        assert editor.root.evaluate(SMALL) == []
        if size[0] < size[1]:
            choose(editor.button("Screenshot"), saved(screenshot(START)))
        else:
            editor.root.evaluate(GIVE, ["paste", str(START), None])
        expect(editor.button("Can it be won?")).to_be_in_viewport(ratio=1, timeout=LOADING_MS)
        editor.button("Can it be won?").tap()
        expect(editor.root).to_contain_text("Yes, deal 25904 can be won.", timeout=LOADING_MS)
        assert editor.root.evaluate(SMALL) == []
        words, box, turns = editor.root.locator(".fc-guide-words p"), None, []
        while (texts := words.all_inner_texts())[0] != "You have won.":
            box = box or editor.button("Next").bounding_box()  # A thumb stays where it is.
            last = words.last.bounding_box()
            assert last["y"] + last["height"] <= box["y"] < size[1] - 44, texts
            turns.append(" ".join(texts))
            tap(tab.page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            expect(words.first).not_to_have_text(texts[0])
        *_, end = follow(START, turns, APPS["keen"])
        assert (end.cards, tab.errors, tab.requests) == (set(), [], [])
