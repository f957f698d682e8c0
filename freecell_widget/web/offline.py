"""A view that needs no Python can be saved as one page, which works offline."""

import base64
import json
import os

from ..controllers.base import State
from ..controllers.study.tree_view import TreeView
from ..formats.files import write_file
from ..studies.study import Study
from ..viz.cards import sprite
from .html import built, html_page

_STYLE = ":root { color-scheme: light dark } body { margin: 12px auto; max-width: 960px }"


def save_view(path: str | os.PathLike[str], title: str, view: str, state: State) -> None:
    texts = {
        "fc-state": json.dumps(state | {"_sprite": sprite()}, default=_base64),
        "fc-view": _base64(built(f"widgets/static/{view}.js").encode()),
    }
    write_file(path, html_page(title, _STYLE, texts, built("web/static/offline.js")))


def save_study(path: str | os.PathLike[str], study: Study) -> None:
    state = {"_chapters": TreeView(study).chapters(), "_frame": None}
    save_view(path, study.chapters[0].title, "study", state)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
