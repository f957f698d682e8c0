"""These are the rows of games and saves, and every query on them."""

import json
import secrets
import sqlite3
import time
from functools import lru_cache
from typing import Any, NamedTuple

from ..formats.rules_text import stored_rules, write_rules
from ..model.errors import FreeCellError

UNFINISHED, WON, GIVEN_UP = "unfinished", "won", "given up"


class GameRow(NamedTuple):
    """A game has one row for the records. `rules` is the text of its rule set."""

    started: float
    ended: float | None
    rules: str
    deal: int | None
    level: str | None
    daily: str | None
    outcome: str
    moves: int
    seconds: float
    assisted: bool


class SaveRow(NamedTuple):
    """A save is one line of play of a game, as the text of a game file. Each write is a version."""

    id: str
    game: str
    version: int = 0
    updated: float = 0.0
    text: str = ""


_GAME_COLUMNS = ", ".join(GameRow._fields)


@lru_cache
def _rules_text(stored: object) -> str:
    """Return the one text of a row's rules, which may also be their name or their fields as JSON.

    Pages of earlier releases still write such rows, so the store cannot be converted once for all.
    """
    text = str(stored)
    try:
        return write_rules(stored_rules(json.loads(text) if text.startswith("{") else text))
    except (FreeCellError, json.JSONDecodeError):
        return text


def _game_row(values: Any) -> GameRow:
    row = GameRow._make(values)
    return row._replace(rules=_rules_text(row.rules))


def all_games(db: sqlite3.Connection) -> list[GameRow]:
    """Return every game, in the order in which they ended, or else began."""
    query = f"SELECT {_GAME_COLUMNS} FROM games ORDER BY coalesce(ended, started), rowid"
    return list(map(_game_row, db.execute(query)))


def one_game(db: sqlite3.Connection, game_id: str) -> GameRow:
    row = db.execute(f"SELECT {_GAME_COLUMNS} FROM games WHERE id = ?", (game_id,)).fetchone()
    return _game_row(row)


def best_results(
    db: sqlite3.Connection, other_than: str, alike: dict[str, object]
) -> tuple[int | None, float | None]:
    """Return the fewest moves and the least time of the unassisted wins with these values.

    The value True stands for any value at all.
    """
    db.create_function("rules_text", 1, _rules_text)
    tests = [f"{n} IS NOT NULL" if value is True else f"{n} = :{n}" for n, value in alike.items()]
    query = f"""SELECT min(moves), min(seconds) FROM (SELECT id, rules_text(rules) AS rules,
            deal, level, daily, outcome, moves, seconds, assisted FROM games)
        WHERE {" AND ".join(tests)} AND outcome = '{WON}' AND NOT assisted AND id != :id"""
    moves, seconds = db.execute(query, alike | {"id": other_than}).fetchone()
    return moves, seconds


def write_game(db: sqlite3.Connection, game_id: str, game: GameRow) -> bool:
    """Write how a game stands, and return False if its row was final already.

    A won game's row never changes again, so the win counts once. One that was given up keeps its
    place in the streaks unless another kernel goes on to win it.
    """
    values = game._asdict() | {"id": game_id}
    db.execute(
        f"""INSERT OR IGNORE INTO games VALUES
        (:id, :rules, :deal, :level, :daily, :started, NULL, '{UNFINISHED}', 0, 0, 0)""",
        values,
    )
    changed = db.execute(
        f"""UPDATE games SET moves = :moves, seconds = :seconds,
            assisted = assisted OR :assisted, level = coalesce(:level, level),
            ended = CASE WHEN :outcome = '{WON}' THEN :ended ELSE coalesce(ended, :ended) END,
            outcome = CASE WHEN :outcome = '{UNFINISHED}' THEN outcome ELSE :outcome END
        WHERE id = :id AND outcome != '{WON}'""",
        values,
    )
    return changed.rowcount > 0


