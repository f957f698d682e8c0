"""Drafts whose keys begin alike are a group, which is read and written together."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from .drafts import write_draft

DELETED = "deleted:"


class Draft(NamedTuple):
    title: str
    text: str
    updated: float


def read_group(db: sqlite3.Connection, prefix: str) -> dict[str, Draft]:
    """Return the drafts whose keys have this prefix, the one that was written last at the end."""
    query = """SELECT key, title, text, updated FROM drafts
        WHERE instr(key, ?) = 1 ORDER BY updated, rowid"""
    rows = db.execute(query, (prefix,))
    return {key: Draft(str(title), str(text), updated) for key, title, text, updated in rows}


def write_group(db: sqlite3.Connection, changes: Mapping[str, Draft | None]) -> None:
    """Write some drafts. None deletes one.

    A deleted draft leaves a mark with the time of its last change, so that an old backup does not
    bring back a practice game that was won, or answers that have been given a name.
    """
    delete = "UPDATE OR REPLACE drafts SET key = ? || key, title = '', text = '' WHERE key = ?"
    for key, draft in changes.items():
        if draft is None:
            db.execute(delete, (DELETED, key))
        else:
            write_draft(db, key, draft.title, draft.text)
