"""What `freecell lab` adds to JupyterLab."""

import json
import shutil

import pytest
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL, VIEWPORT, Notebook, empty_notebook, eventually, serve

FIRST = "1-player-first-game.ipynb"
PHONE = {"width": 390, "height": 844}
NEWS = "Would you like to get notified about official Jupyter news?"

# As on a busy machine, the widget manager wakes only after its wait for a model has run out.
OVERSLEEP = """
    const wait = setTimeout;
    window.setTimeout = (wake, ms, ...rest) => {
        const isPoll = ms === 100 && new Error().stack.includes("get_model");
        window.hasOverslept ||= isPoll;
        return wait(wake, isPoll ? 5000 : ms, ...rest);
    };
"""


def is_saved(server, name, notebook):
    return notebook.python("table.model_id") in (server.folder / name).read_text()


def open_as_the_command_does(server, browser, viewport):
    page = browser.new_context(viewport=viewport).new_page()
    page.goto(f"{server.url}/lab/tree/{FIRST}?token={server.token}&reset")
    page.get_by_role("heading", name="Play FreeCell").wait_for(state="attached", timeout=90_000)
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    return page


def after_the_look_for_widgets(notebook):
    """Nothing shows that a save was left out, so this outlasts the timer and its request."""
    notebook.page.evaluate(
        f"""async () => {{
            await new Promise((done) => setTimeout(done, 1000));
            await jupyterapp.serviceManager.contents.get({PANEL}.context.path);
        }}"""
    )


@pytest.mark.parametrize("app", ["lab/tree", "notebooks"])
def test_the_table_comes_back_though_the_user_never_saved(server, browser, app):
    name = empty_notebook(server)
    notebook = Notebook(server, browser, name, app)
    for deal in (617, 1):
        table = notebook.table(str(deal))
        table.keys(*"1q")
        table.settle()
        eventually(lambda: is_saved(server, name, notebook))
        notebook.reload()
        table.keys(*"2w")
        table.expect_board(fc.deal(deal).play("1a 2b"))
    notebook.close()


@pytest.mark.parametrize("app", ["lab/tree", "notebooks"])
def test_the_table_comes_back_if_its_state_arrives_as_the_wait_ends(server, browser, app):
    name = empty_notebook(server)
    notebook = Notebook(server, browser, name, app)
    table = notebook.table("617")
    eventually(lambda: is_saved(server, name, notebook))
    notebook.page.add_init_script(OVERSLEEP)
    notebook.reload()
    table.expect_board(fc.deal(617))
    assert notebook.page.evaluate("hasOverslept")
    notebook.close()


def test_saving_by_hand_at_any_moment_asks_nothing(new_notebook, server):
    for delay in range(200, 440, 40):
        new_notebook.table("1")
        new_notebook.page.evaluate(
            """async (ms) => {
                await new Promise((done) => setTimeout(done, ms));
                const asked = new Promise((_, fail) => setTimeout(fail, 20000, "It has asked."));
                await Promise.race([jupyterapp.commands.execute("docmanager:save"), asked]);
            }""",
            delay,
        )
    expect(new_notebook.page.locator(".jp-Dialog")).to_have_count(0)
    assert is_saved(server, new_notebook.page.evaluate(f"{PANEL}.context.path"), new_notebook)


def test_a_second_tab_neither_asks_nor_writes_over_the_first(server, browser):
    name = empty_notebook(server)
    first = Notebook(server, browser, name)
    second = Notebook(server, browser, name, "lab/workspaces/second/tree")
    first.table("617")
    eventually(lambda: is_saved(server, name, first))
    saved = (server.folder / name).read_bytes()
    second.table("1")
    after_the_look_for_widgets(second)
    for tab in (first, second):
        expect(tab.page.locator(".jp-Dialog")).to_have_count(0)
    assert (server.folder / name).read_bytes() == saved
    second.page.context.close()
    first.close()


def test_there_is_no_news_prompt_and_a_wide_screen_keeps_the_file_browser(server, browser):
    page = open_as_the_command_does(server, browser, VIEWPORT)
    expect(page.locator("#filebrowser")).to_be_visible()
    page.evaluate("jupyterapp.commands.execute('apputils:display-notifications')")
    expect(page.locator(".jp-Notification-Center")).to_contain_text("No notifications")
    page.context.close()


def test_the_first_cell_of_the_tour_shows_its_table_on_a_short_screen(server, browser):
    name = shutil.copy(server.folder / FIRST, server.folder / empty_notebook(server)).name
    notebook = Notebook(server, browser, name, viewport={"width": 1366, "height": 650})
    notebook.page.locator(".jp-CodeCell .cm-content").first.click()
    notebook.page.keyboard.press("Shift+Enter")
    table = notebook.page.locator(".freecell-table")
    expect(table.locator("[data-card]")).to_have_count(52)
    expect(table).to_be_in_viewport(ratio=0.9)
    notebook.page.mouse.wheel(0, -3000)
    title = notebook.page.get_by_role("heading", name="Play FreeCell")
    expect(title).to_be_in_viewport()
    notebook.page.set_viewport_size({"width": 1000, "height": 650})
    after_the_look_for_widgets(notebook)
    expect(title).to_be_in_viewport()
    notebook.close()


def test_a_narrow_screen_goes_to_the_notebook(server, browser):
    page = open_as_the_command_does(server, browser, PHONE)
    panel, files = page.locator(".jp-NotebookPanel:visible"), page.locator("#filebrowser")
    expect(files).to_be_hidden()
    eventually(lambda: panel.bounding_box()["width"], lambda width: width > 300)
    page.get_by_title("File Browser").first.click()
    files.get_by_text("2-player-lessons").dblclick()
    expect(page.get_by_role("heading", name="Learning FreeCell")).to_be_visible()
    expect(files).to_be_hidden()
    page.context.close()


@pytest.mark.parametrize("place", ["settings editor", "labconfig"])
def test_the_users_own_settings_win(browser, tmp_path, place):
    own = {
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "none"},
        "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
    }
    files = {"JUPYTER_CONFIG_DIR/labconfig/default_setting_overrides.json": own}
    if place == "settings editor":
        path = "JUPYTERLAB_SETTINGS_DIR/{}/{}.jupyterlab-settings"
        files = {path.format(*plugin.split(":")): values for plugin, values in own.items()}
    for path, values in files.items():
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(json.dumps(values))
    with serve(tmp_path) as server:
        name = empty_notebook(server)
        notebook = Notebook(server, browser, name)
        expect(notebook.page.get_by_text(NEWS)).to_be_visible()
        notebook.table("1")
        after_the_look_for_widgets(notebook)
        assert not is_saved(server, name, notebook)
        notebook.close()
