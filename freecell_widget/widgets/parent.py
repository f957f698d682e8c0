"""A widget can show another in its place, such as the study that a review is opened as."""

from typing import Any

from ..controllers.child import ChildSlot
from .base import CardWidget, child_widget


class ParentWidget(CardWidget):
    """A parent makes a widget for each controller that its own controller opens."""

    _child = child_widget()

    def _follow(self, slot: ChildSlot) -> None:
        self._unfollow = slot.changed.subscribe(lambda: self._show_child(slot.controller))

    def _show_child(self, controller: object | None) -> None:
        old, new = self._child, None if controller is None else _widget_for(controller)
        if new is not None and self.four_colour:
            new.four_colour = True
        self._child = new
        if old is not None:
            old.close()

    def close(self) -> None:
        """Remove the widget from the notebook, with any that it has opened."""
        self._unfollow()
        if self._child is not None:
            self._child.close()
        super().close()


def _widget_for(controller: object) -> Any:
    # These open each other, so none can be imported at the top.
    from .board_editor import BoardEditor
    from .stepper import Stepper
    from .study_board import StudyBoard
    from .table import Table

    for kind in (BoardEditor, Stepper, StudyBoard, Table):
        if isinstance(controller, kind._controller_type):
            widget: Any = kind.__new__(kind)
            widget._attach(controller)
            return widget
    raise TypeError(f"No widget shows a {type(controller).__name__}.")
