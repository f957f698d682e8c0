"""The stepper's controller describes a line, and opens it on a table or as a study."""

from collections.abc import Mapping
from typing import Literal

from ..advice.review import Review
from ..model.line import Line
from ..play.game import Game
from ..play.lines import LineSource, as_line
from ..solver.result import Result
from ..storage.store import StoreOption
from . import intents
from .base import Controller, Setting, State
from .frames import StepperFrame
from .intents import Intent, not_understood
from .lines import line_frame, prefix
from .live_settings import LiveSettings
from .practice_games import PracticeGames
from .reviews import line_before_undone, reviewed_line_frame
from .settings import LOOKS, GuardedStore
from .study.controller import StudyController
from .topics import retry_controller, topic_controller


class StepperController(Controller):
    """This controller does all that a Stepper does in Python.

    `store` is for its practice games, the edits of its study, and the settings not in `chosen`.

    Attributes:
        first_index: the position at which a view opens.
    """

    view = "stepper"

    def __init__(
        self,
        source: LineSource | Review,
        store: StoreOption = True,
        chosen: Mapping[str, Setting | None] | None = None,
    ) -> None:
        super().__init__()
        self.review = review = source if isinstance(source, Review) else None
        self._line = source.line if isinstance(source, Review) else as_line(source, "natural")
        is_solved_here = not isinstance(source, Review | Line | Result | Game)
        line = (
            line_frame(self.line, goal="natural" if is_solved_here else None)
            if review is None
            else reviewed_line_frame(review)
        )
        self._store = GuardedStore(store)
        self._practice = PracticeGames(self.line.start, self._store)
        self._line_frame, self._offers = line, self._practice.offers()
        self.first_index = line["review"]["first"] if line["review"] else 0
        self.live_settings = LiveSettings(self._store, {**dict.fromkeys(LOOKS), **(chosen or {})})
        self.live_settings.follow(self, lambda _: self.changed.emit())

    @property
    def line(self) -> Line:
        return self._line

    @property
    def frame(self) -> StepperFrame:
        line, notice = self._line_frame, self._store.notice
        return {"revision": self.revision, "line": line, "practice": self._offers, "notice": notice}

    @property
    def state(self) -> State:
        return super().state | {"index": self.first_index}

    def handle_intent(self, intent: Intent) -> None:
        match intent:
            case intents.Practise(index, step, undone):
                game = Game(self.line.start)
                if self.review and undone is not None:
                    game.play(line_before_undone(self.review, undone))
                else:
                    game.play(prefix(self.line, index, step))
                game.mark_assisted()
                self._open_table(game)
            case intents.Continue(save):
                self._open_table(self._practice.open(save), continued=save)
            case intents.DeleteGame(save, "delete"):
                self._practice.discard(save)
            case intents.OpenStudy():
                self.open_child(StudyController(self.review or self.line, store=self._store.path))
            case intents.ShowSolution(short) if self._line_frame["goal"]:
                self._swap_line(short=short)
                self.open_child(None)
            case intents.RetryMistakes() if self.review:
                self.open_child(retry_controller(self.review, self._store))
            case intents.OpenTopic():
                self.open_child(topic_controller(intent, self._store))
            case intents.CloseChild():
                self.open_child(None)
            case _:
                raise not_understood(intent)
        # A view goes back without waiting, so that must not outdate its next intent.
        self.revision += intent.needs_revision
        self._offers = self._practice.offers()
        self.changed.emit()

    def _swap_line(self, *, short: bool) -> None:
        goal: Literal["short", "natural"] = "short" if short else "natural"
        line, is_natural = as_line(self.line.start, goal), self._line_frame["goal"] != "short"
        if short and is_natural and line.move_count >= self.line.move_count:
            self._line_frame = self._line_frame | {"goal": "both"}
        else:
            self._line, self._line_frame = line, line_frame(line, goal=goal)

    def _open_table(self, game: Game, continued: str = "") -> None:
        from .table import TableController  # A table can open a stepper too.

        game.autoplay = bool(self._store.settings({"autoplay": None})["autoplay"])
        # Practice from a solution is no game for the records.
        table = TableController(game, store=None, settings_store=self._store)
        self._practice.follow(table, continued)
        self.open_child(table)
