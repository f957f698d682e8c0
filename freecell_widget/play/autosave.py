"""Keeping one game in a store."""

import secrets
import sqlite3
import time
from typing import NamedTuple

from ..formats import game_file
from ..formats.game_file import SavedGame
from ..storage.store import Store, StoreError
from .records import GIVEN_UP, UNFINISHED, WON, new_bests


class Save(NamedTuple):
    """A row of the table of saves."""

    id: str
    game: str
    version: int
    text: str = ""

    @classmethod
    def first(cls, game: str) -> "Save":
        return cls(secrets.token_hex(8), game, 0)


class Autosave:
    """Writes the whole game each time, so a save that fails is made good by the next.

    Attributes:
        trouble: why the last save failed, or None.
        bests: what the win improved on, as sentences.
    """

    def __init__(self, store: Store, save: Save, stored: SavedGame | None = None) -> None:
        self.store, self.save, self._stored = store, save, stored
        self.trouble: str | None = None
        self.bests: list[str] = []

    def keep(self, game: SavedGame, level: str | None, moves: int, outcome: str) -> None:
        """Store the game as it stands. A game that has not been started is not stored."""
        if not (game.actions or game.undone or self.save.version):
            return
        text, start = game_file.dumps(game), game.start
        values: dict[str, object] = {
            "game": self.save.game,
            "rules": start.rules.name,
            "deal": start.number,
            "level": level,
            "daily": game.daily and game.daily.isoformat(),
            "now": time.time(),
            "outcome": outcome,
            "moves": moves,
            "seconds": game.seconds,
            "assisted": game.assisted,
            "text": text,
            "played": self._stored is None or self._stored.actions != game.actions,
        }
        try:
            self.save, bests = self.store.write(lambda db: self._write(db, values))
            self.bests, self.trouble, self._stored = bests or self.bests, None, game
        except StoreError as error:
            self.trouble = f"This game is not being saved. {error}"

    def _write(self, db: sqlite3.Connection, values: dict[str, object]) -> tuple[Save, list[str]]:
        db.execute(
            f"""INSERT OR IGNORE INTO games VALUES
            (:game, :rules, :deal, :level, :daily, :now, NULL, '{UNFINISHED}', 0, 0, 0)""",
            values,
        )
        # A won game's row never changes again, so the win counts once. One that was given up
        # keeps its place in the streaks unless another kernel goes on to win it.
        changed = db.execute(
            f"""UPDATE games SET moves = :moves, seconds = :seconds,
                assisted = assisted OR :assisted, level = coalesce(:level, level),
                ended = CASE WHEN :outcome = '{WON}' THEN :now
                    WHEN :outcome = '{GIVEN_UP}' THEN coalesce(ended, :now) ELSE ended END,
                outcome = CASE WHEN :outcome = '{UNFINISHED}' THEN outcome ELSE :outcome END
            WHERE id = :game AND outcome != '{WON}'""",
            values,
        ).rowcount
        save = self.save
        stored = db.execute("SELECT version FROM saves WHERE id = ?", (save.id,)).fetchone()
        # If another kernel has moved this save on, both lines of play are kept. But a table that is
        # merely still open must not put its old position before the newer one.
        overtaken = stored not in (None, (save.version,))
        if overtaken and not values["played"]:
            return save, []
        name = secrets.token_hex(8) if overtaken else save.id
        is_open = bool(changed) and values["outcome"] == UNFINISHED
        db.execute(
            "REPLACE INTO saves VALUES (:id, :game, :version, :now, :open, :text)",
            values | {"id": name, "version": save.version + 1, "open": is_open},
        )
        bests = new_bests(db, save.game) if changed and values["outcome"] == WON else []
        return Save(name, save.game, save.version + 1), bests


def open_saves(store: Store, count: int = 20) -> list[tuple[Save, bool]]:
    """The saves played most lately of games not yet won, each with its game's assisted mark."""
    query = f"""SELECT saves.id, game, version, text, assisted FROM saves
        JOIN games ON games.id = game WHERE open AND outcome != '{WON}'
        ORDER BY updated DESC, saves.rowid DESC LIMIT ?"""
    rows = store.read(lambda db: db.execute(query, (count,)).fetchall())
    return [(Save(*row[:4]), bool(row[4])) for row in rows]


def texts_of_games(store: Store) -> list[str]:
    """The text of every save, the latest first."""
    query = "SELECT text FROM saves ORDER BY updated DESC, rowid DESC"
    return store.read(lambda db: [text for (text,) in db.execute(query)])
