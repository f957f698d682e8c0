"""Widgets outlast a slow browser and a reload, and those that nothing shows are let go."""

import pytest
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL, Notebook, TableView, eventually

MODELS = "len(__import__('ipywidgets').Widget.get_manager_state()['state'])"
# Each module takes longer to load than anywidget waits, on a machine of any speed.
STALL = """() => {
    const create = URL.createObjectURL;
    const wait = "await new Promise((done) => setTimeout(done, 2500));";
    URL.createObjectURL = (blob) => create(new Blob([wait, blob], {type: blob.type}));
}"""


def plays(table, deal):
    table.keys(*"1q")
    table.settle()
    table.expect_board(fc.deal(deal).play("1a"))


def is_connected(notebook, name):
    return notebook.python(f"{name}.comm is not None")


def after_the_pages_answer(notebook, name):
    eventually(lambda: not notebook.python(f"{name}._is_asking"))


def test_a_table_that_was_slow_to_start_still_hears_the_kernel(server, browser):
    notebook = Notebook(server, browser)
    notebook.table("1")
    notebook.page.evaluate(STALL)
    throttle = notebook.page.context.new_cdp_session(notebook.page)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    # The move is made while the model is still starting, so the news of it is dropped.
    notebook.run("table = fc.Table(617, store=None)\ntable.game.play('83')\ntable")
    table = TableView(notebook.page.locator(".freecell-table"))
    table.expect_board(fc.deal(617).play("83"))
    is_deaf = f"""async (id) => {{
        const output = {PANEL}.content.widgets[0].outputArea.widgets[0].widgets.at(-1);
        const model = await (await output._manager.promise).get_model(id);
        return model._handle_comm_msg({{content: {{data: {{}}}}}}).then(() => false, () => true);
    }}"""
    assert notebook.page.evaluate(is_deaf, notebook.python("table.model_id"))
    table.keys(*"1q")
    table.expect_board(fc.deal(617).play("83 1a"))
    expect(table.message).not_to_contain_text("busy or gone")
    notebook.close()


def test_a_table_is_drawn_while_its_cell_still_runs(new_notebook, tmp_path):
    signal = tmp_path / "go"
    code = "import os, time, freecell_widget as fc\ndisplay(fc.Table(1, store=None))\n"
    code += f"while not os.path.exists({str(signal)!r}): time.sleep(0.05)"
    new_notebook.page.evaluate(
        f"""(code) => {{
            {PANEL}.content.widgets[0].model.sharedModel.setSource(code);
            jupyterapp.commands.execute("notebook:run-all-cells");
        }}""",
        code,
    )
    try:
        TableView(new_notebook.page.locator(".freecell-table")).expect_board(fc.deal(1))
    finally:
        signal.touch()


def test_the_kernel_is_asked_for_files_that_the_page_has_lost(new_notebook):
    lose = "[file.comm.close() for file in fc.Table(2, store=None)._files.values()]\n"
    plays(new_notebook.table("1", before=lose), 1)


@pytest.mark.parametrize("widget", ["Table", "DifficultyExplorer", "BoardEditor"])
def test_running_a_cell_again_leaves_no_more_models(new_notebook, widget):
    code = f"import freecell_widget as fc\nfc.{widget}(store=None)"
    new_notebook.run(code)
    models = new_notebook.python(MODELS)
    for _ in range(3):
        new_notebook.run(code)
    eventually(lambda: new_notebook.python(MODELS), lambda count: count == models)


@pytest.mark.parametrize(
    ("made", "shown"),
    [
        ("fc.Table(1, store=None)", "old"),
        ("fc.Table(1, store=None)", "__import__('ipywidgets').VBox([old])"),
        ("fc.DifficultyExplorer(store=None)", "old"),
    ],
)
def test_a_widget_that_was_let_go_can_be_shown_again(new_notebook, made, shown):
    new_notebook.show(f"old = {made}\nold")
    new_notebook.run("pass")
    eventually(lambda: not is_connected(new_notebook, "old"))
    new_notebook.run("getattr(old, 'table', old).game = 617")
    plays(new_notebook.show(shown), 617)


def test_a_table_comes_back_with_the_widget_that_it_had_opened(new_notebook):
    table = new_notebook.table("1")
    table.keys("n")
    table.button("Set up a position…").click()
    new_notebook.page.locator(".freecell-editor").wait_for()
    new_notebook.run("pass")
    eventually(lambda: not is_connected(new_notebook, "table._child"))
    editor = new_notebook.show("table", ".freecell-editor")
    new_notebook.run("table._child.board = fc.deal(617)", cell=1)
    editor.expect_board(fc.deal(617))


@pytest.mark.parametrize("other", ["cell", "copied output", "box"])
def test_a_table_is_kept_while_anything_else_may_show_it(new_notebook, other):
    new_notebook.table("1")
    if other == "copied output":
        new_notebook.command("notebook:duplicate-below")
        expect(new_notebook.page.locator(".freecell-table")).to_have_count(2)
    else:
        box = "box = __import__('ipywidgets').VBox([table])"
        new_notebook.run("table" if other == "cell" else box, cell=1)
    new_notebook.run("pass")
    after_the_pages_answer(new_notebook, "table")
    assert is_connected(new_notebook, "table")
    if other == "box":
        new_notebook.run("box")
    plays(TableView(new_notebook.page.locator(".freecell-table")), 1)


def test_a_reload_finds_the_table_and_no_lost_progress_bar(server, browser):
    notebook = Notebook(server, browser)
    notebook.table("1")
    bars = """from freecell_widget.jobs.progress import progress_bar
with progress_bar(total=4, desc="Kept <b>") as kept, progress_bar(desc="Gone", leave=False):
    kept.update(4)"""
    notebook.run(bars, cell=1)
    notebook.command("docmanager:save")
    notebook.reload()
    plays(TableView(notebook.page.locator(".freecell-table")), 1)
    outputs = notebook.page.locator(".jp-Cell").nth(1).locator(".jp-OutputArea")
    expect(outputs.get_by_role("progressbar")).to_have_attribute("value", "4")
    expect(outputs).to_contain_text("Kept <b> 4/4")
    assert not [word for word in ("Gone", "not found") if word in outputs.inner_text()]
    notebook.close()
