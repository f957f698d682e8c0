"""Measure how soon a published page shows its cards, loads, confirms a move and gives a hint.

The page and Pyodide come from a server on this machine. The peer for loading is a bare start of
Pyodide with NumPy. Name a browser, "chromium" or "firefox", as the argument.
"""

import gzip
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import freecell_widget as fc

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser import lab
from tests.browser.pages import PHONE, PYODIDE, Tab, static_host

LOADS, DEALS, MOVES = 3, range(1001, 1021), 60
# This notes when the cards are first painted, and when each stage of loading begins.
STAGES = """window.times = {};
new MutationObserver(() => {
    times[document.body?.dataset.stage] ??= performance.now();
    if (document.querySelector(".fc-card") && !times.drawn) {
        times.drawn = true;
        requestAnimationFrame(() => setTimeout(() => { times.cards = performance.now() }));
    }
}).observe(document, {subtree: true, childList: true, attributeFilter: ["data-stage"]});"""
BARE = """async (folder) => {
    const start = performance.now();
    const pyodide = await (await import(`${folder}pyodide.mjs`)).loadPyodide();
    await pyodide.loadPackage("numpy");
    pyodide.runPython("import numpy");
    return performance.now() - start;
}"""
# This presses keys, and returns the time until the table has its answer and matches `until`.
PRESS = """async (root, [keys, until]) => {
    const start = performance.now();
    for (const key of keys) {
        const code = /\\d/.test(key) ? `Digit${key}` : `Key${key.toUpperCase()}`;
        root.dispatchEvent(new KeyboardEvent("keydown", {key, code, bubbles: true}));
    }
    while (root.dataset.waiting === "true" || !root.querySelector(until))
        await new Promise((done) => setTimeout(done, 2));
    return performance.now() - start;
}"""


def report(name: str, times: list[float]) -> None:
    high = statistics.quantiles(times, n=20, method="inclusive")[18]
    print(
        f"{name}: median {statistics.median(times):.0f} ms, 95th percentile {high:.0f} ms,", end=" "
    )
    print(f"most {max(times):.0f} ms")


def show_deal(tab: Tab, number: int) -> lab.TableView:
    tab.page.evaluate(f"location.hash = 'deal={number}'")
    tab.page.get_by_text(f"Deal {number}", exact=True).wait_for()
    tab.page.wait_for_timeout(900)  # The cards fly out.
    return tab.table


def play(tab: Tab) -> None:
    hint = ["h", "[data-tone=hint] b:not(:empty)"]
    report("A hint", [show_deal(tab, n).root.evaluate(PRESS, hint) for n in DEALS])
    for name in ("A move", "A move while the coach thinks"):
        table, times, interrupted = show_deal(tab, 617 if name == "A move" else 1941), [], 0
        if name != "A move":
            table.button("More").click()
            table.button("Settings").click()
            table.root.get_by_role("switch", name="Coach").check()
            table.keys("Escape")
        table.root.evaluate(PRESS, ["1q", "*"])
        for move in range(MOVES):
            tab.page.wait_for_timeout(20 + 7 * (move % 10))
            interrupted += table.root.locator(".fc-outdated").count()
            times.append(table.root.evaluate(PRESS, ["wq" if move % 2 else "qw", "*"]))
        report(name, times)
    print(f"{interrupted} of those {MOVES} moves came before the coach's verdict.")


def main(folder: Path, runtime: str, site: str) -> None:
    fc.publish(None, folder / "app.html", pyodide=runtime)
    loads, bare = [], []
    with sync_playwright() as playwright:
        browser = getattr(lab, sys.argv[1] if sys.argv[1:] else "chromium")(playwright)
        for _ in range(LOADS):
            with browser.new_context() as context:
                bare.append(Tab(context, runtime).page.evaluate(BARE, runtime))
            context = browser.new_context(**PHONE)
            context.add_init_script(STAGES)
            tab = Tab(context, f"{site}app.html").loaded()
            loads.append(tab.page.evaluate("times"))
            if len(loads) < LOADS:
                context.close()
        peer = statistics.median(bare)
        for stage, name in {"cards": "Cards", "solver": "First move", "ready": "Solver"}.items():
            time = statistics.median(load[stage] for load in loads)
            print(f"{name} after {time:.0f} ms, {time / peer:.2f} × a bare start of {peer:.0f} ms")
        for url in tab.requests:
            data = (
                (PYODIDE if url.startswith(runtime) else folder) / url.split("/")[-1]
            ).read_bytes()
            print(
                f"{url.split('/')[-1]}: {len(data):,} bytes, {len(gzip.compress(data)):,} with gzip"
            )
        play(tab)
        browser.close()


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as name,
        static_host(PYODIDE) as runtime,
        static_host(name) as site,
    ):
        main(Path(name), runtime, site)
