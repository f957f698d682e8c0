"""The wheel in a real JupyterLite, whose Pyodide has NumPy but not pandas or matplotlib."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from playwright.sync_api import expect

import freecell_widget as fc

from .lab import PANEL, PROGRAMS, Notebook, Server, private, write_notebook
from .pages import PYODIDE, static_host

ROOT = Path(__file__).parents[2]
INSTALL = """
import piplite
await piplite.install(["anywidget", "numpy", "platformdirs", "tqdm"])
await piplite.install("freecell-widget", deps=False)
import freecell_widget as fc
def refusal(action):
    try:
        action()
    except RuntimeError as error:
        return str(error)
"""


def test_pyodide_has_every_dependency_that_applies_there():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    lock = json.loads((ROOT / "js/node_modules/pyodide/pyodide-lock.json").read_text("utf-8"))
    pure_python = {wheel.name.split("-")[0] for wheel in PYODIDE.glob("widgets/*-none-any.whl")}
    for need in map(Requirement, needs):
        applies = need.marker is None or need.marker.evaluate({"sys_platform": "emscripten"})
        if applies and need.name not in pure_python:
            assert lock["packages"][need.name]["version"] in need.specifier


def build_site(folder):
    """Build JupyterLite with this package's wheel, and with the widgets' extensions."""
    wheel = [
        sys.executable,
        "-m",
        "build",
        "--no-isolation",
        "--wheel",
        "--outdir",
        folder / "pypi",
    ]
    subprocess.run([*wheel, ROOT], check=True, capture_output=True)
    (folder / "files").mkdir()
    write_notebook(folder / "files/try.ipynb", "", "")
    path = folder / "files/try.ipynb"
    path.write_text(path.read_text().replace("python3", "python"))
    (folder / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-config-data": {"exposeAppInBrowser": True}})
    )
    shutil.copytree(PYODIDE, folder / "static/pyodide")
    wheels = [f"--piplite-wheels={wheel}" for wheel in PYODIDE.glob("widgets/*.whl")]
    command = [
        PROGRAMS / "jupyter-lite",
        "build",
        "--apps=lab",
        "--no-sourcemaps",
    ]
    subprocess.run([*command, *wheels], cwd=folder, env=private(folder), check=True)
    return folder / "_output"


class LiteNotebook(Notebook):
    def address(self, server, name, app):
        return f"{server.url}lab/index.html?path={name}"

    def outputs(self):
        return self.page.evaluate(f"JSON.stringify({PANEL}.model.toJSON().cells[0].outputs)")


def test_the_widgets_work_and_games_outlive_the_kernel(browser, tmp_path):
    with static_host(build_site(tmp_path)) as url:
        notebook = LiteNotebook(Server(url, "", tmp_path), browser, "try.ipynb")
        notebook.run(INSTALL)
        assert "Error" not in notebook.outputs()
        table = notebook.table("617", store="store=True")
        table.keys(*"1qh")
        table.expect_board(fc.deal(617).play("1a"))
        game = fc.Game(fc.deal(617).play("1a"))
        expect(table.message).to_contain_text(game.hint().reason, timeout=60_000)

        stepper = notebook.show("fc.Stepper(fc.review(fc.Line(617, '1a 1b 1c 2d')))", ".fc-widget")
        expect(stepper.root).to_contain_text("The game was lost at move 3")
        study = notebook.show("fc.StudyBoard(617, analysis=True)", ".freecell-study")
        expect(study.root).to_contain_text("Can be won", timeout=60_000)
        notebook.show("fc.BoardEditor(1)", ".freecell-editor").expect_board(fc.deal(1))
        for code in ("fc.Lesson('kings')", "fc.Trainer()", "fc.ProblemSet(['cells'])"):
            expect(notebook.show(code).root.locator(".fc-card:visible").first).to_be_visible()
        explorer = "fc.SearchExplorer(fc.solve(617, goal='fast', trace=True))"
        expect(notebook.show(explorer, ".freecell-search").card("AS")).to_be_visible()

        notebook.run("print(refusal(lambda: fc.Stepper(fc.Line(1, '6a')).save('line.gif')))")
        assert "A GIF needs the library resvg" in notebook.outputs()

        notebook.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        notebook.wait_until_ready()
        notebook.run(INSTALL)
        notebook.show("fc.Table.resume()").expect_board(fc.deal(617).play("1a"))
        assert notebook.errors == []
        notebook.page.context.close()
