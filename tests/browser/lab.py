"""Driving a real JupyterLab."""

import ast
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import expect, sync_playwright

FOLDERS = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
FOLDERS += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "FREECELL_HOME"]
FOLDERS += ["XDG_CONFIG_HOME", "XDG_STATE_HOME"]
PROGRAMS = Path(sys.executable).parent
VIEWPORT = {"width": 1280, "height": 1000}
PANEL = "jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"
# Some versions of JupyterLab deliver a widget's messages on another thread, so that is held too.
HOLD_KERNEL = """
def hold():
    import os, time
    from unittest.mock import patch
    from comm.base_comm import BaseComm
    def wait():
        while not os.path.exists({signal!r}): time.sleep(0.05)
    def handle(comm, message, handle=BaseComm.handle_msg):
        wait()
        handle(comm, message)
    with patch.object(BaseComm, "handle_msg", handle):
        wait()
hold()
"""
PATIENCE = 20  # seconds
expect.set_options(timeout=PATIENCE * 1000)


@dataclass
class Server:
    url: str
    token: str
    folder: Path


def eventually(read, is_right=bool, seconds=PATIENCE):
    """Read until the value is right, and return it. Fail with the last value if time runs out."""
    deadline = time.monotonic() + seconds
    while not is_right(value := read()):
        assert time.monotonic() < deadline, f"After {seconds} s the value is still {value!r}."
        time.sleep(0.05)
    return value


