"""A draft is work that has no file: a study, the editor's position, or a student's answers."""

import hashlib
import sqlite3
import time
from typing import NamedTuple

# Only the key of a study has no colon.
EDITOR, ANSWERS = "editor:", "answers:"
FILE, PRACTICE, TEXTS = "file:", "practice:", "texts:"
MAX_FINGERPRINTS = 1_000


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
    if ":" not in key.removeprefix(FILE):
        note_texts(db, key, [fingerprint(text)])


def fingerprint(text: str) -> str:
    return digest(text)[:12]


def noted_texts(db: sqlite3.Connection, study: str) -> list[str]:
    """Return the fingerprints of the texts that a study has had, the latest last."""
    return (read_draft(db, TEXTS + study) or "").split()


def note_texts(db: sqlite3.Connection, study: str, fingerprints: list[str]) -> None:
    """History does not keep every text, so only these tell an old backup from other edits."""
    noted = [old for old in noted_texts(db, study) if old not in fingerprints] + fingerprints
    write_draft(db, TEXTS + study, "", " ".join(noted[-MAX_FINGERPRINTS:]))


def delete_draft(db: sqlite3.Connection, key: str) -> None:
    db.execute("DELETE FROM drafts WHERE key = ?", (key,))


def study_drafts(db: sqlite3.Connection) -> list[DraftRow]:
    """Return the drafts of studies, the one that was edited last first."""
    query = "SELECT key, title, updated FROM drafts WHERE instr(key, ':') = 0 ORDER BY updated DESC"
    return list(map(DraftRow._make, db.execute(query)))
