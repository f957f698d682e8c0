"""Each tab works on its own copy of the store, and the page keeps that file in the browser."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ..storage.games import WON

_WON_GAMES = f"SELECT id FROM main.games WHERE outcome = '{WON}'"


class SharedStore:
    """This tells the page when the copy has changed, and takes in what other tabs have stored."""

    def __init__(self, path: Path) -> None:
        self.path, self._sent = path, b""

    def changed_file(self) -> bytes | None:
        """Return the file, if it differs from what the page has."""
        if (data := self._read()) == self._sent:
            return None
        self._sent = data
        return data

    def merge(self, base: bytes, theirs: bytes) -> None:
        """Take another tab's file. Rows that were changed here since `base` are kept."""
        mine, self._sent = self._read(), theirs
        self.path.write_bytes(theirs)
        if mine != base:
            # A file that is damaged or from a newer release is left to the store, which says so.
            with suppress(sqlite3.Error), closing(sqlite3.connect(self.path)) as db, db:
                _apply_changes(db, base, mine)

    def _read(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""


def _apply_changes(db: sqlite3.Connection, base: bytes, mine: bytes) -> None:
    for name, data in {"base": base, "mine": mine}.items():
        db.execute(f"ATTACH ':memory:' AS {name}")
        if data:
            db.deserialize(data, name=name)
    for (table,) in db.execute(
        "SELECT name FROM mine.sqlite_master WHERE type = 'table'"
    ).fetchall():
        db.execute(f"CREATE TABLE IF NOT EXISTS base.{table} AS SELECT * FROM mine.{table} LIMIT 0")
        query = "SELECT name FROM pragma_table_info(?, 'mine') WHERE pk"
        for (key,) in db.execute(query, (table,)).fetchall():
            gone = f"SELECT {key} FROM base.{table} EXCEPT SELECT {key} FROM mine.{table}"
            db.execute(f"DELETE FROM main.{table} WHERE {key} IN ({gone})")
        new = f"SELECT * FROM mine.{table} EXCEPT SELECT * FROM base.{table}"
        if table == "games":  # A won game's row is final.
            new += f" EXCEPT SELECT * FROM mine.games WHERE id IN ({_WON_GAMES})"
        db.execute(f"REPLACE INTO main.{table} {new}")
