"""This stands in for the browser's end of a widget, through ipywidgets' own interface."""

NEARLY_WON = "Foundations: H-Q C-K D-K S-K\nFreecells:\n: KH\n" + ":\n" * 7


class FrontEnd:
    def __init__(self, widget):
        self.widget, self.answers = widget, []
        widget.send = lambda content, buffers=None: self.answers.append(content)

    @property
    def state(self):
        names = [
            name for name in self.widget.keys if name not in ("_esm", "_files", "_id", "layout")
        ]
        return self.widget.get_state(names)

    @property
    def frame(self):
        return self.widget._frame

    def send(self, do, **fields):
        """Send an intent, and return the answer."""
        message = {"do": do, "id": "x", "revision": self.frame["revision"], **fields}
        self.widget._handle_custom_msg(message, [])
        return self.answers.pop()