def painted(page):
    """Wait until the page has drawn a change, and what its observers of size made of that."""
    page.evaluate(
        "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private(folder):
    """The environment of a program that must write nowhere but under `folder`."""
    return os.environ | {name: str(folder / name) for name in FOLDERS}


@contextmanager
def running(command, folder, url, env=None):
    """Run a server. It is ready when `url` answers."""
    log = folder / "server.log"
    with log.open("w") as output:
        options = {"cwd": folder, "stdout": output, "stderr": output}
        process = subprocess.Popen(command, env=private(folder) | (env or {}), **options)

    def answers():
        assert process.poll() is None, log.read_text()
        try:
            urllib.request.urlopen(url, timeout=PATIENCE).close()
        except OSError as error:
            return error
        return True

    try:
        eventually(answers, lambda answer: answer is True, seconds=120)
        yield
    finally:
        process.terminate()
        try:
            process.wait(15)
        except subprocess.TimeoutExpired:  # JupyterLab can hang if it is stopped soon after a load.
            process.kill()


@contextmanager
def serve(folder, programs=PROGRAMS, env=None):
    """Run `freecell lab`. Its server has Notebook 7 too."""
    port = free_port()
    server = Server(f"http://127.0.0.1:{port}", secrets.token_hex(), folder / "notebooks")
    command = [programs / "freecell", "lab", "--folder", server.folder]
    command += ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"]
    command += [f"--IdentityProvider.token={server.token}", "--LabApp.extension_manager=readonly"]
    command += [f"--{app}App.expose_app_in_browser=True" for app in ("Lab", "JupyterNotebook")]
    with running(command, folder, f"{server.url}/api/status?token={server.token}", env):
        yield server


def write_notebook(path, *cells):
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(book, path)


def chromium(playwright, profile=None, **options):
    """The system's Chromium, kept off the network. Its shell opens a page in far less time."""
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    options |= {"executable_path": path, "args": [*quiet, "--disable-gpu"]}
    return _launch(playwright.chromium, profile, options)


def firefox(playwright, profile=None, **options):
    """The system's Firefox, over WebDriver BiDi."""
    options |= {"channel": "moz-firefox", "executable_path": shutil.which("firefox-esr")}
    return _launch(playwright.firefox, profile, options)


def _launch(kind, profile, options):
    """Return a browser, or for the folder of a profile a context that keeps its data there."""
    return kind.launch_persistent_context(profile, **options) if profile else kind.launch(**options)


@contextmanager
def scratch_notebook(programs=PROGRAMS, env=None, **options):
    """A notebook with a server and a browser of its own, for scripts."""
    with (
        TemporaryDirectory() as folder,
        serve(Path(folder), programs, env) as server,
        sync_playwright() as playwright,
    ):
        yield Notebook(server, chromium(playwright), **options)


def empty_notebook(server):
    name = f"{secrets.token_hex(4)}.ipynb"
    write_notebook(server.folder / name, "", "")
    return name


class Notebook:
    """A page with a notebook whose first cell shows the widget under test."""

    def __init__(self, server, browser, name=None, app="lab/tree", **options):
        options = {"viewport": VIEWPORT, "has_touch": True, **options}
        self.page = browser.new_context(**options).new_page()
        self.errors = []
        self.page.on("pageerror", self._note)
        self.page.on("console", self._note_console)
        self.page.goto(self.address(server, name or empty_notebook(server), app))
        self.wait_until_ready()
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def address(self, server, name, app):
        return f"{server.url}/{app}/{name}?token={server.token}&reset"

    def _note(self, error):
        if "blob:" in (error.stack or ""):  # a widget's code, not JupyterLab's own
            self.errors.append(error.stack)

    def _note_console(self, message):
        # The browser's complaints about an attribute, such as a path's, may name no script.
        is_ours = message.location["url"].startswith("blob:") or "> attribute " in message.text
        if message.type == "error" and is_ours:
            self.errors.append(message.text)

    def wait_until_ready(self):
        status = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
        self.page.wait_for_function(f"{status} === 'idle'", timeout=90_000)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def reload(self):
        self.page.reload()
        self.wait_until_ready()
        lost = self.page.get_by_text("Error displaying widget: model not found")
        lost.or_(self.page.locator(".fc-widget")).first.wait_for(timeout=60_000)
        assert not lost.count(), "The kernel did not restore every widget."

    @contextmanager
    def another(self, name):
        """Work in another notebook, with a new kernel, without loading JupyterLab again."""
        self.command("notebook:clear-all-cell-outputs")
        first = self.page.evaluate(f"{PANEL}.id")
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(f"name => {PANEL}.context.path === name", arg=name)
        panel = self.page.evaluate_handle(PANEL)
        try:
            self.wait_until_ready()
            yield self
        finally:
            panel.evaluate("async (it) => { await it.sessionContext.shutdown(); it.dispose(); }")
            self.page.evaluate("id => jupyterapp.shell.activateById(id)", first)
            self.page.wait_for_function(f"id => {PANEL}?.id === id", arg=first)

    def command(self, name, **args):
        self.page.evaluate(
            "([n, a]) => jupyterapp.commands.execute(n, a).then(() => 0)", [name, args]
        )

    def run(self, code, cell=0):
        """Run code in a cell, and wait for it."""
        self.page.evaluate(
            f"""([code, at]) => {{
                {PANEL}.content.activeCellIndex = at;
                {PANEL}.content.activeCell.model.sharedModel.setSource(code);
            }}""",
            [code, cell],
        )
        self.command("notebook:run-cell")

    def start(self, code):
        """Have the kernel begin on some code, as it would on a long cell."""
        request = self.page.evaluate_handle(
            f"""(code) => {{
                const request = {{}};
                {KERNEL}.requestExecute({{code}}).onIOPub = ({{header}}) => {{
                    request.hasBegun ||= header.msg_type === "execute_input";
                }};
                return request;
            }}""",
            code,
        )
        self.page.wait_for_function("request => request.hasBegun", arg=request)

    def python(self, expression):
        """The value of an expression in the kernel."""
        reply = self.page.evaluate(
            f"""async (value) => (await {KERNEL}.requestExecute(
                {{code: "", silent: true, user_expressions: {{value}}}}).done).content""",
            f"repr(({expression}))",
        )["user_expressions"]["value"]
        assert reply["status"] == "ok", reply
        return ast.literal_eval(ast.literal_eval(reply["data"]["text/plain"]))

    def cells(self):
        cells = self.page.evaluate(f"{PANEL}.model.toJSON().cells")
        return [(cell["cell_type"], cell["source"]) for cell in cells]

    def table(self, arguments, before="", store="store=None"):
        """Show `table = fc.Table(arguments)`."""
        self.run(
            f"import freecell_widget as fc\n{before}table = fc.Table({arguments}, {store})\ntable"
        )
        return TableView(self.page.locator(".freecell-table").first)

    def show(self, code, selector=".freecell-table"):
        """Show any widget."""
        self.run(f"import freecell_widget as fc\n{code}")
        return TableView(self.page.locator(selector).first)

    @contextmanager
    def kernel_held(self, folder):
        """Keep a cell running, and no widget gets a message."""
        signal = folder / secrets.token_hex(4)
        self.start(HOLD_KERNEL.format(signal=str(signal)))
        try:
            yield
        finally:
            signal.touch()

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {name}']").wait_for(
            state="attached"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def close(self):
        self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        self.page.context.close()
        assert self.errors == []


class TableView:
    """One view of a table."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self.message = root.locator(".fc-message")
        root.wait_for()
        root.scroll_into_view_if_needed()

    def card(self, card):
        return self.root.locator(f"[data-card='{card}']")

    def pile(self, name):
        return self.root.locator(f"[data-pile='{name}']").first

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def spot(self, thing):
        """A point on the part of a card that always shows, or on a pile."""
        box = (
            self.card(thing) if len(thing) == 2 and thing != "10" else self.pile(thing)
        ).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["width"] / 10

    def click(self, *things):
        for thing in things:
            self.page.mouse.click(*self.spot(thing))
            self.settle()

    def drag(self, card, pile):
        self.page.mouse.move(*self.spot(card))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(pile), steps=3)
        self.page.mouse.up()
        self.settle()

    def keys(self, *keys):
        self.root.focus()
        for key in keys:
            self.page.keyboard.press(key)

    def settle(self):
        """Wait for Python's answer, and put the gliding cards where they are going."""
        self.root.evaluate(
            """async (root, seconds) => {
                const deadline = performance.now() + 1000 * seconds;
                while (root.dataset.waiting === "true") {
                    if (performance.now() > deadline) throw new Error("Python did not answer.");
                    await new Promise((done) => setTimeout(done, 5));
                }
                for (const card of root.querySelectorAll(".fc-card"))
                    for (const animation of card.getAnimations()) animation.finish();
            }""",
            PATIENCE,
        )

    def framed(self):
        return self.root.locator(".fc-target").evaluate_all("all => all.map(e => e.dataset.pile)")

    def expect_board(self, board):
        """Wait until the page shows exactly this board."""
        piles = {name: list(map(str, cards)) for name, cards in board.piles.items()}
        read = """root => Object.fromEntries(
            [...root.querySelectorAll("[data-pile]:not([data-pile=h])")].map(pile => [
                pile.dataset.pile,
                [...pile.querySelectorAll("[data-card]")].map(card => card.dataset.card)]))"""
        eventually(lambda: self.root.evaluate(read), lambda found: found == piles)
