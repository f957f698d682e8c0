"""A controller can open another, whose view then takes its place until the player goes back."""

from ..play.signal import Signal


class ChildSlot:
    """A slot holds the controller that is open, or None. A host gives it a view."""

    def __init__(self) -> None:
        self.controller: object | None = None
        self.changed: Signal[[]] = Signal()

    def open(self, controller: object | None) -> None:
        if controller is not self.controller:
            self.controller = controller
            self.changed.emit()

    def close(self) -> None:
        self.open(None)
