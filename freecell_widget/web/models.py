"""A model is a page's adapter: it joins any controller to its view, as a widget does."""

from collections.abc import Callable, Iterator
from itertools import count

from ..controllers.base import Controller, State, changes

_numbers = count(1)


class Model:
    """A model has a child while its controller has one. `changed` is told of any news."""

    def __init__(self, name: str, controller: Controller, changed: Callable[[], object]) -> None:
        self.name, self.controller, self._changed = name, controller, changed
        self.child: Model | None = None
        self._sent: State = {}
        self._unsubscribe = controller.changed.subscribe(self._on_change)

    @property
    def state(self) -> State:
        child = self.child and self.child.name
        return self.controller.state | {"_view": self.controller.view, "_child": child}

    def changes(self) -> State:
        """Return what differs from the last time that this was asked."""
        old, self._sent = self._sent, self.state
        return changes(old, self._sent)

    def family(self) -> Iterator["Model"]:
        """Yield this model, its child, and so on."""
        yield self
        if self.child:
            yield from self.child.family()

    def close(self) -> None:
        self.controller.close()
        self._unsubscribe()

    def _on_change(self) -> None:
        opened = self.controller.child
        if opened is not (self.child and self.child.controller):
            if self.child:
                self.child._unsubscribe()
            self.child = Model(f"child {next(_numbers)}", opened, self._changed) if opened else None
        self._changed()
