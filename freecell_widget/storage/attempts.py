"""These are the rows of the trainer's attempts."""

import sqlite3
from typing import NamedTuple


class Attempt(NamedTuple):
    """`rating` is the player's after the attempt."""

    puzzle: str
    time: float
    solved: bool
    rating: float


def all_attempts(db: sqlite3.Connection) -> list[Attempt]:
    return list(map(Attempt._make, db.execute("SELECT * FROM attempts ORDER BY rowid")))


def add_attempt(db: sqlite3.Connection, attempt: Attempt) -> None:
    db.execute("INSERT INTO attempts VALUES (?, ?, ?, ?)", attempt)
