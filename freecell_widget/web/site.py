"""A site is a page with what a browser needs to install it, and to open it without a network."""

import hashlib
import html
import json
from pathlib import Path

from ..formats.files import write_file
from ..model.errors import FreeCellError
from ..viz.icon import FELT, app_icon
from .html import built
from .messages import Runtime, SiteFiles
from .runtime import described

PAGE, MANIFEST, SERVICE_WORKER = "index.html", "manifest.json", "service-worker.js"
ICON_SIZES = (180, 192, 512)  # The first is for an iPhone.
_OUR_PAGE = b'<html lang="en" data-fc-page'


def site_head(title: str) -> str:
    return f"""<link rel="manifest" href="{MANIFEST}">
<link rel="apple-touch-icon" href="icon-{ICON_SIZES[0]}.png">
<meta name="apple-mobile-web-app-title" content="{html.escape(title)}">
<meta name="theme-color" content="{FELT}">
"""


def write_site(
    folder: Path, page: bytes, title: str, runtime: Runtime, beside: dict[str, bytes]
) -> None:
    """Write a site, or replace an earlier one. `beside` has the files that the page fetches."""
    icons = {f"icon-{size}.png": app_icon(size) for size in ICON_SIZES}
    shell = icons | {MANIFEST: _manifest(title)}
    version = hashlib.sha256(b"".join([page, *shell.values()])).hexdigest()[:16]
    checked = [described(name, content) for name, content in shell.items()]
    for file in (*runtime["core"], runtime["numpy"]):
        checked.append({**file, "name": runtime["address"] + file["name"]})
    kept: SiteFiles = {"version": version, "files": checked}
    script = f"self.site = {json.dumps(kept)};\n{built('web/static/service-worker.js')}"
    # The service worker comes last, since a browser takes it as the sign of a new version.
    files = beside | shell
    files |= {PAGE: page + f"<!-- {version} -->\n".encode(), SERVICE_WORKER: script.encode()}
    try:
        _refuse_another_site(folder, [*shell, PAGE, SERVICE_WORKER])
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FreeCellError(f"Cannot write a site in {str(folder)!r}: {error.strerror}.") from error
    for name, content in files.items():
        write_file(folder / name, content)


def _refuse_another_site(folder: Path, names: list[str]) -> None:
    if (folder / PAGE).exists() and _OUR_PAGE in (folder / PAGE).read_bytes()[:100]:
        return
    for name in names:
        if (folder / name).exists():
            raise FreeCellError(
                f"The {name} in {str(folder)!r} is not from publish, and would be lost. "
                "Choose another folder."
            )


def _manifest(title: str) -> bytes:
    manifest = {
        "name": title,
        "start_url": ".",
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
            for size in ICON_SIZES[1:]
            for purpose in ("any", "maskable")
        ],
    }
    return json.dumps(manifest, indent=2).encode()
