"""This module makes the store's tables, and brings those of older versions up to date."""

import sqlite3

VERSION = 3
APPLICATION_ID = int.from_bytes(b"FCel")
# A game has one row for the records. It has several saves if several kernels played it at once.
_VERSION_1 = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, rules TEXT NOT NULL, deal INTEGER, level TEXT, daily TEXT,
        started REAL NOT NULL, ended REAL, outcome TEXT NOT NULL,
        moves INTEGER NOT NULL, seconds REAL NOT NULL, assisted INTEGER NOT NULL)""",
    """CREATE TABLE saves (
        id TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games, version INTEGER NOT NULL,
        updated REAL NOT NULL, open INTEGER NOT NULL, text TEXT NOT NULL)""",
    "CREATE INDEX open_saves ON saves (updated) WHERE open",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
)

# A draft is work that has no file of its own. An attempt is one puzzle in the trainer.
_VERSION_3 = (
    """CREATE TABLE drafts (
        key TEXT PRIMARY KEY, title TEXT NOT NULL, updated REAL NOT NULL, text TEXT NOT NULL)""",
    """CREATE TABLE attempts (
        puzzle TEXT NOT NULL, time REAL NOT NULL, solved INTEGER NOT NULL, rating REAL NOT NULL)""",
    "CREATE INDEX saves_of_games ON saves (game)",
)


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Bring a database to the current version, within its transaction. An empty one has 0."""
    if version < 1:
        for statement in _VERSION_1:
            db.execute(statement)
    if version < 3:
        for statement in _VERSION_3:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {VERSION}")
