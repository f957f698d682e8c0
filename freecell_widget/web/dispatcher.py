"""The dispatcher runs in a page's worker. It answers the page's requests with updates."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..backup import has_progress
from ..controllers.base import Bookmark, Controller
from ..controllers.daily_table import DailyController
from ..controllers.intents import needs_solver
from ..controllers.offers import Offers
from ..controllers.stepper import StepperController
from ..controllers.table import TableController
from ..formats.links import MAX_CHARACTERS, read_link, write_link
from ..jobs.runner import error_message
from ..model.errors import FreeCellError
from ..model.line import Line
from ..storage.store import Store
from . import backups
from .messages import Links, PageRequest, PageUpdate, Section
from .models import Model
from .sections import open_section
from .shared_store import SharedStore

LINKED = "linked"  # This is the name of the section that shows the moves in a link.


class Dispatcher:
    """A dispatcher has a model for each section that the player has opened.

    Args:
        post: what sends an update to the page, as JSON, with the store's file if it has changed.
        soon: what calls a function once the work in hand is done.
    """

    def __init__(
        self,
        sections: list[Section],
        store: Path,
        post: Callable[[str, bytes | None], object],
        soon: Callable[[Callable[[], None]], object],
    ) -> None:
        self.store, self._post, self._soon = SharedStore(store), post, soon
        self._sections = {section["name"]: section for section in sections}
        self._models: dict[str, Model] = {}
        self._offers = Offers()
        self._update, self._is_due = _empty_update(), False
        self._has_progress = False
        self._awaiting_solver: list[PageRequest] | None = []

    def receive(self, text: str) -> None:
        """Handle a request, and send the update."""
        self._handle(json.loads(text))
        self.flush()

    def merge(self, base: bytes, theirs: bytes) -> None:
        """Take in a store's file that another tab, or an earlier visit, has left."""
        self.store.merge(base, theirs)
        if self._models:  # The page takes the first update as its sign to load the solver.
            self.flush()

    def on_solver_loaded(self) -> None:
        waiting, self._awaiting_solver = self._awaiting_solver or [], None
        for request in waiting:
            self._handle(request)
        self.flush()

    def flush(self) -> None:
        """Send the page all that has changed."""
        update, self._update, self._is_due = self._update, _empty_update(), False
        for name, root in self._models.items():
            update["states"] |= {m.name: state for m in root.family() if (state := m.changes())}
            if name in update["states"] and (bookmark := root.controller.bookmark) is not None:
                update["bookmarks"][name] = bookmark
        file = self.store.changed_file()
        if not self._has_progress and (file or update["opened"]):
            with suppress(FreeCellError):  # The table tells of a store that cannot be used.
                self._has_progress = update["hasProgress"] = has_progress(Store(self.store.path))
        self._post(json.dumps(update), file)

    def _on_change(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._soon(lambda: self.flush() if self._is_due else None)

    def _handle(self, request: PageRequest) -> None:
        if self._awaiting_solver is not None and self._needs_solver(request):
            self._awaiting_solver.append(request)
            return
        name, content = request["model"], request["content"]
        models = [model for root in self._models.values() for model in root.family()]
        model = next((model for model in models if model.name == name), None)
        try:
            match request["kind"]:
                case "open":
                    self._open(self._sections[name], content)
                case "follow":
                    self._follow(self._sections[name], content)
                case "share" if model and (line := model.controller.line):
                    self._update["links"] = _links(line)
                case "set" if model:  # A player's setting holds on all the tables of the page.
                    for each in [model] if content["name"] == "analysis" else models:
                        if content["name"] in each.controller.settings:
                            each.controller.change_setting(content["name"], content["value"])
                case "backup":
                    controllers = [each.controller for each in models]
                    self._update["backup"] = backups.save(Store(self.store.path), controllers)
                case "restore":
                    self._restore(content)
                case "message" if model:
                    answer = model.controller.receive(content)
                    self._update["answers"].append({"model": name, "answer": answer})
        except Exception as error:
            self._update["notice"] = error_message(error)

    def _needs_solver(self, request: PageRequest) -> bool:
        match request["kind"]:
            case "message":
                return needs_solver(request["content"])
            case "open":
                return self._sections[request["model"]]["kind"] == "line"
        return request["kind"] == "follow" and "moves=" in request["content"]

    def _open(self, section: Section, bookmark: Bookmark) -> None:
        model = self._models.get(section["name"])
        if model is None:
            self._add(
                section["name"], open_section(section, bookmark, self.store.path, self._offers)
            )
        elif isinstance(model.controller, DailyController):
            model.controller.show_today()

    def _follow(self, section: Section, link: str) -> None:
        """Put a link's position on a table. Moves are someone else's, and are only shown."""
        try:
            line = read_link(link)
        except FreeCellError as error:
            self._update["notice"] = f"That link cannot be opened. {error}"
            self._update["show"] = section["name"]
            return
        self._update["show"] = LINKED if line.moves else section["name"]
        model = self._models.get(section["name"])
        if line.moves:
            # The page follows the link again whenever the player comes back to its section.
            stepper = linked.controller if (linked := self._models.get(LINKED)) else None
            if not (isinstance(stepper, StepperController) and stepper.line == line):
                stepper = StepperController(line, self.store.path)
                stepper.first_index = len(line.moves)
                self._add(LINKED, stepper)
            self._update["links"] = _links(line)
        elif model and isinstance(table := model.controller, TableController):
            table.open_child(None)
            if table.game.start != line.start or table.game.board.is_won:
                table.offer_deal(line.start)
        else:
            self._open(section, {"start": write_link(line.start)})

    def _restore(self, file: str) -> None:
        self._update["backup"], has_changed = backups.restore(Store(self.store.path), file)
        for name in self._models.keys() & self._sections.keys() if has_changed else ():
            bookmark = self._models[name].controller.bookmark or {}
            self._models.pop(name).close()
            self._open(self._sections[name], bookmark)

    def _add(self, name: str, controller: Controller) -> None:
        if name in self._models:
            self._models[name].close()
        self._models[name] = Model(name, controller, self._on_change)
        self._update["opened"].append(name)


def _empty_update() -> PageUpdate:
    return {"states": {}, "answers": [], "bookmarks": {}, "opened": []}


def _links(line: Line) -> Links:
    link = write_link(line.start, line)
    is_useful = line.moves and len(link) <= MAX_CHARACTERS
    return {"start": write_link(line.start), "moves": link if is_useful else None}
