"""`publish` writes a page in which the controllers run under Pyodide."""

import base64
import gzip
import hashlib
import io
import json
import os
import re
import tempfile
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from ..controllers.base import Bookmark
from ..controllers.offers import Offers
from ..course import training
from ..course.task import MAX_TEXT
from ..formats.files import checked_path, write_file
from ..formats.links import write_link
from ..grading import catalog
from ..grading.levels import Level
from ..model.arguments import flag, shown
from ..model.dealing import deal
from ..model.errors import FreeCellError
from ..viz.cards import sprite
from .contents import contents_of
from .html import PACKAGE, built, html_page
from .messages import Launch, PageData, Preview, Section
from .models import Model
from .runtime import PyodideOption, described, runtime_for
from .sections import open_section
from .site import site_head, write_site
from .sources import read_source

MAX_BYTES = 3_000_000
FIRST_DEALS = (
    200  # A visit to the app starts with one of so many deals, whose cards are in the page.
)
READER = "screenshots/weights.npz"
NOT_IN_A_PAGE = re.compile(
    r"(widgets|viz|marking|notebooks|cli|web/static)/|.*__pycache__|.*\.bin$"
    r"|.*/kernel/(?!memory|signatures|__init__)"
    f"|{READER}"
)
# A player may open a game file in any encoding. The library for that is plain Python.
_OF_THE_DECODER = re.compile(r"charset_normalizer/[a-z_]+\.py|.*/LICENSE")


def publish(
    source: object,
    path: str | os.PathLike[str],
    *,
    title: str | None = None,
    pyodide: PyodideOption = None,
    site: bool = False,
) -> None:
    """Write one HTML file in which people play, learn or do homework with nothing installed.

    The page keeps each player's games in their browser. It has none of your own games or answers.

    >>> publish(fc.ProblemSet(["cells"], title="Week 1"), "week-1.html")

    Args:
        source: a Table, Lesson, Trainer, Puzzle, ProblemSet, Stepper, StudyBoard or BoardEditor, or
            a study, Review, Line, Game, Board or deal number. It may also be "course", "trainer", a
            lesson's name, or the path of a file that holds one of those. None stands for the whole
            app, which has play, the daily deal, the course, the puzzles and the solver.
        path: the file to write, whose name ends in ".html", or the folder of a site.
        title: the heading of the page.
        pyodide: where the page gets Python. By default that is Pyodide's own address. Give another
            address, or a folder with a copy, which is packed into one more file beside the page.
        site: whether to write a folder for a web server. A site can be added to a phone's home
            screen, and works offline after one visit.
    """
    page = checked_path(path)
    if not flag(site, "site") and page.suffix.lower() not in (".html", ".htm"):
        raise FreeCellError(f'The name of a page must end in ".html", not {os.fspath(path)!r}.')
    if not isinstance(title, str | None) or len(title or "") > MAX_TEXT:
        raise FreeCellError(
            f"title must be text of at most {MAX_TEXT:,} characters, not {shown(title)}."
        )
    if isinstance(source, str | os.PathLike):
        source = read_source(source)
    heading, sections = contents_of(source)
    package = _package(with_course=any(map(_needs_course, sections)))
    runtime, beside = runtime_for(pyodide, is_site=site)
    takes_pictures = any(section["kind"] in ("table", "editor") for section in sections)
    weights = (PACKAGE / READER).read_bytes() if takes_pictures else b""
    reader = described(f"reader-{_digest(weights)}.npz", weights)
    launch: Launch = {
        "build": _digest(package, built("web/static/worker.js"), runtime["core"], runtime["numpy"]),
        "startup": built("web/sitecustomize.py"),
        "runtime": runtime,
        "reader": reader if weights else None,
    }
    data: PageData = {
        "id": _digest(package, sections),
        "title": title or heading,
        "sections": sections,
        "previews": {section["name"]: _previews(section) for section in sections},
        "sprite": sprite(),
        "isSite": site,
    }
    if len(text := _html(data, launch, package, b"" if site else weights)) > MAX_BYTES:
        raise FreeCellError(
            f"A page may have {MAX_BYTES:,} bytes, not {len(text):,}. Publish this in parts."
        )
    if site:
        beside |= {reader["name"]: weights} if weights else {}
        write_site(page, text, data["title"], runtime, beside)
        return
    for name, content in (beside | {page.name: text}).items():
        write_file(page.with_name(name), content)


def _digest(package: bytes, *parts: object) -> str:
    return hashlib.sha256(package + json.dumps(parts).encode()).hexdigest()[:16]


def _needs_course(section: Section) -> bool:
    """The lessons and the bank have solutions, so a page with homework must be without them."""
    return section["kind"] in ("course", "trainer")


def _package(*, with_course: bool) -> bytes:
    """Return the files that a page needs, of this package and of the decoder, as a ZIP file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(PACKAGE.rglob("*")):
            name = path.relative_to(PACKAGE).as_posix()
            is_wanted = with_course or not name.startswith("course/content/")
            if path.is_file() and is_wanted and not NOT_IN_A_PAGE.match(name):
                entry = zipfile.ZipInfo(f"{PACKAGE.name}/{name}")
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
        decoder = distribution("charset-normalizer")
        for file in sorted(decoder.files or ()):
            if _OF_THE_DECODER.fullmatch(name := file.as_posix()):
                archive.writestr(zipfile.ZipInfo(name), file.read_binary(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _previews(section: Section) -> list[Preview]:
    """Return how a section may look to a new player. The page picks one."""
    bookmarks: list[Bookmark] = [{}]
    if section["kind"] == "table" and "start" not in section["content"]:
        numbers = catalog.deals_of(Level.NORMAL)
        chosen = numbers[:: len(numbers) // FIRST_DEALS][:FIRST_DEALS]
        bookmarks = [{"start": write_link(deal(number))} for number in chosen]
    elif section["kind"] == "trainer":
        entries = training.nearest_unseen([], section["content"].get("theme"), ())
        bookmarks = [{"puzzle": entry.id} for entry in entries]
    elif section["kind"] == "daily":
        return []
    previews: list[Preview] = []
    with tempfile.TemporaryDirectory() as folder:
        for bookmark in bookmarks:
            controller = open_section(section, bookmark, Path(folder), Offers())
            model = Model(section["name"], controller, lambda: None)
            previews.append({"bookmark": bookmark, "state": model.state})
            model.close()
    return previews


def _html(data: PageData, launch: Launch, package: bytes, weights: bytes) -> bytes:
    texts = {
        "fc-data": base64.b64encode(gzip.compress(json.dumps(data).encode(), mtime=0)).decode(),
        "fc-launch": json.dumps(launch),
        "fc-worker": base64.b64encode(built("web/static/worker.js").encode()).decode(),
    }
    late = {
        "fc-package": base64.b64encode(package).decode(),
        "fc-reader": base64.b64encode(weights).decode(),
    }
    css, script = built("web/static/page.css"), built("web/static/page.js")
    head = site_head(data["title"]) if data["isSite"] else ""
    return html_page(data["title"], css, texts, script, launch["runtime"]["address"], head, late)
