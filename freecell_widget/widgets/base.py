"""All widgets have this in common."""

import base64
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import anywidget
import ipywidgets
import traitlets

from ..jobs.platform import IN_BROWSER
from ..jobs.runner import log
from ..model.errors import FreeCellError
from ..viz.cards import sprite
from ..viz.snapshots import Snapshot

STATIC = Path(__file__).with_name("static")
Trait = TypeVar("Trait", bound="traitlets.TraitType[Any, Any]")


def asset(name: str) -> str:
    """Return a built file as text. Given its path, anywidget would start a thread to watch it."""
    return (STATIC / name).read_text("utf-8")


STYLES = asset("widgets.css")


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


class CardWidget(anywidget.AnyWidget):
    """A card widget brings the styles and the card sprite."""

    _css = STYLES
    _sprite = traitlets.Unicode(sprite()).tag(sync=True)
    four_colour = two_way(traitlets.Bool(False))

    def __setattr__(self, name: str, value: Any) -> None:
        try:
            super().__setattr__(name, value)
        except traitlets.TraitError as error:
            raise RefusedValueError(error) from None

    def set_state(self, sync_data: Any) -> None:
        """Take from the browser only values that fit two-way traits, and put the rest back."""
        changes = sync_data if isinstance(sync_data, dict) else {}
        if changes.keys() <= set(self.trait_names(two_way=True)):
            with suppress(traitlets.TraitError):
                super().set_state(changes)
                return
        log.warning("A widget refused a change of %s from the browser.", list(changes)[:5])
        self.send_state([name for name in changes if name in self.keys])

    def close(self) -> None:
        """Remove the widget from the notebook."""
        if self.comm is not None:
            self.layout.close()  # It is a widget too, and would live as long as the kernel.
        super().close()

    def __del__(self) -> None:
        """Do not call `close`: the collector runs on any thread, where waiting for a lock can
        deadlock.
        """

    def _snapshot(self) -> Snapshot:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        if IN_BROWSER:  # resvg, which draws the picture, has no build for Pyodide.
            return data, metadata
        data, about_snapshot = with_snapshot(data, self._snapshot())
        return data, metadata | about_snapshot
