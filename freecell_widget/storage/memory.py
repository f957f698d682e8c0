"""A store in memory has the tables of a real one, for those who asked for nothing to be kept."""

import sqlite3
import threading
import weakref
from collections.abc import Callable
from typing import TypeVar

from .schema import upgrade

T = TypeVar("T")


class MemoryStore:
    """It is used as a Store is, and lasts as long as the object."""

    path = set_aside = None

    def __init__(self) -> None:
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._lock = threading.RLock()
        weakref.finalize(self, self._db.close)
        upgrade(self._db, 0)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        with self._lock, self._db:
            return change(self._db)

    read = write
