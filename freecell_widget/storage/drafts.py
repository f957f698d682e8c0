"""A draft is the text of a study, or of a position in the editor, that has no file of its own."""

import sqlite3
import time
from typing import NamedTuple

EDITOR = "editor"  # The editor's position has this key. Every other key is a study's.


class DraftRow(NamedTuple):
    key: str
    title: str
    updated: float


def read_draft(db: sqlite3.Connection, key: str) -> str | None:
    row = db.execute("SELECT text FROM drafts WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else None


def write_draft(db: sqlite3.Connection, key: str, title: str, text: str) -> None:
    title = title[:200].encode(errors="replace").decode()
    db.execute("REPLACE INTO drafts VALUES (?, ?, ?, ?)", (key, title, time.time(), text))


def delete_draft(db: sqlite3.Connection, key: str) -> None:
    db.execute("DELETE FROM drafts WHERE key = ?", (key,))


def study_drafts(db: sqlite3.Connection) -> list[DraftRow]:
    """Return the drafts of studies, the one that was edited last first."""
    query = "SELECT key, title, updated FROM drafts WHERE key != ? ORDER BY updated DESC"
    return list(map(DraftRow._make, db.execute(query, (EDITOR,))))
