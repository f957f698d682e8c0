"""A widget carries only a small loader. Its script, styles and art are sent once for all."""

from typing import Any, ClassVar
from uuid import uuid4

import anywidget
import ipywidgets
import traitlets

from ..viz.cards import sprite
from ..web.html import built


class SharedFile(anywidget.AnyWidget):
    """This model has no view. It holds a text, so that a reload or a saved notebook has it too."""

    _esm = "export default {};"
    text = traitlets.Unicode().tag(sync=True)

    def set_state(self, sync_data: Any) -> None:
        """Take no change from a browser, since other windows run this text."""


_files: dict[str, SharedFile] = {}


def _shared(name: str) -> SharedFile:
    if name not in _files or _files[name].comm is None:
        text = sprite() if name == "sprite" else built(f"widgets/static/{name}")
        _files[name] = SharedFile(text=text)
    return _files[name]


class LoadedWidget(anywidget.AnyWidget):
    """`js/src/notebook/loader.ts` draws this widget with the built file that `_script` names."""

    _script: ClassVar[str]
    _model_id: str | None
    # Given a path, anywidget would start a thread to watch it.
    _esm = built("widgets/static/loader.js")
    _id = traitlets.Unicode().tag(sync=True)
    _files = traitlets.Dict().tag(sync=True, **ipywidgets.widget_serialization)

    def __init__(self, **traits: Any) -> None:
        own = uuid4().hex
        super().__init__(model_id=own, _id=own, _files=self._shared_files(), **traits)
        self.on_msg(self._on_message)

    def open(self) -> None:
        """Connect to the notebook. A widget that was let go comes back as a new model."""
        if self.comm is None and self._model_id is None:
            self._model_id = self._id = uuid4().hex
            self._files = self._shared_files()
        super().open()

    def _shared_files(self) -> dict[str, SharedFile]:
        names = {"script": self._script, "styles": "widgets.css", "sprite": "sprite"}
        return {part: _shared(name) for part, name in names.items()}

    def _on_message(self, _: object, message: object, buffers: object = None) -> None:
        match message:
            case {"loader": "file", "name": str(name)} if name in self._files:
                self.send({"loader": "file", "name": name, "text": self._files[name].text})
            case {"loader": _}:
                pass
            case _:
                self._receive(message)

    def _receive(self, message: object) -> None:
        """Take a message from the view."""
