"""Long work shows a progress bar where somebody is waiting for it."""

import sys
import threading
from typing import Any

from ..model.arguments import flag


def shows_progress(progress: bool | None) -> bool:
    """Return whether to show a bar. None means yes on the main thread of a notebook or terminal."""
    if progress is not None:
        return flag(progress, "progress")
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return watched and threading.current_thread() is threading.main_thread()


def progress_bar(**options: Any) -> Any:
    """Return a tqdm bar with these options, of the kind that suits where it is shown."""
    from tqdm import tqdm

    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        from .notebook_bar import NotebookBar

        return NotebookBar(**options)
    return tqdm(**options)


class SearchProgress:
    """This bar counts states. It is made on its first update, since most searches end too soon."""

    __slots__ = ("_bar", "_wanted")

    def __init__(self, wanted: bool | None) -> None:
        self._wanted = None if wanted is None else flag(wanted, "progress")
        self._bar: Any = None

    def update(self, activity: str, states: int, total: int | None) -> None:
        if self._bar is None and shows_progress(self._wanted):
            self._bar = progress_bar(
                initial=states, total=total, unit=" states", unit_scale=True, leave=False
            )
        if self._bar is not None:
            self._bar.set_description_str(activity, refresh=False)
            self._bar.update(states - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
