"""The stepper's controller describes a line, and opens it on a table or as a study."""

import threading

from ..advice.review import Review
from ..model.line import Line
from ..play.game import Game
from ..play.lines import LineSource, as_line
from ..play.signal import Signal
from ..solver.result import Result
from ..storage.store import StoreOption
from . import intents
from .child import ChildSlot
from .frames import Answer, LineFrame, StepperFrame
from .intents import Intent, not_understood
from .lines import ShownGoal, line_frame, prefix
from .messages import answer
from .practice_games import PracticeGames
from .settings import GuardedStore
from .study.controller import StudyController


class StepperController:
    """This controller does all that a Stepper does in Python.

    `store` is for its practice games, and the edits of its study.

    Attributes:
        first_index: the position at which a view opens.
    """

    def __init__(self, source: LineSource | Review, store: StoreOption = True) -> None:
        self.review = review = source if isinstance(source, Review) else None
        self.line = source.line if isinstance(source, Review) else as_line(source, "natural")
        is_solved_here = not isinstance(source, Review | Line | Result | Game)
        line = line_frame(self.line, review, "natural" if is_solved_here else None)
        self._store = GuardedStore(store)
        self._practice = PracticeGames(self.line.start, self._store)
        self.frame = self._frame(0, line)
        self.first_index = line["review"]["first"] if line["review"] else 0
        self.changed: Signal[[]] = Signal()
        self.child, self.lock = ChildSlot(), threading.RLock()

    def receive(self, message: object) -> Answer:
        with self.lock:
            return answer(message, self.handle_intent, lambda: self.frame["revision"])

    def handle_intent(self, intent: Intent) -> None:
        match intent:
            case intents.Practise(index, step):
                game = Game(self.line.start)
                game.play(prefix(self.line, index, step))
                game.mark_assisted()
                self._open_table(game)
            case intents.Continue(save):
                self._open_table(self._practice.open(save), continued=save)
            case intents.DeleteGame(save, "delete"):
                self._practice.discard(save)
            case intents.OpenStudy():
                self.child.open(StudyController(self.review or self.line, store=self._store.path))
            case intents.ShowSolution(short) if self.frame["line"]["goal"]:
                goal: ShownGoal = "short" if short else "natural"
                self.line = as_line(self.line.start, goal)
                self.frame = {**self.frame, "line": line_frame(self.line, goal=goal)}
                self.child.close()
            case intents.CloseChild():
                self.child.close()
            case _:
                raise not_understood(intent)
        # A view goes back without waiting, so that must not outdate its next intent.
        revision = self.frame["revision"] + intent.needs_revision
        self.frame = self._frame(revision, self.frame["line"])
        self.changed.emit()

    def _frame(self, revision: int, line: LineFrame) -> StepperFrame:
        practice, notice = self._practice.offers(), self._store.notice
        return {"revision": revision, "line": line, "practice": practice, "notice": notice}

    def _open_table(self, game: Game, continued: str = "") -> None:
        from .table import TableController  # A table can open a stepper too.

        # Practice from a solution is no game for the records.
        table = TableController(game, store=None)
        self._practice.follow(table.play, continued)
        self.child.open(table)
