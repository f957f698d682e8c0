"""The game clock."""

from time import monotonic


class Clock:
    """A stopwatch."""

    def __init__(self, seconds: float = 0.0) -> None:
        self._before = seconds
        self._since: float | None = None
        self.is_paused = False

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._before + (0.0 if self._since is None else monotonic() - self._since)

    def run(self, running: bool) -> None:
        """Start or stop."""
        self.is_paused = False
        self._before, self._since = self.seconds, monotonic() if running else None

    def pause(self) -> None:
        """Stop until `wake`."""
        if self.is_running:
            self.run(False)
            self.is_paused = True

    def wake(self) -> None:
        if self.is_paused:
            self.run(True)
