"""Remake the pictures in docs/images, in a real JupyterLab."""

import sys
from pathlib import Path

import freecell_widget as fc

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs/images"
sys.path.insert(0, str(ROOT))

from tests.browser.lab import Notebook, scratch_notebook  # noqa: E402


def shoot(notebook: Notebook, selector: str, name: str) -> None:
    notebook.page.locator(selector).wait_for()
    notebook.page.wait_for_timeout(1_000)
    notebook.page.locator(selector).screenshot(path=IMAGES / name)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    fc.plot.predictors().figure.savefig(IMAGES / "predictors.png")
    with scratch_notebook() as notebook:
        table = notebook.table("1")
        notebook.python("table.game.play(fc.solve(1).solution.moves[:16])")
        table.button("Hint").click()
        table.root.locator(".fc-arrow path[d]").wait_for()
        notebook.page.mouse.move(0, 0)
        shoot(notebook, ".freecell-table", "table.png")
        notebook.run("fc.Stepper(617, index=20)")
        shoot(notebook, ".freecell-stepper", "stepper.png")
        notebook.run("fc.SearchExplorer(fc.solve(617, goal='fast', trace=True))")
        shoot(notebook, ".freecell-search", "search.png")
