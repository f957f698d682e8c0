"""A notebook's progress bar is plain output. A widget would be "model not found" after a reload."""

import html
import io
from typing import Any

from IPython.display import DisplayHandle
from tqdm import tqdm

TEXT = "{desc} {n_fmt}/{total_fmt} [{elapsed}<{remaining}, {rate_fmt}]"
TEXT_WITHOUT_TOTAL = "{desc} {n_fmt}{unit} [{elapsed}, {rate_fmt}]"


class NotebookBar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # What another thread displays may land in another cell.

    def __init__(self, **options: Any) -> None:
        self._output: Any = None
        text = TEXT if options.get("total") else TEXT_WITHOUT_TOTAL
        super().__init__(**options, file=io.StringIO(), position=0, bar_format=text)

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        """Show the bar, or for an empty message take it away."""
        text = str(self).strip() if msg is None else msg
        filled = f' max="{self.total}" value="{self.n}"' if self.total else ""
        markup = f"<label><progress{filled}></progress> {html.escape(text)}</label>" if text else ""
        data = {"text/plain": text, "text/html": markup}
        if self._output:
            self._output.update(data, raw=True)
        elif text:
            self._output = DisplayHandle()
            self._output.display(data, raw=True)
