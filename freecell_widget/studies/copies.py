"""A study that is open has a copy in a file, or else in the store as a draft.

Other boards, processes and programs may change a copy, so it is replaced only if it still has the
text that was last read.
"""

import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path

from ..formats.files import folder_lock, write_file
from ..formats.studies.syntax import MAX_CHARACTERS
from ..formats.text import text_of
from ..model.errors import FreeCellError
from ..storage.drafts import delete_draft, read_draft, write_draft
from ..storage.origins import ORIGIN, Origin, all_origins, read_origin, write_origin
from ..storage.store import StoreError
from ..storage.versions import delete_versions
from .history import AnyStore, History, file_key

REPLAYS = "replays:"


class Copy:
    """The store knows a copy by its key, and keeps its history and its cells' edits under that."""

    def __init__(self, store: AnyStore, key: str) -> None:
        self.store, self.key, self.history = store, key, History(store, key)

    def read_replays(self) -> list[str]:
        return (self.store.read(lambda db: read_draft(db, REPLAYS + self.key)) or "").split()

    def save_replays(self, fingerprints: list[str]) -> None:
        self.store.write(lambda db: write_draft(db, REPLAYS + self.key, "", " ".join(fingerprints)))


class Draft(Copy):
    """A draft that has not been edited is only its origin, and is not listed."""

    path = None

    def __init__(
        self, store: AnyStore, key: str | None = None, origin: Origin | None = None
    ) -> None:
        super().__init__(store, key or secrets.token_hex(8))
        self.origin = origin

    def read(self) -> str | None:
        return self.store.read(self._read)

    def replace(self, old: str | None, text: str, title: str) -> bool:
        """Write the text, unless the draft is no longer `old`. Return whether it was written."""

        def write(db: sqlite3.Connection) -> bool:
            if self._read(db) != old:
                return False
            if self.origin and read_origin(db, self.key) is None:
                write_origin(db, self.key, self.origin)
            write_draft(db, self.key, title, text)
            self._drop_if_unedited(db)
            return True

        return self.store.write(write)

    def save_origin(self, origin: Origin) -> None:
        def write(db: sqlite3.Connection) -> None:
            write_origin(db, self.key, origin)
            self._drop_if_unedited(db)

        self.origin = origin
        self.store.write(write)

    def delete(self) -> None:
        """Delete the draft with its history."""

        def delete(db: sqlite3.Connection) -> None:
            for prefix in ("", ORIGIN, REPLAYS):
                delete_draft(db, prefix + self.key)
            delete_versions(db, self.key)

        self.store.write(delete)

    def _drop_if_unedited(self, db: sqlite3.Connection) -> None:
        if (origin := read_origin(db, self.key)) and origin.text == read_draft(db, self.key):
            delete_draft(db, self.key)

    def _read(self, db: sqlite3.Connection) -> str | None:
        text = read_draft(db, self.key)
        return text if text is not None else (origin := read_origin(db, self.key)) and origin.text


class File(Copy):
    """The store has the file's origin and its last text, and any edits that it has refused.

    Attributes:
        unsaved: drafts of refused edits, which are deleted once the file has been written.
    """

    def __init__(self, store: AnyStore, path: Path) -> None:
        super().__init__(store, file_key(path))
        self.path = path
        self.unsaved: list[Draft] = []

    def read(self) -> str | None:
        try:
            return text_of(self.path, MAX_CHARACTERS, FreeCellError)
        except FreeCellError as error:
            if isinstance(error.__context__, FileNotFoundError):
                return None
            raise

    def replace(self, old: str | None, text: str, title: str) -> bool:
        """Write the text, unless the file is no longer `old`. Return whether it was written."""
        with folder_lock(self.path):
            if self.read() != old:
                return False
            write_file(self.path, text.encode())
            self.note_text(text)
        return True

    def note_text(self, text: str) -> None:
        """Keep the file's text, in case another program replaces it while no board is open."""
        with suppress(StoreError):  # The history meets the same trouble, and reports it.
            self.store.write(lambda db: write_draft(db, self.key, "", text))

    def last_text(self) -> str | None:
        return self.store.read(lambda db: read_draft(db, self.key))

    def origin_for(self, text: str | None) -> Origin | None:
        """Return the file's origin. A file that has been moved or copied is known by its text."""

        def find(db: sqlite3.Connection) -> Origin | None:
            query = "SELECT key FROM drafts WHERE key GLOB 'file:*' AND text = ?"
            keys = [self.key, *(key for (key,) in db.execute(query, (text,)))]
            return next(filter(None, (read_origin(db, key) for key in keys)), None)

        return self.store.read(find)

    def save_origin(self, origin: Origin) -> None:
        self.store.write(lambda db: write_origin(db, self.key, origin))

    def find_unsaved(self) -> list[Draft]:
        """Return the drafts of edits that this file has refused, the oldest first."""
        origins = reversed(self.store.read(all_origins).items())
        return [Draft(self.store, key, o) for key, o in origins if o.target == self.key]

    def keep_unsaved(self, base: str, text: str, title: str) -> None:
        """Put in the store what the file has refused. `base` is what the file has."""
        draft = Draft(self.store, origin=Origin(base, target=self.key))
        draft.replace(None, text, title)
        self.drop_unsaved()
        self.unsaved = [draft]

    def drop_unsaved(self) -> None:
        while self.unsaved:
            self.unsaved[-1].delete()
            self.unsaved.pop()
