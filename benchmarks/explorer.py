"""How long the search explorer takes to open and to redraw, in a real JupyterLab."""

import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser.lab import scratch_notebook

SEARCHES = [
    "fc.solve(fc.deal(982, rules=fc.Rules(cells=2)), max_states=106_100, trace=True)",
    "fc.solve(11, effort=5, trace=True)",
]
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

if __name__ == "__main__":
    with scratch_notebook() as notebook:
        for search in SEARCHES:
            notebook.run(f"import freecell_widget as fc\nresult = {search}")
            start = time.perf_counter()
            notebook.run("fc.SearchExplorer(result)")
            root = notebook.page.locator(".freecell-search[data-drawn]")
            root.wait_for()
            print(
                notebook.python("repr(result.trace)"),
                f"opens in {time.perf_counter() - start:.2f} s",
            )
            for name, keys in KEYS.items():
                frames = root.evaluate(FRAMES, list(keys))
                print(
                    f"  {name}: {statistics.median(frames):.0f} ms a frame,",
                    f"at most {max(frames):.0f}",
                )
