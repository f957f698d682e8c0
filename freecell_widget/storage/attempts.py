"""These are the rows of the trainer's attempts."""

import sqlite3
from typing import NamedTuple


class Attempt(NamedTuple):
    """`rating` is the player's after the attempt, in the store in which it was made."""

    puzzle: str
    time: float
    solved: bool
    rating: float


def all_attempts(db: sqlite3.Connection) -> list[Attempt]:
    """Return the attempts in time order. Two tabs that restore one backup add each row twice."""
    query = "SELECT * FROM attempts GROUP BY puzzle, time, solved, rating ORDER BY time, min(rowid)"
    return list(map(Attempt._make, db.execute(query)))


def add_attempt(db: sqlite3.Connection, attempt: Attempt) -> None:
    db.execute("INSERT INTO attempts VALUES (?, ?, ?, ?)", attempt)
