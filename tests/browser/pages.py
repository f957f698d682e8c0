"""These helpers open published pages, and serve them and Pyodide from this machine."""

import base64
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from freecell_widget.web import runtime

from .lab import TableView

PYODIDE = Path(__file__).parents[2] / ".scratch/pyodide"  # scripts/local_pyodide.py makes it.
PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True}
LOADING_MS = 120_000
WITHOUT_JSPI = "delete WebAssembly.Suspending; delete WebAssembly.promising;"


def local_wheel():
    """Pyodide's own NumPy cannot be had from a registry, so the local copy has another."""
    (wheel,) = PYODIDE.glob(runtime.ANY_NUMPY)
    return runtime.described(wheel.name, wheel.read_bytes())


def inject(path, in_page="", in_worker=""):
    """Make a page, and its worker if it has one, run a script first."""
    text = re.sub(
        r'(?<=id="fc-worker">)[^<]*',
        lambda code: base64.b64encode(in_worker.encode() + base64.b64decode(code[0])).decode(),
        path.read_text("utf-8"),
    )
    path.write_text(text.replace("<title>", f"<script>{in_page}</script><title>", 1), "utf-8")


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def static_host(folder):
    """Serve a folder, and give its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Tab:
    """A tab has a published page. It notes every error and every request to a server."""

    def __init__(self, context, url):
        self.page, self.errors, self.requests = context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        self.page.on("request", lambda r: r.url.startswith("http") and self.requests.append(r.url))
        self.page.goto(url)

    def loaded(self, stages="ready"):
        """Wait until the solver is there, or for an earlier stage if those are named."""
        selector = ", ".join(f"body[data-stage={stage}]" for stage in [*stages.split(), "failed"])
        self.page.locator(selector).wait_for(timeout=LOADING_MS)
        assert self.errors == []
        return self

    def reload(self):
        self.page.reload()
        return self.loaded("solver ready")

    def open(self, section):
        self.page.get_by_role("link", name=section, exact=True).click()
        expect(self.page.locator("nav [aria-current=page]")).to_have_text(section)
        return self.table

    @property
    def table(self):
        return TableView(self.page.locator("section:not([inert]) .freecell-table:visible"))

    @property
    def notices(self):
        return self.page.locator(".fc-notices")


# Playwright cannot touch Firefox, so there a script makes the events that a finger would.
TOUCH = """([clientX, clientY]) => {
    const options = {clientX, clientY, pointerType: "touch", isPrimary: true, bubbles: true};
    const target = document.elementFromPoint(clientX, clientY);
    for (const type of ["pointerdown", "pointerup", "click"])
        target.dispatchEvent(new PointerEvent(type, options));
}"""


def tap(page, x, y):
    if page.context.browser.browser_type.name == "firefox":
        page.evaluate(TOUCH, [x, y])
    else:
        page.touchscreen.tap(x, y)


def press(button):
    button.hover()  # This waits until the button is in sight and at rest.
    box = button.bounding_box()
    tap(button.page, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def download(button, path):
    """Playwright gets no downloads from Firefox, so there this takes the file that is offered."""
    page = button.page
    if page.context.browser.browser_type.name != "firefox":
        with page.expect_download() as started:
            press(button)
        started.value.save_as(path)
        return
    page.evaluate("""() => {
        window.offered = new Promise((done) => {
            const create = URL.createObjectURL;
            URL.createObjectURL = (blob) => done(blob.text()) ?? create(blob);
        });
    }""")
    press(button)
    path.write_text(page.evaluate("offered"), "utf-8")
