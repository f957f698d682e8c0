"""A setting that the player changes on one widget holds on the others of the same store."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from weakref import WeakSet

from ..storage.store import StoreError
from .base import Controller, Setting
from .settings import HANDLING, GuardedStore, checked, from_number

# Turned on from elsewhere, the coach would make a game an assisted one unasked.
NOT_FOLLOWED = ("coach",)

_following: "WeakSet[LiveSettings]" = WeakSet()
_following_lock = threading.Lock()


class LiveSettings:
    """These are one widget's settings. The lock of its controller guards them.

    A setting that has a value in `given` keeps it, whatever is chosen elsewhere. One that is None
    there has the saved value.
    """

    def __init__(self, store: GuardedStore, given: Mapping[str, Setting | None]) -> None:
        self._store, self.values = store, store.settings(given)
        self._given = {name for name, value in given.items() if value is not None}
        self._saved = self._read()
        self._owner: Controller | None = None
        self._on_news: Callable[[dict[str, Setting]], object] = lambda news: None

    def follow(self, owner: Controller, on_news: Callable[[dict[str, Setting]], object]) -> None:
        """Take in what is chosen elsewhere from now on. `on_news` is given the new values."""
        self._owner, self._on_news = owner, on_news
        with _following_lock:
            _following.add(self)

    def close(self) -> None:
        self._owner = None

    def is_chosen(self, name: str) -> bool:
        """Return whether anybody has said what this setting shall be."""
        return name in self._given or name in self._saved

    def give(self, name: str, value: Setting) -> None:
        """Set a value for this widget alone."""
        if checked(name, value) != self.values[name]:
            self._given.add(name)
            self._take({name: value})

    def hand_down(self, child: "LiveSettings") -> None:
        """Let a widget that this one opens show and handle cards alike."""
        for name in self.values.keys() & child.values.keys() & set(HANDLING):
            child.give(name, self.values[name])

    def choose(self, name: str, value: Setting) -> None:
        """Take a player's new choice, save it, and tell the other widgets."""
        self.values[name] = value
        self._given.discard(name)
        self._store.save_setting(name, value)
        self._saved |= {key: saved for key, saved in self._read().items() if key == name}
        with _following_lock:
            others = [other for other in _following if other is not self]
        for other in others:
            if (owner := other._owner) and self._store.path == other._store.path is not None:
                owner.when_free(other.catch_up)

    def catch_up(self) -> None:
        """Take in what has been saved since the last look, also by another kernel."""
        old, self._saved = self._saved, self._saved | self._read()
        kept = {*self._given, *NOT_FOLLOWED}
        news = {n: v for n, v in self._saved.items() if v != old.get(n) and n not in kept}
        if news and self._owner:
            self._take(news)

    def _take(self, news: dict[str, Setting]) -> None:
        self.values |= news
        self._on_news(news)

    def _read(self) -> dict[str, Setting]:
        """This goes past the guard, whose notice of a failed write must stay."""
        with suppress(StoreError):
            saved = self._store.store.settings() if self._store.store else {}
            return {name: from_number(name, saved[name]) for name in self.values if name in saved}
        return {}
