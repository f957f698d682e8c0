"""A page and its worker exchange these. scripts/make_protocol.py writes them as TypeScript."""

from typing import Any, Literal, NotRequired, TypedDict

from ..controllers.base import Bookmark, State
from ..controllers.frames import Answer


class Section(TypedDict):
    """A section is one tab of a page. `content` is what its kind of controller is made from."""

    name: str
    label: str
    kind: Literal[
        "table", "daily", "line", "course", "trainer", "task", "problems", "study", "editor"
    ]
    content: dict[str, Any]


class Preview(TypedDict):
    """A preview is the state that a bookmark leads to. The page shows it while Python loads."""

    bookmark: Bookmark
    state: State


class PageData(TypedDict):
    """All of this is in the page's file. `package` is this package, as a ZIP file in Base64.

    `runtime` is the address of Pyodide's folder, or of one script that has all its files.
    """

    id: str
    title: str
    sections: list[Section]
    previews: dict[str, list[Preview]]
    sprite: str
    package: str
    runtime: str


class PageRequest(TypedDict):
    """The page opens a section, follows or makes a link, or passes on what a view sends."""

    kind: Literal["open", "follow", "share", "message", "set"]
    model: str
    content: Any


class ModelAnswer(TypedDict):
    """This answer is for the view of one model."""

    model: str
    answer: Answer


class Links(TypedDict):
    """These lead to a game's start, and to its moves if there are any."""

    start: str
    moves: str | None


class PageUpdate(TypedDict):
    """An update has all that has changed. `opened` names the sections whose models are new."""

    states: dict[str, State]
    answers: list[ModelAnswer]
    bookmarks: dict[str, Bookmark]
    opened: list[str]
    show: NotRequired[str]
    links: NotRequired[Links]
    notice: NotRequired[str]
