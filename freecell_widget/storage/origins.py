"""An origin is the text that a board was given, from which a draft or a file has been edited.

With it, a later run of the cell can tell the cell's changes from the board's edits.
"""

import json
import sqlite3
from typing import NamedTuple

from .drafts import delete_draft, read_draft, write_draft

ORIGIN = "origin:"
MAX_UNEDITED = 100


class Origin(NamedTuple):
    """An origin has the same key as its draft.

    Attributes:
        text: the study as it was given.
        cell: the notebook cell that gave it, if that is known.
        run: the run of that cell.
        source: the file from which it was read, if any.
        target: the file in which the draft belongs, if that could not be written.
    """

    text: str
    cell: str = ""
    run: str = ""
    source: str = ""
    target: str = ""


def read_origin(db: sqlite3.Connection, key: str) -> Origin | None:
    text = read_draft(db, ORIGIN + key)
    return None if text is None else Origin(**json.loads(text))


def write_origin(db: sqlite3.Connection, key: str, origin: Origin) -> None:
    """Write an origin, and drop the oldest of those whose study was never edited."""
    write_draft(db, ORIGIN + key, "", json.dumps(origin._asdict()))
    query = f"""SELECT substr(key, {len(ORIGIN) + 1}) AS draft FROM drafts
        WHERE key GLOB '{ORIGIN}*' AND draft NOT IN (SELECT key FROM drafts)
        AND NOT EXISTS (SELECT 1 FROM drafts AS v WHERE v.key GLOB 'version:' || draft || ':*')
        ORDER BY updated DESC LIMIT -1 OFFSET {MAX_UNEDITED}"""
    for (unedited,) in db.execute(query).fetchall():
        delete_draft(db, ORIGIN + unedited)


def all_origins(db: sqlite3.Connection) -> dict[str, Origin]:
    """Return the origins by their keys, that of the draft which was edited last first."""
    query = f"""SELECT substr(origin.key, {len(ORIGIN) + 1}), origin.text FROM drafts AS origin
        LEFT JOIN drafts AS draft ON draft.key = substr(origin.key, {len(ORIGIN) + 1})
        WHERE origin.key GLOB '{ORIGIN}*' ORDER BY draft.updated DESC, draft.rowid DESC"""
    return {key: Origin(**json.loads(text)) for key, text in db.execute(query)}
