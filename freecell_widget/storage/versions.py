"""A version is the text that a study had before something replaced it.

Versions are rows of `drafts`, and not a table of their own, because the pages of one web site share
a store, and a page that was published earlier would stop saving if the schema changed.
"""

import json
import sqlite3
from typing import Literal, NamedTuple

from .drafts import TEXTS, delete_draft, digest, fingerprint, note_texts, noted_texts, write_draft

# This is what replaced a version. "opened" is the first edit after the study was opened.
Cause = Literal["edit", "opened", "python", "cell", "outside", "save", "restore"]

VERSION = "version:"

# Edits on the board have a limit of their own, so that they cannot push the other versions out.
MAX_VERSIONS, MAX_CHARACTERS = 50, 5_000_000


class Replaced(NamedTuple):
    """`summary` says in a few words how much the text held, and `edit` what a board did to it."""

    text: str
    cause: Cause
    summary: str
    edit: str = ""

    @property
    def title(self) -> str:
        return json.dumps([self.cause, self.summary, self.edit[:60]], ensure_ascii=False)


class Version(NamedTuple):
    key: str
    time: float
    size: int
    cause: Cause
    summary: str
    edit: str


def version_key(study: str, text: str) -> str:
    return f"{VERSION}{study}:{digest(text)}"


def versions_of(db: sqlite3.Connection, study: str) -> list[Version]:
    """Return the versions of the study with this key, the latest first."""
    query = """SELECT key, updated, title, length(text) FROM drafts WHERE key GLOB ?
        ORDER BY updated DESC, rowid DESC"""
    return [
        Version(key, time, size, *json.loads(title))
        for key, time, title, size in db.execute(query, (f"version:{study}:*",))
    ]


def add_version(db: sqlite3.Connection, study: str, replaced: Replaced) -> None:
    """Keep a version, and drop the oldest ones that are beyond the limits."""
    text, cause, summary, edit = replaced
    key = version_key(study, text)
    if same := next((version for version in versions_of(db, study) if version.key == key), None):
        if cause == "outside":  # Another board has made the change, and has given its true cause.
            return
        if cause == "edit" and same.cause != "edit":
            cause, edit = same.cause, same.edit
    write_draft(db, key, Replaced(text, cause, summary, edit).title, text)
    note_texts(db, study, [fingerprint(text)])
    alike = [v for v in versions_of(db, study) if (v.cause == "edit") == (cause == "edit")]
    size = 0
    for at, version in enumerate(alike):
        size += version.size
        if at >= MAX_VERSIONS or (at and size > MAX_CHARACTERS):
            db.execute("DELETE FROM drafts WHERE key = ?", (version.key,))


def delete_versions(db: sqlite3.Connection, study: str) -> None:
    db.execute("DELETE FROM drafts WHERE key GLOB ?", (f"version:{study}:*",))
    delete_draft(db, TEXTS + study)


def copy_versions(db: sqlite3.Connection, study: str, other: str) -> None:
    query = """INSERT OR IGNORE INTO drafts
        SELECT replace(key, :old, :new), title, updated, text FROM drafts WHERE key GLOB :all"""
    old, new = f"version:{study}:", f"version:{other}:"
    db.execute(query, {"old": old, "new": new, "all": f"{old}*"})
    if texts := noted_texts(db, study):
        note_texts(db, other, texts)
