"""How soon a move shows on the table and is confirmed, in a real JupyterLab.

The peer is a widget that does nothing but answer, which is the least that the host allows.
"""

import statistics
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser.lab import Notebook, scratch_notebook

MOVES = 200
ECHO = """
import anywidget
class Echo(anywidget.AnyWidget):
    _esm = '''export default { render({ model }) {
        window.echo = () => new Promise((done) => {
            const start = performance.now();
            const heard = () => {
                model.off("msg:custom", heard);
                done(performance.now() - start);
            };
            model.on("msg:custom", heard);
            model.send({});
        });
    } }'''
echo = Echo()
echo.on_msg(lambda *_: echo.send({}))
echo
"""
# From the key that makes a move: until the card is in its new pile, and until the answer.
WATCH = """root => {
    window.timings = [];
    const holder = () => root.querySelector("[data-card=JD]").parentElement;
    let start, from;
    addEventListener("keydown", () => { [start, from] = [performance.now(), holder()]; }, true);
    root.addEventListener("keydown", () => {
        if (root.dataset.waiting !== "true") return;
        const timing = { shown: holder() === from ? Infinity : performance.now() - start };
        const answered = new MutationObserver(() => {
            if (root.dataset.waiting === "true") return;
            answered.disconnect();
            timings.push({ ...timing, confirmed: performance.now() - start });
        });
        answered.observe(root, { attributeFilter: ["data-waiting"] });
    });
}"""


def report(name: str, times: list[float]) -> float:
    marks = statistics.quantiles(times, n=20)
    print(f"{name}: median {marks[9]:.1f} ms, 95th percentile {marks[18]:.1f} ms")
    return marks[18]


def echo(notebook: Notebook) -> float:
    notebook.run(ECHO)
    notebook.page.wait_for_function("() => Boolean(window.echo)")
    return report(
        "A bare widget's answer", [notebook.page.evaluate("echo()") for _ in range(MOVES)]
    )


def play(notebook: Notebook, played: int) -> float:
    """Take the J♦ from cell to cell, in a game that is saved after each move."""
    table = notebook.table("617", store="store=True")
    notebook.python(f"table.game.play('1a' + ' ab ba' * {played // 2})")
    table.root.locator(".fc-status", has_text=f"{played + 1} move").wait_for()
    table.root.evaluate(WATCH)
    for move in range(MOVES):
        table.keys(*("wq" if move % 2 else "qw"))
        notebook.page.wait_for_function(f"timings.length > {move}")
    timings = notebook.page.evaluate("timings")
    report(f"After {played:,} moves, shown", [timing["shown"] for timing in timings])
    return report(f"After {played:,} moves, confirmed", [timing["confirmed"] for timing in timings])


if __name__ == "__main__":
    with scratch_notebook() as notebook:
        bare, new, long = echo(notebook), play(notebook, 0), play(notebook, 2_000)
    print(f"At the 95th percentile: {new / bare:.1f} × the bare widget;", end=" ")
    print(f"the long game {long / new:.2f} × the new one")
