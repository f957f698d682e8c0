"""A widget that nothing shows any more is let go, so that a reload need not restore it.

That is so once each cell that displayed it has run again, and the page says that it has no view.
Either alone is too little: a cell out of sight has no view, and an output can be copied. The
Python object stays whole, and connects anew if it is displayed again.
"""

import threading
from collections.abc import Iterable
from typing import Any
from weakref import WeakSet

import ipywidgets

from .cells import running_cell, shell
from .loader import LoadedWidget

_displayed: WeakSet["Releasable"] = WeakSet()
_lock = threading.RLock()  # Some hosts deliver the page's answer while a cell runs.


class Releasable:
    """This is mixed into a widget, which calls `_on_display` whenever it is displayed."""

    _is_released = False
    _is_asking = False
    _runs: dict[str, str]
    """Each cell that displays the widget has here the run in which it did. An unknown one is ""."""

    def _watch(self, witness: LoadedWidget) -> None:
        """Begin. `witness` has a view wherever this widget has one."""
        self._runs, self._witness = {}, witness
        witness.on_msg(self._on_answer)

    def _parts(self) -> Iterable[Any]:
        """Return the widgets that come and go with this one, each before any that refers to it."""
        raise NotImplementedError

    @property
    def model_id(self) -> str:
        self._come_back()  # A box that is given this widget asks for its id.
        return str(super().model_id)  # type: ignore[misc]

    def _on_display(self) -> None:
        with _lock:
            self._come_back()
            cell = running_cell()
            self._runs[cell.id] = cell.run
            if cell.id:
                shell().events.register("post_run_cell", _after_cell)
                _displayed.add(self)

    def _on_answer(self, _: object, message: object, buffers: object = None) -> None:
        if not isinstance(message, dict) or message.get("loader") != "isShown":
            return
        with _lock:
            was_asking, self._is_asking = self._is_asking, False
            if was_asking and message.get("isShown") is False:
                self._release()

    def _release(self) -> None:
        parts = [*self._parts(), self]
        if any(part._runs for part in parts if isinstance(part, Releasable)) or _are_boxed(parts):
            return
        for part in reversed(parts):
            if part.comm is None:
                continue
            ipywidgets.Widget.close(part)
            part._model_id = None
            for disabled in ("_repr_mimebundle_", "_ipython_display_"):
                vars(part).pop(disabled, None)
            if isinstance(part, Releasable):
                part._is_released = True

    def _come_back(self) -> None:
        if self._is_released:
            self._is_released = False
            parts: list[Any] = [*self._parts(), self]
            for part in parts:
                if isinstance(part, Releasable):
                    part._is_released = False
                part.open()


def _after_cell(result: object) -> None:
    cell = running_cell()
    with _lock:
        for widget in list(_displayed) if cell.id else ():
            if widget._runs.get(cell.id, cell.run) != cell.run:
                del widget._runs[cell.id]
                if not widget._runs:
                    widget._is_asking = True
                    widget._witness.send({"loader": "isShown"})


def _are_boxed(parts: list[Any]) -> bool:
    """Return whether a box of the user's holds any of these widgets."""
    module = ipywidgets.widgets.widget
    everything = module._instances if hasattr(module, "_instances") else module.Widget.widgets
    return any(
        child in parts
        for box in list(everything.values())
        if isinstance(box, ipywidgets.Box) and box not in parts
        for child in box.children
    )
