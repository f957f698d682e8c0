"""Time a study of 2,000 moves in JupyterLab, against one of 20 in the same run."""

import random
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import freecell_widget as fc
from tests.browser.lab import scratch_notebook

# This gives the time from a key until it is confirmed and the next frame is painted.
TIME_KEY = """async (root, key) => {
    const start = performance.now();
    root.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    while (root.dataset.waiting === "true") await new Promise((done) => setTimeout(done, 1));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def write_study(path: Path, size: int) -> None:
    rng, study = random.Random(1), fc.read_study('[Deal "617"]')
    nodes = {study.chapters[0].root: None}
    while len(nodes) <= size:
        node = rng.choice(list(nodes))
        for _ in range(min(10, size + 1 - len(nodes))):
            if moves := node.board.legal_moves():
                nodes[node := node.add_variation(rng.choice(moves))] = None
        node.comment = "This is a comment of an ordinary length on the last move."
    study.save(path)


if __name__ == "__main__":
    with scratch_notebook() as notebook, tempfile.TemporaryDirectory() as folder:
        for size in (20, 2_000):
            write_study(path := Path(folder, f"{size}.study"), size)
            view = notebook.show(f"fc.StudyBoard({str(path)!r})", ".freecell-study")
            view.keys("End")
            notebook.page.wait_for_timeout(5_000)
            for name, keys in (("a step", ["ArrowLeft", "ArrowRight"]), ("an edit", ["m"] * 2)):
                times = [view.root.evaluate(TIME_KEY, key) for key in keys * 15]
                print(f"{size:,} moves, {name}: median {statistics.median(times):.0f} ms")
