"""A controller keeps work in a group of drafts, and goes on in memory if the store fails."""

import sqlite3
import threading
import time

from ..storage.draft_groups import Draft, read_group, write_group
from .settings import GuardedStore


class DraftGroup:
    """A change shows at once, and is written by every `sync` until one succeeds."""

    def __init__(self, store: GuardedStore, prefix: str) -> None:
        self._store, self._prefix, self._lock = store, prefix, threading.Lock()
        self._stored: dict[str, Draft] = {}
        self._unsaved: dict[str, Draft | None] = {}
        self.sync()

    @property
    def drafts(self) -> dict[str, Draft]:
        with self._lock:
            return {key: draft for key, draft in (self._stored | self._unsaved).items() if draft}

    def put(self, key: str, title: str, text: str) -> None:
        with self._lock:
            self._unsaved[key] = Draft(title, text, time.time())

    def delete(self, key: str) -> None:
        with self._lock:
            self._unsaved[key] = None

    def sync(self) -> None:
        """Write the changes, and take in those of other widgets and tabs."""

        def exchange(db: sqlite3.Connection) -> dict[str, Draft]:
            write_group(db, self._unsaved)
            return read_group(db, self._prefix)

        with self._lock:
            stored = self._store.use(
                lambda store: (store.write if self._unsaved else store.read)(exchange)
            )
            if stored is not None:
                self._stored, self._unsaved = stored, {}
