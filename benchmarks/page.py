"""Measure how soon a published page confirms a move and gives a hint, on first and return visits.

The page and Pyodide come from servers on this machine. The peer is a bare start of Pyodide with
NumPy. Chromium and Firefox are started again for each visit, with their data on disk. WebKit's
driver keeps no data, so there the tab leaves the page and comes back.
"""

import argparse
import gzip
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

import freecell_widget as fc
import freecell_widget.web.runtime

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser import lab, pages
from tests.browser.webkit import eventually, webkit

DEALS, MOVES = list(range(1001, 1021)), 60
PROBE = Path(__file__).with_name("page_probe.js").read_text("utf-8")
BARE = """<script type="module">
const pyodide = await (await import("%spyodide.mjs")).loadPyodide();
await pyodide.loadPackage("numpy");
pyodide.runPython("import numpy");
self.result = JSON.stringify(performance.now());
</script>"""


@contextmanager
def visits(browser: str, folder: Path, site: str) -> Iterator[Callable[[str], Any]]:
    """Give a function that opens an address as one visitor, and returns the tab."""
    if browser == "webkit":
        with webkit(folder, site) as tab:
            yield lambda url: tab.goto("about:blank") or time.sleep(3) or tab.goto(url) or tab
        return
    running: list[Any] = []

    def visit(url: str) -> Any:
        for context in running[-1:]:
            context.close()
        running.append(getattr(lab, browser)(playwright, folder / "profile", **pages.PHONE))
        page = running[-1].new_page()
        time.sleep(3)  # The browser's own start is not the page's.
        page.goto(url, wait_until="commit")
        return page

    with sync_playwright() as playwright:
        yield visit


def result_of(tab: Any) -> Any:
    result = json.loads(eventually(lambda: time.sleep(1) or tab.evaluate("self.result")))
    assert not (isinstance(result, dict) and "error" in result), result
    return result


def report(name: str, times: list[float]) -> None:
    high = statistics.quantiles(times, n=20, method="inclusive")[18]
    print(f"{name}: {statistics.median(times):.0f}, {high:.0f} and {max(times):.0f} ms")


def play(tab: Any) -> None:
    tab.evaluate(f"report(play({DEALS}, {MOVES}))")
    found = result_of(tab)
    print("Once it has loaded: median, 95th percentile and most")
    report("A hint", found["hints"])
    report("A move", found["plain"]["times"])
    report("A move with the coach on", found["coached"]["times"])
    print(f"{found['coached']['early']} of those {MOVES} moves came before the coach's verdict.")


def main(options: argparse.Namespace) -> None:
    freecell_widget.web.runtime.NUMPY = pages.local_wheel()
    times: dict[str, list[float]] = defaultdict(list)
    before = pages.WITHOUT_JSPI * options.without_jspi
    for run in range(options.runs):
        with (
            tempfile.TemporaryDirectory() as name,
            pages.static_host(pages.PYODIDE) as for_peer,
            pages.static_host(pages.PYODIDE) as runtime,
            pages.static_host(name) as site,
            visits(options.browser, folder := Path(name), site) as visit,
        ):
            fc.publish(None, page := folder / "app.html", pyodide=runtime)
            size = page.stat().st_size, len(gzip.compress(page.read_bytes()))
            pages.inject(page, before + PROBE, before)
            (folder / "bare.html").write_text(f"<script>{before}</script>{BARE % for_peer}")
            times["peer"].append(result_of(visit(f"{site}bare.html")))
            for kind in ("first", "return", "return"):
                found = result_of(tab := visit(f"{site}app.html"))
                if kind == "return":
                    assert (found["start"], found["keys"] != "1q") == ("quick", True), found
                    assert not [url for url in found["fetched"] if url.startswith("http")], found
                for event in ("cards", "move", "hint"):
                    times[f"{event}, on a {kind} visit"].append(found[event])
            if run == options.runs - 1:
                peer = statistics.median(times.pop("peer"))
                print(f"The peer: {peer:.0f} ms. The page: {size[0]:,} bytes, {size[1]:,} in gzip.")
                for event, each in times.items():
                    median = statistics.median(each)
                    print(f"Until the {event}: {median:.0f} ms, {median / peer:.2f} × the peer")
                if not options.loading_only:
                    play(tab)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", choices=["chromium", "firefox", "webkit"])
    parser.add_argument("--without-jspi", action="store_true")
    parser.add_argument("--loading-only", action="store_true")
    parser.add_argument("--runs", type=int, default=3)
    main(parser.parse_args())
