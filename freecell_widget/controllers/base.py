"""Every controller has this interface, and the adapters of notebooks and pages know no other."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, ClassVar

from ..jobs.runner import JobRunner, error_message
from ..model.errors import FreeCellError
from ..model.line import Line
from ..play.signal import Signal
from .frames import Answer, AnswerData
from .intents import Intent, parse_intent

if TYPE_CHECKING:
    from .live_settings import LiveSettings

Setting = bool | str
State = dict[str, Any]
# A bookmark says where a player is, so that a page that is reloaded comes back there.
Bookmark = dict[str, str]

STALE = "The table changed before that arrived, so it was not done."


class Controller:
    """A controller is all that a widget does, in plain Python.

    Attributes:
        view: the name of the view that draws it.
        revision: this counts the changes that put an intent out of date.
        child: the controller that this one has opened, whose view then takes its place.
        live_settings: the player's settings, if this controller has any.
        changed: this signal is emitted whenever the state or the child may be another.
    """

    view: ClassVar[str]
    live_settings: "LiveSettings | None" = None

    def __init__(self) -> None:
        self.revision, self._lock = 0, threading.RLock()
        self.child: Controller | None = None
        self.changed: Signal[[]] = Signal()
        self.jobs = JobRunner(self.locked, self.show_error)

    @property
    def frame(self) -> Any:
        """The frame has all that the view shows."""
        raise NotImplementedError

    @property
    def settings(self) -> dict[str, Setting]:
        """A view may change these, through `change_setting`."""
        return dict(self.live_settings.values) if self.live_settings else {}

    @property
    def state(self) -> State:
        """This has the values that the view reads, named as a widget's traits are."""
        return {"_frame": self.frame, **self.settings}

    @property
    def bookmark(self) -> Bookmark | None:
        """This is None if a reload should go back to the place before."""
        return None

    @property
    def line(self) -> Line | None:
        """These are the moves that a link would share, if there are any."""
        return None

    def locked(self) -> AbstractContextManager[object]:
        """Guard the controller. Some hosts deliver clicks on another thread while a cell runs."""
        return self._lock

    @property
    def lock(self) -> threading.RLock:
        """`locked` takes this lock."""
        return self._lock

    def when_free(self, action: Callable[[], object]) -> None:
        """Act under this controller's lock, now if that is free and otherwise on a thread.

        The caller may hold another controller's lock, so waiting for this one could deadlock.
        """

        def run() -> None:
            with self.locked():
                action()

        lock = self.lock
        if lock.acquire(blocking=False):
            try:
                if lock is self.lock:
                    run()
                    return
            finally:
                lock.release()
        threading.Thread(target=run, name="freecell-waiting", daemon=True).start()

    def receive(self, message: object) -> Answer:
        """Handle the intent in a message, which is outside input. This never raises."""
        envelope = message if isinstance(message, dict) else {}
        ack, made_on = envelope.get("id"), envelope.get("revision")
        answer = Answer(ack=ack if isinstance(ack, str) else None, revision=0)
        with self.locked():
            try:
                intent = parse_intent(message)
                if intent.needs_revision and (type(made_on) is not int or made_on != self.revision):
                    raise FreeCellError(STALE)
                if data := self.handle_intent(intent):
                    answer["data"] = data
            except FreeCellError as error:
                answer["refusal"] = str(error)
            except Exception as error:  # No host shows an error that a message handler raises.
                answer["error"] = error_message(error)
            answer["revision"] = self.revision
        return answer

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        raise NotImplementedError

    def change_setting(self, name: str, value: Setting) -> None:
        """Change a setting for this widget alone."""
        with self.locked():
            if self.live_settings:
                self.live_settings.give(name, value)

    def show_error(self, text: str) -> None:
        """Say that a job has failed. Only a controller that starts jobs needs this."""
        raise NotImplementedError

    def open_child(self, child: "Controller | None") -> None:
        """Show another controller in this one's place, or with None go back."""
        if self.child and self.child is not child:
            self.child.close()
        if child and child.live_settings and self.live_settings:
            self.live_settings.hand_down(child.live_settings)
        self.child = child
        self.changed.emit()

    def close(self) -> None:
        """Stop all work, here and in the child."""
        self.jobs.cancel_all()
        if self.child:
            self.open_child(None)


def changes(old: State, new: State) -> State:
    """Return the values that differ. A large one that is still the same object is not compared."""
    return {k: v for k, v in new.items() if k not in old or not (old[k] is v or old[k] == v)}
