"""The stepper's controller describes a line, and makes a game to practise from any point of it."""

import threading

from ..advice.review import Review
from ..model.line import Line
from ..play.game import Game
from ..play.lines import LineSource, as_line
from ..play.signal import Signal
from ..solver.result import Result
from . import intents
from .frames import Answer, StepperFrame
from .intents import Intent, not_understood
from .lines import ShownGoal, line_frame, prefix
from .messages import answer


class StepperController:
    """This controller does all that a Stepper does in Python.

    Attributes:
        first_index: the position at which a view opens.
        practice_changed: this signal is emitted with the game to practise, or None when it ends.
    """

    def __init__(self, source: LineSource | Review) -> None:
        review = source if isinstance(source, Review) else None
        self.line = source.line if isinstance(source, Review) else as_line(source, "natural")
        is_solved_here = not isinstance(source, Review | Line | Result | Game)
        line = line_frame(self.line, review, "natural" if is_solved_here else None)
        self.frame: StepperFrame = {"revision": 0, "line": line}
        self.first_index = line["review"]["first"] if line["review"] else 0
        self.practice_changed: Signal[Game | None] = Signal()
        self._lock = threading.Lock()

    def receive(self, message: object) -> Answer:
        with self._lock:
            return answer(message, self.handle_intent, lambda: self.frame["revision"])

    def handle_intent(self, intent: Intent) -> None:
        match intent:
            case intents.Practise(index, step):
                game = Game(self.line.start)
                game.play(prefix(self.line, index, step))
                game.mark_assisted()
                self._set_practice(game)
            case intents.ShowSolution(short) if self.frame["line"]["goal"]:
                goal: ShownGoal = "short" if short else "natural"
                self.line = as_line(self.line.start, goal)
                self.frame = {**self.frame, "line": line_frame(self.line, goal=goal)}
                self._set_practice(None)
            case intents.LeavePractice():
                self._set_practice(None)
            case _:
                raise not_understood(intent)

    def _set_practice(self, game: Game | None) -> None:
        self.frame = {**self.frame, "revision": self.frame["revision"] + 1}
        self.practice_changed.emit(game)
