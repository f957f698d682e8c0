"""This module reads the whole store as plain rows, and writes the rows that have changed."""

import sqlite3
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .attempts import Attempt, add_attempt, all_attempts
from .draft_groups import Draft
from .games import GameRow

TICK = (
    "lesson "  # The name of a setting begins with this if it is the tick of a lesson or exercise.
)


class Save(NamedTuple):
    game: str
    version: int
    updated: float
    open: bool
    text: str


class Setting(NamedTuple):
    value: int


# A table that has a key is here with the name of that column, and the type of the rest of a row.
KEYED: dict[str, tuple[str, Any]] = {
    "games": ("id", GameRow),
    "saves": ("id", Save),
    "drafts": ("key", Draft),
    "settings": ("name", Setting),
}


@dataclass
class Tables:
    games: dict[str, GameRow] = field(default_factory=dict)
    saves: dict[str, Save] = field(default_factory=dict)
    drafts: dict[str, Draft] = field(default_factory=dict)
    settings: dict[str, Setting] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)

    def copy(self) -> "Tables":
        return Tables(**{name: rows.copy() for name, rows in vars(self).items()})


def read_tables(db: sqlite3.Connection) -> Tables:
    tables = Tables(attempts=all_attempts(db))
    for name, (key, kind) in KEYED.items():
        rows = db.execute(f"SELECT {key}, {', '.join(kind._fields)} FROM {name} ORDER BY rowid")
        getattr(tables, name).update((found, kind._make(rest)) for found, *rest in rows)
    return tables


def write_changes(db: sqlite3.Connection, old: Tables, new: Tables) -> None:
    """Turn a store that has `old` into one that has `new`. Attempts are only ever added."""
    for name, (key, kind) in KEYED.items():
        before, after, columns = getattr(old, name), getattr(new, name), [key, *kind._fields]
        gone = [(found,) for found in before if found not in after]
        db.executemany(f"DELETE FROM {name} WHERE {key} = ?", gone)
        db.executemany(
            f"REPLACE INTO {name} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})",
            [(found, *row) for found, row in after.items() if before.get(found) != row],
        )
    for attempt in new.attempts[len(old.attempts) :]:
        add_attempt(db, attempt)
