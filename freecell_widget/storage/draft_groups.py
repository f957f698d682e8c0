"""Drafts whose keys begin alike are a group, which is read and written together."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from .drafts import delete_draft, write_draft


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
    """Write some drafts. None deletes one."""
    for key, draft in changes.items():
        if draft is None:
            delete_draft(db, key)
        else:
            write_draft(db, key, draft.title, draft.text)
