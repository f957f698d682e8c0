"""An autosave writes snapshots of a game to a store."""

import hashlib
import secrets
import sqlite3
import time
import warnings
from contextlib import suppress

from ..formats import game_file
from ..formats.game_file import SavedGame
from ..formats.rules_text import write_rules
from ..model.board import Board
from ..model.errors import FreeCellError
from ..storage.games import (
    UNFINISHED,
    WON,
    GameRow,
    SaveRow,
    first_save_text,
    games_with_texts,
    is_outdated,
    one_game,
    write_game,
    write_save,
    write_time,
)
from ..storage.store import Store, StoreError
from .daily import recorded_date
from .records import new_bests


class Autosave:
    """An autosave writes the whole game each time, so the next write makes up for a failed one.

    Attributes:
        save: the row that is written. It is given for a game that came from the store.
        bests: what the win improved on, as sentences.
        error: why the last write failed, or else it is empty.
        warns: whether trouble is a warning. A table turns this off, and shows `notice` instead.
    """

    def __init__(self, store: Store, game: SavedGame, save: SaveRow | None, *, warns: bool) -> None:
        self._store, self.error, self.warns = store, "", warns
        self._stored_actions = game.actions if save else None
        self.save = save or _new_save(game)
        self.bests: list[str] = []

    @property
    def notice(self) -> str | None:
        """The notice says why the last write failed, or that the store was damaged."""
        return self.error or self._store.set_aside

    def write(self, game: SavedGame, outcome: str, moves: int, level: str | None) -> None:
        """Store the game as it stands. A game that has not been started is not stored."""
        if game.id != self.save.game:  # The deal is being played again after a win.
            self.save = _new_save(game)
        if outcome != WON:
            self.bests = []
        if not (game.actions or game.undone or self.save.version):
            return
        notice, now = self.notice, time.time()
        row = GameRow(
            started=now,
            ended=None if outcome == UNFINISHED else now,
            rules=write_rules(game.start.rules),
            deal=game.start.number,
            level=level,
            daily=recorded_date(game.daily, game.start),
            outcome=outcome,
            moves=moves,
            seconds=game.seconds,
            assisted=game.assisted,
        )
        try:
            self.save, bests = self._store.write(lambda db: self._write_rows(db, game, row))
            self.bests, self.error, self._stored_actions = bests or self.bests, "", game.actions
        except StoreError as error:
            self.error = f"This game is not being saved. {error}"
        if self.warns and self.notice and self.notice != notice:
            warnings.warn(self.notice, stacklevel=2)

    def write_time(self, game: SavedGame) -> None:
        """Store the time since the last action. A failure is left for the next action to report."""
        if self.save.version and self._store.path.exists():
            save = self.save._replace(text=game_file.dumps(game))
            with suppress(StoreError):
                self._store.write(lambda db: write_time(db, save, game.seconds))

    def recorded_win(self) -> GameRow | None:
        """Return the game's row if the records have it as won."""
        with suppress(StoreError):
            found = self._store.read(lambda db: games_with_texts(db, game_id=self.save.game))
            return next((row for _, row, _ in found if row.outcome == WON), None)
        return None

    def _write_rows(
        self, db: sqlite3.Connection, game: SavedGame, row: GameRow
    ) -> tuple[SaveRow, list[str]]:
        if not self.save.version and _belongs_to_another_deal(db, self.save.game, game.start):
            # Somebody has edited the file. The new id is the same each time that it is loaded.
            digest = hashlib.sha256(ascii((game.id, game.start)).encode())
            new_id = digest.hexdigest()[:16]
            self.save, game = self.save._replace(game=new_id), game._replace(id=new_id)
        has_moved = self._stored_actions != game.actions
        if not has_moved and is_outdated(db, self.save):  # The record is of the newer position.
            stored = one_game(db, self.save.game)
            row = row._replace(moves=stored.moves, seconds=stored.seconds)
        changed = write_game(db, self.save.game, row)
        save = write_save(
            db,
            self.save._replace(updated=time.time(), text=game_file.dumps(game)),
            is_open=changed and row.outcome == UNFINISHED,
            has_moved=has_moved,
        )
        return save, new_bests(db, save.game) if changed and row.outcome == WON else []


def _new_save(game: SavedGame) -> SaveRow:
    return SaveRow(secrets.token_hex(8), str(game.id))


def _belongs_to_another_deal(db: sqlite3.Connection, game_id: str, start: Board) -> bool:
    text = first_save_text(db, game_id)
    try:
        return text is not None and game_file.loads(text).start != start
    except FreeCellError:
        return False
