"""This series goes through the mistakes of a review, and asks for a better move at each."""

from collections.abc import Callable
from functools import partial

from ...advice.review import Review, mistakes_in
from ...course.assessment import Feedback
from ...course.retrying import assess_retry, retry_task
from ...model.arguments import whole_number
from ...model.errors import FreeCellError
from ...model.line import Line
from ..intents import Intent, not_understood
from . import intents
from .frames import SeriesFrame
from .series import Assessor, Series


class RetrySeries(Series):
    concealed = "all"

    def __init__(self, review: Review) -> None:
        self._notes = [note for note in mistakes_in(review) if note.mistake]
        if not self._notes:
            raise FreeCellError("This review found no mistake to learn from.")
        self._index, self._done = 0, set[int]()
        super().__init__(retry_task(self._notes[0]))

    @property
    def instruction(self) -> str:
        return "Find a better move."

    @property
    def assessor(self) -> Assessor:
        return partial(assess_retry, self._notes[self._index])

    @property
    def credit(self) -> Callable[[Line], object]:
        index = self._index
        return lambda line: self._done.add(index)

    @property
    def frame(self) -> SeriesFrame:
        count = len(self._notes)
        return super().frame | {
            "heading": f"Mistake {self._index + 1} of {count}",
            "steps": [
                {"done": at in self._done, "current": at == self._index} for at in range(count)
            ],
            "onward": "Next mistake" if self._index + 1 < count else None,
        }

    def handle_intent(self, intent: Intent) -> None:
        match intent:
            case intents.OpenStep(index):
                self._index = whole_number(index, "index", 0, len(self._notes) - 1)
            case intents.GoOnward() if self._index + 1 < len(self._notes):
                self._index += 1
            case _:
                raise not_understood(intent)
        self.turn_to(retry_task(self._notes[self._index]))

    def on_feedback(self, line: Line, feedback: Feedback, was_shown: bool) -> str:
        if feedback:
            self._done.add(self._index)
        return "That was the last one." if feedback and len(self._done) == len(self._notes) else ""
