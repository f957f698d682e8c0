"""Playwright cannot drive the system's WebKit, so these helpers speak WebDriver to it."""

import json
import os
import signal
import subprocess
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

from . import lab
from .lab import free_port, private
from .pages import LOADING_MS

WITHOUT_A_DESKTOP = {
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "NO_AT_BRIDGE": "1",
}
PILES = """Object.fromEntries(
    [...document.querySelectorAll("[data-pile]:not([data-pile=h])")]
        .filter((pile) => pile.offsetParent)
        .map((pile) => [
            pile.dataset.pile,
            [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card)]))"""
eventually = partial(lab.eventually, seconds=LOADING_MS / 1000)


@contextmanager
def webkit(folder, site):
    """Run WebKit on a screen of its own. Its proxy is `site`, so it can reach no other host."""
    port = free_port()
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CACHE_HOME", "TMPDIR"), str(folder))
    driver = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"],
        env=private(folder) | homes | WITHOUT_A_DESKTOP,
        start_new_session=True,
    )
    try:
        yield WebKit(port, urlsplit(site).netloc)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)  # The screen and the browser are in its group.
        driver.wait(lab.PATIENCE)


class WebKit:
    def __init__(self, port, proxy):
        self._port, self._prefix = port, ""
        eventually(self._is_listening)
        proxies = {"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]}
        wanted = {"proxy": {"proxyType": "manual", **proxies}}
        session = self.command("session", {"capabilities": {"alwaysMatch": wanted}})
        self._prefix = f"/session/{session['sessionId']}"

    def _is_listening(self):
        try:
            return self.command("status")["ready"]
        except ConnectionRefusedError:
            return False

    def command(self, name, body=None):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=LOADING_MS / 1000)) as driver:
            method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
            driver.request(method, f"{self._prefix}/{name}", text)
            response = driver.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def goto(self, url):
        self.command("url", {"url": url})

    def reload(self):
        self.command("refresh", {})

    def evaluate(self, expression):
        return self.command("execute/sync", {"script": f"return {expression}", "args": []})

    def _shown(self, selector):
        return f"[...document.querySelectorAll({selector!r})].find((e) => e.offsetParent)"

    def click(self, selector):
        """Click with the mouse, on the first element of that kind that is shown."""
        element = eventually(lambda: self.evaluate(self._shown(selector)))
        steps = [{"type": "pointerMove", "origin": element, "x": 0, "y": 0}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.command("actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})

    def loaded(self, stages="ready"):
        """Wait until the solver is there, or for an earlier stage if those are named."""
        alert = f"{self._shown('[role=alert]')}?.textContent"
        wanted = stages.split()
        loading = ("fetching", "starting", "solver", None)
        stage = eventually(
            lambda: self.evaluate(f"{alert} || document.body.dataset.stage"),
            lambda stage: stage in wanted or stage not in loading,
        )
        assert stage in wanted, stage

    def expect_text(self, selector, text):
        read = f"{self._shown(selector)}?.textContent ?? ''"
        eventually(lambda: self.evaluate(read), lambda found: text in found)

    def expect_board(self, board):
        piles = {name: list(map(str, cards)) for name, cards in board.piles.items()}
        eventually(lambda: self.evaluate(PILES), lambda found: found == piles)
