"""A draft is work that has no file: a study, the editor's position, or a student's answers."""

import hashlib
import sqlite3
import time
from typing import NamedTuple

# Only the key of a study has no colon.
EDITOR, ANSWERS = "editor:", "answers:"


class DraftRow(NamedTuple):
    key: str
    title: str
    updated: float


def digest(text: str) -> str:
    """Return a key that stands for a text."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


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
    query = "SELECT key, title, updated FROM drafts WHERE instr(key, ':') = 0 ORDER BY updated DESC"
    return list(map(DraftRow._make, db.execute(query)))
