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


class CheckedFile(TypedDict):
    """`integrity` is the file's hash, as in HTML's attribute of that name."""

    name: str
    size: int
    integrity: str


class Runtime(TypedDict):
    """`address` is that of Pyodide's folder, or of one script that has all its files."""

    address: str
    core: list[CheckedFile]
    numpy: CheckedFile


class Launch(TypedDict):
    """This is what a page needs to start Python, which it does before it draws anything.

    `build` stands for the code in the worker, and `startup` is the module that Python runs first.
    `reader` has the weights that read screenshots. A site has them beside the page, and a single
    file has them inside. Either way they are loaded only with the first picture.
    """

    build: str
    startup: str
    runtime: Runtime
    reader: CheckedFile | None


class PageData(TypedDict):
    """This is what a page shows. `id` stands for that and the code. A site has a service worker."""

    id: str
    title: str
    sections: list[Section]
    previews: dict[str, list[Preview]]
    sprite: str
    isSite: bool


class PageRequest(TypedDict):
    """The page opens a section, follows or makes a link, or passes on what a view sends.

    It also asks for a backup, or gives one in Base64 to restore.
    """

    kind: Literal["open", "follow", "share", "message", "set", "backup", "restore"]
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


class BackupNews(TypedDict):
    """This answers a request about a backup. `file` is the text of one to save."""

    text: str
    file: NotRequired[str]
    isRefusal: NotRequired[bool]


class PageUpdate(TypedDict):
    """An update has all that has changed. `opened` names the sections whose models are new.

    `hasProgress` comes once, when the player has something to lose.
    """

    states: dict[str, State]
    answers: list[ModelAnswer]
    bookmarks: dict[str, Bookmark]
    opened: list[str]
    show: NotRequired[str]
    links: NotRequired[Links]
    notice: NotRequired[str]
    backup: NotRequired[BackupNews]
    hasProgress: NotRequired[bool]


class SiteFiles(TypedDict):
    """A service worker keeps these files, and the page that names this version at its end."""

    version: str
    files: list[CheckedFile]
