"""The clock measures the time that a game has been played."""

from time import monotonic


class Clock:
    """A game starts and stops its clock. Whoever shows the game may pause it in between."""

    def __init__(self, seconds: float = 0.0, *, paused: bool = False) -> None:
        self._seconds_before = seconds
        self._running_since: float | None = None
        self._is_paused = paused

    @property
    def seconds(self) -> float:
        """This is the time so far."""
        since = self._running_since
        return self._seconds_before + (0.0 if since is None else monotonic() - since)

    @property
    def is_running(self) -> bool:
        """This is True while time is being counted."""
        return self._running_since is not None

    @property
    def is_paused(self) -> bool:
        """This is True if `resume` would set the clock running."""
        return self._is_paused

    def pause(self) -> None:
        """Stop a running clock until `resume`, or until the game's next action."""
        if self.is_running:
            self._set_running(False)
            self._is_paused = True

    def resume(self) -> None:
        """Set a paused clock running again."""
        if self._is_paused:
            self._set_running(True)

    def _set_running(self, running: bool) -> None:
        self._is_paused = False
        self._seconds_before, self._running_since = self.seconds, monotonic() if running else None
