"""The views use only what the oldest browsers have, and a browser that is older is told so."""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import freecell_widget as fc
from freecell_widget.web.html import STARTER

from .compat import JS, OLDEST, data, is_usable, parts, script_features

BUILT = sorted(Path(fc.__file__).parent.glob("*/static/*"))
# These are our own names. A browser has something new of the same name.
OUR_NAMES = {"bytes", "connection", "handle", "ink", "number", "share", "sync", "when", "zip"}
OUR_NAMES |= {"actions", "address", "image", "install", "delay", "s"}
# A browser loses nothing that matters by ignoring these.
NICETIES = {"-webkit-tap-highlight-color", "scrollbar-width", "scrollbar-width:thin"}


def too_new_in_script(code):
    """Types are gone from a bundle, so a member counts if no old interface has one of its name."""
    usable = {name for _, name, feature in script_features() if is_usable(feature)}
    members = set(re.findall(r"(?<!\.)\.(\w+)", code)) - usable - OUR_NAMES
    statics = set(re.findall(r"\b([A-Z]\w+)\.(\w+)", code))
    words = set(re.findall(r"(?<![.\w-])\w+(?=[.(])", code))
    found = set()
    for owner, name, feature in script_features():
        # A new interface can be reached only through a global, or a member of an old one.
        if owner in usable and not is_usable(feature):
            if (owner, name) in statics:
                found.add(f"{owner}.{name}")
            elif name in (words - usable if owner == "self" else members):
                found.add(name)
    return found | too_new_selectors(" ".join(re.findall(r'"[^"]*"', code)))


def too_new_selectors(code):
    known = data()["css"]["selectors"]
    names = set(re.findall(r":([a-z-]+)\b", code)) & set(known)
    return {f":{name}" for name in names if not is_usable(known[name])}


def nested(feature):
    for name, part in parts(feature).items():
        yield name, part
        yield from nested(part)


def too_new_in_styles(code):
    css = data()["css"]
    used = {f"@{name}": css["at-rules"].get(name) for name in re.findall(r"@([a-z-]+)", code)}
    for name, value in re.findall(r"(?<=[{;])([a-z-]+):([^;{}]*)(?=[;}])", code):
        if f"-webkit-{name}:{value};{name}:" in code:  # esbuild has added Safari's prefix.
            continue
        used[name] = feature = css["properties"].get(name, {})
        used |= {f"{name}:{word}": feature.get(word) for word in re.findall(r"[a-z-]+", value)}
    functions = dict(nested(css["types"])) | css["types"]
    used |= {f"{name}()": functions.get(name) for name in re.findall(r"([a-z-]+)\(", code)}
    found = {name for name, feature in used.items() if feature and not is_usable(feature)}
    return (found | too_new_selectors(" ".join(re.findall(r"[^;{}]*\{", code)))) - NICETIES


@pytest.mark.parametrize("path", BUILT, ids=lambda path: path.name)
def test_a_built_file_uses_nothing_too_new(path):
    too_new = too_new_in_styles if path.suffix == ".css" else too_new_in_script
    assert too_new(path.read_text("utf-8")) == set()


def test_what_is_too_new_is_found():
    script = 'AbortSignal.any(a);b.ariaLabel=c.toSorted().at(0);new URLPattern(d);e("p:has(a)")'
    found = {"AbortSignal.any", "ariaLabel", "toSorted", "URLPattern", ":has"}
    assert too_new_in_script(script) == found
    styles = "@scope{a:has(b):is(c){color:light-dark(red,tan);user-select:none;width:stretch}}"
    found = {"@scope", ":has", "light-dark()", "user-select", "width:stretch"}
    assert too_new_in_styles(styles) == found


def test_any_browser_can_parse_the_starter():
    script = re.search("<script>(.*)</script>", STARTER, re.DOTALL)[1]
    old, new = (
        subprocess.check_output(
            [JS / "node_modules/.bin/esbuild", f"--target={target}"], input=script, text=True
        )
        for target in ("es5", "esnext")
    )
    assert old == new


IGNORES_TYPE = "self.Worker = class extends Worker { constructor(url) { super(url) } }"
WRITERS = {
    "published": lambda path: fc.publish(617, path),
    "saved": lambda path: fc.Stepper(fc.Line(617, "1a")).save(path),
}


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        (
            "published",
            ("<title>", "<script>delete self.DecompressionStream</script><title>"),
            "too old",
        ),
        (
            "published",
            ("<title>", "<script>delete self.WebAssembly</script><title>"),
            "WebAssembly",
        ),
        ("published", ("<title>", f"<script>{IGNORES_TYPE}</script><title>"), "modules"),
        ("published", ("<title>", "<script>delete self.ResizeObserver</script><title>"), "Resize"),
        ("published", ('"use strict";', "unknown syntax"), "startPage"),
        ("saved", ("<title>", "<script>CSS.supports = () => false</script><title>"), "too old"),
        ("saved", ("async function", "unknown syntax"), "startPage"),
    ],
)
def test_a_browser_that_cannot_run_a_page_is_told_so(page, tmp_path, kind, change, cause):
    WRITERS[kind](path := tmp_path / "page.html")
    path.write_text(path.read_text("utf-8").replace(*change, 1), "utf-8")
    page.goto(path.as_uri())
    expect(page.get_by_role("alert")).to_contain_text(cause)
    for version in OLDEST.values():
        expect(page.get_by_role("alert")).to_contain_text(f" {version:g}")
    expect(page.locator(".fc-widget")).to_have_count(0)