def is_outdated(db: sqlite3.Connection, save: SaveRow) -> bool:
    """Return whether another kernel has moved a save on, or a backup has replaced it."""
    if stored := db.execute("SELECT version FROM saves WHERE id = ?", (save.id,)).fetchone():
        return bool(stored[0] != save.version)
    return save.version > 0 and first_save_text(db, save.game) is not None


def write_save(db: sqlite3.Connection, save: SaveRow, *, is_open: bool, has_moved: bool) -> SaveRow:
    """Write the next version of a save, and return the row to go on from.

    If the save is outdated, both lines of play are kept. But a table that is merely still open
    must not put its old position before the newer one.
    """
    if is_outdated(db, save):
        if not has_moved:
            return save
        save = save._replace(id=secrets.token_hex(8))
    save = save._replace(version=save.version + 1)
    db.execute(
        "REPLACE INTO saves VALUES (:id, :game, :version, :updated, :open, :text)",
        save._asdict() | {"open": is_open},
    )
    return save


def write_time(db: sqlite3.Connection, save: SaveRow, seconds: float) -> None:
    """Write a save in which only the clock has changed, unless another kernel has moved it on.

    This is no new version, and does not make the game the one that was played last.
    """
    query = "UPDATE saves SET text = :text WHERE id = :id AND version = :version"
    if db.execute(query, save._asdict()).rowcount:
        query = f"UPDATE games SET seconds = ? WHERE id = ? AND outcome != '{WON}'"
        db.execute(query, (seconds, save.game))


def touch_save(db: sqlite3.Connection, save: SaveRow) -> None:
    """Make a save the latest. This is no new version."""
    db.execute("UPDATE saves SET updated = ? WHERE id = ?", (time.time(), save.id))


def open_saves(db: sqlite3.Connection, count: int) -> list[tuple[SaveRow, bool]]:
    """Return the latest saves of games that are not won, each with its game's assisted mark."""
    query = f"""SELECT saves.id, game, version, updated, text, assisted FROM saves
        JOIN games ON games.id = game WHERE open AND outcome != '{WON}'
        ORDER BY updated DESC, saves.rowid DESC LIMIT ?"""
    return [(SaveRow(*row), bool(assisted)) for *row, assisted in db.execute(query, (count,))]


def first_save_text(db: sqlite3.Connection, game_id: str) -> str | None:
    """Return the text of one save of a game, or None if the game is not in the store."""
    row = db.execute("SELECT text FROM saves WHERE game = ?", (game_id,)).fetchone()
    return row[0] if row else None


def outcomes(db: sqlite3.Connection) -> dict[str, str]:
    """Return how each game ended, by its id."""
    return dict(db.execute("SELECT id, outcome FROM games"))


def save_texts(db: sqlite3.Connection) -> list[str]:
    """Return the text of every save, the latest first."""
    query = "SELECT text FROM saves ORDER BY updated DESC, rowid DESC"
    return [text for (text,) in db.execute(query)]


def games_with_texts(
    db: sqlite3.Connection, count: int = -1, skip: int = 0, game_id: str | None = None
) -> list[tuple[str, GameRow, list[str]]]:
    """Return the id, the row and the saves of some games or of one, each the latest first."""
    query = f"""SELECT id, {_GAME_COLUMNS} FROM games WHERE id = coalesce(?, id)
        ORDER BY coalesce(ended, started) DESC, rowid DESC LIMIT ? OFFSET ?"""
    saves = "SELECT text FROM saves WHERE game = ? ORDER BY updated DESC, rowid DESC"
    return [
        (found, _game_row(row), [text for (text,) in db.execute(saves, (found,))])
        for found, *row in db.execute(query, (game_id, count, skip)).fetchall()
    ]


def mark_assisted(game_id: str, db: sqlite3.Connection) -> None:
    db.execute(f"UPDATE games SET assisted = 1 WHERE id = ? AND outcome != '{WON}'", (game_id,))


def delete_game(game_id: str, db: sqlite3.Connection) -> bool:
    """Remove a game with its saves, and return whether it was there."""
    db.execute("DELETE FROM saves WHERE game = ?", (game_id,))
    return db.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount > 0
