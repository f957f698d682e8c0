"""This module writes every page of HTML, with or without Python in it."""

import html
from collections.abc import Mapping
from pathlib import Path

PACKAGE = Path(__file__).parents[1]

_PAGE = """<!doctype html>
<html lang="en"{attributes}>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:image/svg+xml,{icon}">
{head}<title>{title}</title>
<style>{css}</style>
</head>
<body>
{texts}
<script>{script}</script>
{starter}
{late_texts}
</body>
</html>
"""
_ICON = (
    "%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Crect width='16' "
    "height='16' rx='3' fill='%2314704a'/%3E%3Cpath d='M8 2l4.5 6L8 14 3.5 8z' fill='%23fff'/%3E"
    "%3C/svg%3E"
)
# This calls the page's `startPage`, which is missing if the browser could not parse it. So it must
# keep to ES5.
STARTER = """<noscript><p style="margin: 24px; font: 17px/1.5 sans-serif">This page needs
JavaScript. An iPhone or iPad does not run a page that was sent to it as a file. Ask whoever sent it
for a web address, or open the file on a computer.
</p></noscript>
<script>
(function () {
  function refuse(error) {
    console.error(error);
    document.body.innerHTML =
      '<div role="alert" style="margin: 24px; font: 17px/1.5 sans-serif">' +
      "<p><b>This page cannot run in this browser.</b> It needs at least Safari 16.4 " +
      "(iOS 16.4 on an iPhone or iPad), Chrome or Edge 112, or Firefox 114.</p>" +
      "<small></small></div>";
    document.querySelector("small").textContent = error.message;
  }
  try {
    if (!window.DecompressionStream || !CSS.supports("color", "color-mix(in srgb, red, red)"))
      throw new Error("This browser is too old.");
    startPage().then(null, refuse);
  } catch (error) {
    refuse(error);
  }
})();
</script>"""


def built(name: str) -> str:
    """Return a file that the front end's build has put in this package."""
    return (PACKAGE / name).read_text("utf-8")


def html_page(
    title: str,
    css: str,
    texts: Mapping[str, str],
    script: str,
    runtime: str | None = None,
    site_head: str = "",
    late_texts: Mapping[str, str] | None = None,
) -> bytes:
    """Return a page that runs `script`, which finds each of `texts`, JSON or Base64, by its id.

    `runtime` is where the page gets Pyodide, if it does: a folder's address, or a script beside it.
    `site_head` has the tags of a page that is part of a site, and so may load that site's files.
    `late_texts` come after the script, so that the cards show before those have arrived.
    """
    # The browser itself then refuses to send anything anywhere, but for the requests for Pyodide.
    beside = " 'self' file:" if runtime and runtime.endswith(".js") else ""
    remote = f" {runtime}" if runtime and "://" in runtime else ""
    own = " 'self'" if site_head else ""
    policy = (
        f"default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:{beside}; "
        f"worker-src data:{own}; img-src data:{own}; style-src 'unsafe-inline'; "
        f"connect-src data: blob:{own}{remote}{'; manifest-src' * bool(own)}{own}"
    )
    return _PAGE.format(
        attributes=' data-fc-page style="color-scheme: light dark"' if runtime else "",
        policy=policy,
        icon=_ICON,
        head=site_head,
        title=html.escape(title),
        css=built("widgets/static/widgets.css") + css,
        texts=_elements(texts),
        late_texts=_elements(late_texts or {}),
        script=script,
        starter=STARTER,
    ).encode(errors="replace")


def _elements(texts: Mapping[str, str]) -> str:
    escaped = {id: text.replace("<", "\\u003c") for id, text in texts.items()}
    return "\n".join(
        f'<script type="text/plain" id="{id}">{t}</script>' for id, t in escaped.items()
    )
