"""This is a notebook's adapter: it joins any controller to its view."""

import base64
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, Self, TypeVar

import anywidget
import ipywidgets
import traitlets

from ..controllers.base import Controller, changes
from ..controllers.offers import Offers
from ..controllers.settings import HANDLING, checked
from ..jobs.platform import IN_BROWSER
from ..jobs.runner import log
from ..model.errors import FreeCellError
from ..viz.snapshots import Snapshot
from .loader import LoadedWidget
from .releasing import Releasable

WIDGETS = {
    "table": "Table",
    "exercise": "Puzzle",
    "stepper": "Stepper",
    "study": "StudyBoard",
    "editor": "BoardEditor",
}
KERNEL_OFFERS = Offers()
Trait = TypeVar("Trait", bound="traitlets.TraitType[Any, Any]")


def two_way(trait: Trait) -> Trait:
    """Mark a setting or a cursor as a trait that the browser may change too."""
    return trait.tag(sync=True, two_way=True)


def child_widget() -> Any:
    """Return a trait for a widget that is shown within another, or None."""
    if hasattr(anywidget, "WidgetTrait"):
        return anywidget.WidgetTrait().tag(sync=True)
    # Before version 0.11, as in Colab, anywidget leaves this to ipywidgets.
    trait = traitlets.Instance(anywidget.AnyWidget, allow_none=True)
    return trait.tag(sync=True, **ipywidgets.widget_serialization)


class RefusedValueError(traitlets.TraitError, FreeCellError):
    """A trait refused bad input. Traitlets takes a value back only after a TraitError."""


def checks(name: str) -> Callable[[Callable[[Any, Any], object]], Any]:
    """Make a method, which raises FreeCellError for a bad value, the check of a trait."""

    def decorate(check: Callable[[Any, Any], object]) -> Any:
        def validate(widget: Any, proposal: Any) -> object:
            try:
                return check(widget, proposal.value)
            except FreeCellError as error:
                raise RefusedValueError(error) from None

        return traitlets.validate(name)(validate)

    return decorate


def with_snapshot(
    data: dict[str, Any], snapshot: Snapshot
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return a widget's display data with a picture, for viewers that run no widgets, and its
    metadata.
    """
    data = data | {"image/png": base64.b64encode(snapshot.png).decode()}
    return data, {"image/png": {"width": snapshot.width, "alt": snapshot.alt}}


class CardWidget(Releasable, LoadedWidget):
    """A card widget has a trait for each value of its controller's state."""

    _frame = traitlets.Dict().tag(sync=True)
    _child = child_widget()
    four_colour = two_way(traitlets.Bool(False))

    def __init__(self, controller: Controller, **traits: Any) -> None:
        self._controller: Any = controller
        with controller.locked():
            self._published = controller.state
            super().__init__(**self._published | traits)
            self._unsubscribe = controller.changed.subscribe(self._publish)
        for name in controller.settings:
            self.observe(self._on_setting, name)
        self._layout = self.layout  # A layout that the user gives may be another widget's too.
        self._watch(self)

    @classmethod
    def _of(cls, controller: Controller, **traits: Any) -> Self:
        """Return a widget for a controller that is there already."""
        widget: Self = cls.__new__(cls)
        CardWidget.__init__(widget, controller, **traits)
        return widget

    def _publish(self) -> None:
        old, self._published = self._published, self._controller.state
        with self.hold_sync():
            for name, value in changes(old, self._published).items():
                setattr(self, name, value)
        opened, shown = self._controller.child, self._child
        if opened is not (shown and shown._controller):
            package = import_module("..", __package__)
            child = opened and getattr(package, WIDGETS[opened.view])._of(opened)
            for name in HANDLING if child else ():
                is_shared = self.has_trait(name) and child.has_trait(name)
                if is_shared and getattr(self, name) != self.trait_defaults(name):
                    setattr(child, name, getattr(self, name))
            self._child = child
            if shown:
                shown.close()

    def _on_setting(self, change: Any) -> None:
        self._controller.change_setting(change.name, change.new)
        self._controller.jobs.run_waiting()

    def _receive(self, message: object) -> None:
        with self._controller.locked():
            answer = self._controller.receive(message)
            if isinstance(message, dict) and message.get("do") == "poll":
                # Colab drops what a thread sends, and an unchanged trait would not be sent again.
                self.send_state(["_frame", *self._controller.settings])
            self.send(answer)
        self._controller.jobs.run_waiting()

    def __setattr__(self, name: str, value: Any) -> None:
        try:
            super().__setattr__(name, value)
        except traitlets.TraitError as error:
            raise RefusedValueError(error) from None

    def set_state(self, sync_data: Any) -> None:
        """Take from the browser only values that fit two-way traits, and put the rest back."""
        values = sync_data if isinstance(sync_data, dict) else {}
        if values.keys() <= set(self.trait_names(two_way=True)):
            with suppress(traitlets.TraitError):
                super().set_state(values)
                return
        log.warning("A widget refused a change of %s from the browser.", list(values)[:5])
        self.send_state([name for name in values if name in self.keys])

    def close(self) -> None:
        """Remove the widget from the notebook, with any that it has opened."""
        self._controller.close()
        self._unsubscribe()
        self._is_released = False
        self._layout.close()  # It is a widget too, and would live as long as the kernel.
        super().close()

    def _parts(self) -> list[Any]:
        child = self._child
        return [self._layout, *child._parts(), child] if child else [self._layout]

    def __del__(self) -> None:
        """Do not call `close`: the collector runs on any thread, where waiting for a lock can
        deadlock.
        """

    def _snapshot(self) -> Snapshot:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        self._on_display()
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        if IN_BROWSER:  # resvg, which draws the picture, has no build for Pyodide.
            return data, metadata
        data, about_snapshot = with_snapshot(data, self._snapshot())
        return data, metadata | about_snapshot


class MovingWidget(CardWidget):
    """On such a widget the player moves cards by the rules."""

    left_handed = two_way(traitlets.Bool(False))
    double_tap = two_way(traitlets.Unicode("touch"))

    @checks("double_tap")
    def _check_double_tap(self, value: str) -> object:
        return checked("double_tap", value)
