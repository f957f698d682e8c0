"""The table beyond JupyterLab in Chromium."""

import base64
import io
import re
import string
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PROGRAMS, Notebook, TableView, free_port, private, running, write_notebook
from .widgets import WIDGETS

START = fc.deal(617)
MARIMO_APP = """
import marimo
app = marimo.App(width="medium")

@app.cell
def _():
    import freecell_widget as fc
    fc.Table(617)
"""


def play(table):
    """Use each kind of gesture and of message: intents, a thread's answer and a two-way trait."""
    table.expect_board(START)
    table.drag("JD", "a")
    table.click("KS", "b")
    table.keys(*"3e")
    table.expect_board(START.play("1a 2b 3c"))
    table.keys("z", "z", "1", "2")
    table.expect_board(START.play("1a"))
    expect(table.message).to_contain_text("takes a red queen")
    table.keys("h")
    expect(table.root.locator(".fc-arrow path[d]")).to_be_visible(timeout=60_000)
    table.button("Settings").click()
    table.root.get_by_role("switch", name="Coach").check()
    expect(table.root.locator(".fc-status")).to_contain_text("Can be won")
    table.keys("Escape")


def leaves_the_notebook_alone(notebook):
    table = notebook.table("617", before="runs = globals().get('runs', 0) + 1\n")
    play(table)
    cells = notebook.cells()
    others = ["Delete", "Backspace", "Enter", "Shift+M", "Control+z", "Control+Shift+Minus"]
    keys = ["d", "d", *string.digits, *string.ascii_lowercase, "d", "d", *others, "Escape"]
    for focused in (table.root, table.button("Undo")):  # N then takes the focus into a panel
        focused.focus()
        for key in keys:
            notebook.page.keyboard.press(key)
        assert notebook.cells() == cells
    table.keys("Tab")
    expect(table.button("New game")).to_be_focused()
    notebook.page.keyboard.press("Shift+Enter")
    table.expect_board(START)
    assert (notebook.python("runs"), notebook.errors) == (2, [])
    notebook.close()


def test_notebook_7(server, browser):
    leaves_the_notebook_alone(Notebook(server, browser, app="notebooks"))


def test_firefox(server, firefox_browser):
    leaves_the_notebook_alone(Notebook(server, firefox_browser, has_touch=False))


@pytest.mark.parametrize("host", ["voila", "marimo"])
def test_an_app(host, browser, tmp_path):
    port = free_port()
    write_notebook(tmp_path / "app.ipynb", "import freecell_widget as fc\nfc.Table(617)")
    (tmp_path / "app.py").write_text(MARIMO_APP)
    options = {
        "voila": ["app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1"],
        "marimo": ["run", "app.py", "--headless", "--host=127.0.0.1"],
    }[host]
    url, command = f"http://127.0.0.1:{port}/", [PROGRAMS / host, *options, f"--port={port}"]
    with running(command, tmp_path, url), browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        play(TableView(page.locator(".freecell-table")))


def test_an_export_has_a_picture_of_each_widget(tmp_path):
    write_notebook(tmp_path / "all.ipynb", "import freecell_widget as fc", *WIDGETS.values())
    command = [PROGRAMS / "jupyter", "nbconvert", "--to=html", "--execute", tmp_path / "all.ipynb"]
    command += ["--ExecutePreprocessor.store_widget_state=False"]
    subprocess.run(command, env=private(tmp_path), check=True)
    page = (tmp_path / "all.html").read_text("utf-8")
    pictures = re.findall(r'<img [^>]*src="data:image/png;base64,([^"]+)"', page)
    assert len(set(pictures)) == len(WIDGETS)
    for picture in pictures:
        image = Image.open(io.BytesIO(base64.b64decode(picture)))
        assert image.width > 600
        assert len(image.getcolors(1 << 24)) > 100
