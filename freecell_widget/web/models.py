"""A model does for a page what a widget does for a notebook: it joins a controller to its view."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from ..controllers.editor.controller import EditorController
from ..controllers.exercise.controller import ExerciseController
from ..controllers.stepper import StepperController
from ..controllers.study.controller import StudyController
from ..controllers.table import TableController
from .messages import State

Controller = (
    TableController | ExerciseController | StepperController | StudyController | EditorController
)
_numbers = count(1)


class Model:
    """A model has a child while its controller has opened another. `changed` is told of news."""

    def __init__(self, name: str, controller: Controller, changed: Callable[[], object]) -> None:
        self.name, self.controller, self._changed = name, controller, changed
        self.child: Model | None = None
        self._sent: State = {}
        # A table's signal and its child belong to the game controller within it.
        self._core: Any = getattr(controller, "play", controller)
        self._endings = [self._core.changed.subscribe(changed)]
        if not isinstance(controller, StudyController):
            self._endings.append(self._core.child.changed.subscribe(self._follow_child))

    @property
    def state(self) -> State:
        """This has the values that the view reads, named as the widget's traits are."""
        controller = self.controller
        state: State = {"_frame": dict(controller.frame), "_child": self.child and self.child.name}
        match controller:
            case TableController() | ExerciseController():
                return state | {"_view": "table", **controller.play.settings}
            case StepperController():
                return state | {"_view": "stepper", "index": controller.first_index}
            case StudyController():
                chapters = state["_frame"].pop("chapters")
                analysis = controller.is_analysing
                return state | {"_view": "study", "_chapters": chapters, "analysis": analysis}
        return state | {"_view": "editor"}

    def changes(self) -> State:
        """Return what differs from the last time that this was asked."""
        old, self._sent = self._sent, self.state
        return {
            k: v for k, v in self._sent.items() if k not in old or not (old[k] is v or old[k] == v)
        }

    def set(self, name: str, value: object) -> None:
        """Take a setting from the view. A cursor, such as a stepper's, stays in the page."""
        controller = self.controller
        if isinstance(controller, StudyController) and name == "analysis":
            controller.set_analysing(value is True)
        elif (
            isinstance(controller, TableController | ExerciseController)
            and name in controller.play.settings
        ):
            controller.play.change_setting(name, value is True)

    def family(self) -> Iterator["Model"]:
        """Yield this model, its child, and so on."""
        yield self
        if self.child:
            yield from self.child.family()

    def close(self) -> None:
        for model in self.family():
            for end in model._endings:
                end()
            if hasattr(model._core, "close"):
                model._core.close()

    def _follow_child(self) -> None:
        if self.child:
            self.child.close()
        opened = self._core.child.controller
        self.child = opened and Model(f"child {next(_numbers)}", opened, self._changed)
        self._changed()
