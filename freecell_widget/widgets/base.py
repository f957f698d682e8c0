"""What the widgets that show cards have in common."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..viz.cards import sprite

STATIC = Path(__file__).with_name("static")


def asset(name: str) -> str:
    """A built file, as text: given a path, anywidget would start a thread to watch it."""
    return (STATIC / name).read_text("utf-8")


class CardWidget(anywidget.AnyWidget):
    """A widget with the card sprite, and a picture for viewers that run no widgets."""

    _sprite = traitlets.Unicode(sprite()).tag(sync=True)
    four_colour = traitlets.Bool(False).tag(sync=True)

    def _picture(self) -> str:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle is not None:
            bundle[0]["image/svg+xml"] = self._picture()
        return bundle
