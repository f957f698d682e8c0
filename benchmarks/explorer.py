"""How long the search explorer takes to open and to redraw, in a real JupyterLab."""

import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser.lab import PANEL, Notebook, scratch_notebook

SEARCHES = [
    "fc.solve(fc.deal(982, rules=fc.Rules(cells=2)), max_states=106_100, trace=True)",
    "fc.solve(11, effort=5, trace=True)",
]
OPENINGS = 7
# The time from running the cell until the frame with the tree and the cards has been painted. It is
# taken in the page, since Playwright looks for an element at intervals of up to half a second.
OPENING = f"""async () => {{
    {PANEL}.content.activeCell.model.sharedModel.setSource("fc.SearchExplorer(result)");
    await new Promise((done) => requestIdleCallback(done));
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    while (!document.querySelector(".freecell-search[data-drawn]"))
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return (performance.now() - start) / 1000;
}}"""
# A dot does nothing, while the replay that a space starts and stops goes on.
KEYS = {"time": "[" * 20 + "]" * 20, "zoom": "++++++------" * 4, "replay": " " + "." * 120 + " "}
# The time from one frame to the next, while the picture changes in every frame.
FRAMES = """async (root, keys) => {
    const times = [];
    for (const key of keys) {
        root.dispatchEvent(new KeyboardEvent("keydown", { key }));
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, at) => time - times[at]);
}"""


def seconds_to_open(notebook: Notebook) -> float:
    notebook.run("pass")
    notebook.page.wait_for_timeout(1_000)  # JupyterLab is still busy with the last cell.
    return float(notebook.page.evaluate(OPENING))


if __name__ == "__main__":
    with scratch_notebook() as notebook:
        for search in SEARCHES:
            notebook.run(f"import freecell_widget as fc\nresult = {search}")
            first, *later = (seconds_to_open(notebook) for _ in range(OPENINGS))
            print(
                notebook.python("repr(result.trace)"),
                f"opens in {first:.2f} s, and then in a median of {statistics.median(later):.2f} s",
            )
            root = notebook.page.locator(".freecell-search")
            for name, keys in KEYS.items():
                frames = root.evaluate(FRAMES, list(keys))
                print(
                    f"  {name}: {statistics.median(frames):.0f} ms a frame,",
                    f"at most {max(frames):.0f}",
                )
