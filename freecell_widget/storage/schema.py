"""This module makes the store's tables, and brings those of older versions up to date."""

import re
import sqlite3
from contextlib import suppress
from typing import Any

from ..formats.rules_key import rules_key
from ..model.rules import Rules

VERSION = 2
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

# Version 1 knew a rule set by its name: that of a family, and then what differs from it.
_FAMILIES: dict[str, dict[str, Any]] = {
    "FreeCell": {},
    "Baker's Game": {"by_suit": True},
    "Eight Off": {"cells": 8, "by_suit": True, "kings_only": True, "dealt_cells": "aceg"},
    "Seahaven Towers": {"columns": 10, "by_suit": True, "kings_only": True, "dealt_cells": "bc"},
}


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """Bring a database to the current version, within its transaction. An empty one has 0."""
    if version < 1:
        for statement in _VERSION_1:
            db.execute(statement)
    if version < 2:
        for (name,) in db.execute("SELECT DISTINCT rules FROM games").fetchall():
            with suppress(KeyError, ValueError):  # A name that was damaged stays as it is.
                key = rules_key(rules_named_in_version_1(str(name)))
                db.execute("UPDATE games SET rules = ? WHERE rules = ?", (key, name))
    db.execute(f"PRAGMA user_version = {VERSION}")


def rules_named_in_version_1(name: str) -> Rules:
    """Return the rules behind a name such as "FreeCell (7 columns, 24 cards, kings only)"."""
    family, _, notes = name.partition(" (")
    options = dict(_FAMILIES[family])
    for count, noun in re.findall(r"(\d+) (column|cell|card)", notes):
        options |= {"ranks": int(count) // 4} if noun == "card" else {f"{noun}s": int(count)}
    if "kings only" in notes:
        options["kings_only"] = True
    if dealt := re.search(r"dealt to (?:no cell|(\w+))", notes):
        options["dealt_cells"] = dealt[1] or ""
    return Rules(**options)
