"""An autosave listens to a game, and writes it to a store after every change."""

from __future__ import annotations

import atexit
import hashlib
import secrets
import sqlite3
import time
import warnings
import weakref
from contextlib import suppress
from typing import TYPE_CHECKING

from ..formats import game_file
from ..formats.game_file import SavedGame
from ..formats.rules_text import write_rules
from ..grading import catalog
from ..model.board import Board
from ..model.dealing import deal
from ..model.errors import FreeCellError
from ..model.rules import FREECELL
from ..storage.games import (
    GIVEN_UP,
    UNFINISHED,
    WON,
    GameRow,
    SaveRow,
    first_save_text,
    write_game,
    write_save,
    write_time,
)
from ..storage.store import Store, StoreError
from .daily import daily_deal
from .records import new_bests
from .saved_games import saved_form

if TYPE_CHECKING:
    from .game import Game

_autosaves: weakref.WeakKeyDictionary[Game, Autosave] = weakref.WeakKeyDictionary()


def autosave_of(game: Game) -> Autosave | None:
    return _autosaves.get(game)


def start_autosave(game: Game, store: Store | None, *, warns: bool = True) -> None:
    """Keep a game in a store from now on, unless it is being kept already."""
    if store is not None and game not in _autosaves:
        autosave = Autosave(game, store)
        autosave.warns = warns
        autosave.write()


@atexit.register
def _write_running_clocks() -> None:
    for game in filter(None, (reference() for reference in _autosaves.keyrefs())):
        if game.clock.is_running and game.lock.acquire(timeout=1):
            try:
                _autosaves[game].write_time()
            finally:
                game.lock.release()


class Autosave:
    """An autosave writes the whole game each time, so the next write makes up for a failed one.

    Attributes:
        save: the row that is written. It is given for a game that came from the store.
        bounds: the deal's fewest cells, which give its level in the records, if they are known.
        bests: what the win improved on, as sentences.
        warns: whether trouble is a warning. A table turns this off, and shows `notice` instead.
    """

    def __init__(self, game: Game, store: Store, save: SaveRow | None = None) -> None:
        self._game: Game = weakref.proxy(game)  # The registry must not keep the game alive.
        self._store, self._error = store, ""
        self._stored_actions = saved_form(game).actions if save else None
        # A game that was won before it came here is not written, or its win would count twice.
        self._past_win = game._id if game._was_won and not save else None
        self.save = save or SaveRow(secrets.token_hex(8), game._id)
        self.bounds = catalog.look_up(game.start)
        self.bests: list[str] = []
        self.warns = True
        _autosaves[game] = self
        game.subscribe(lambda event: self.write())

    @property
    def notice(self) -> str | None:
        """The notice says why the last write failed, or that the store was damaged."""
        return self._error or self._store.set_aside

    @property
    def is_working(self) -> bool:
        """This is True unless the last write failed."""
        return not self._error

    @property
    def level(self) -> str | None:
        """The records give a level only to the numbered deals of FreeCell."""
        start = self._game.start
        if self.bounds is None or start.number is None or start.rules != FREECELL:
            return None
        return str(self.bounds.level(FREECELL.cells))

    @property
    def daily(self) -> str | None:
        """The records have this date for a daily deal. A game file can claim a false one."""
        date, start = self._game.date, self._game.start
        return date.isoformat() if date and start == deal(daily_deal(date)) else None

    def write(self, *, given_up: bool = False) -> None:
        """Store the game as it stands. A game that has not been started is not stored."""
        game = saved_form(self._game)
        if game.id != self.save.game:  # The deal is being played again after a win.
            self.save = SaveRow(secrets.token_hex(8), self._game._id)
        if not self._game.board.is_won:
            self.bests = []
        if game.id == self._past_win or not (game.actions or game.undone or self.save.version):
            return
        notice, row = self.notice, self._row(game, given_up)
        try:
            self.save, bests = self._store.write(lambda db: self._write_rows(db, game, row))
            self.bests, self._error, self._stored_actions = bests or self.bests, "", game.actions
        except StoreError as error:
            self._error = f"This game is not being saved. {error}"
        if self.warns and self.notice and self.notice != notice:
            warnings.warn(self.notice, stacklevel=2)

    def write_time(self) -> None:
        """Store the time since the last action. A failure is left for the next action to report."""
        if self._error:
            self.write()
        elif self.save.version and self._store.path.exists():
            game = saved_form(self._game)
            save = self.save._replace(text=game_file.dumps(game))
            with suppress(StoreError):
                self._store.write(lambda db: write_time(db, save, game.seconds))

    def _row(self, game: SavedGame, given_up: bool) -> GameRow:
        start, now = game.start, time.time()
        outcome = WON if self._game.board.is_won else GIVEN_UP if given_up else UNFINISHED
        return GameRow(
            started=now,
            ended=None if outcome == UNFINISHED else now,
            rules=write_rules(start.rules),
            deal=start.number,
            level=self.level,
            daily=self.daily,
            outcome=outcome,
            moves=self._game.move_count,
            seconds=game.seconds,
            assisted=game.assisted,
        )

    def _write_rows(
        self, db: sqlite3.Connection, game: SavedGame, row: GameRow
    ) -> tuple[SaveRow, list[str]]:
        if not self.save.version and _belongs_to_another_deal(db, self.save.game, game.start):
            # Somebody has edited the file. The new id is the same each time that it is loaded.
            digest = hashlib.sha256(ascii((game.id, game.start)).encode())
            self._game._id = new_id = digest.hexdigest()[:16]
            self.save, game = self.save._replace(game=new_id), game._replace(id=new_id)
        changed = write_game(db, self.save.game, row)
        save = write_save(
            db,
            self.save._replace(updated=time.time(), text=game_file.dumps(game)),
            is_open=changed and row.outcome == UNFINISHED,
            has_moved=self._stored_actions != game.actions,
        )
        return save, new_bests(db, save.game) if changed and row.outcome == WON else []


def _belongs_to_another_deal(db: sqlite3.Connection, game_id: str, start: Board) -> bool:
    text = first_save_text(db, game_id)
    try:
        return text is not None and game_file.loads(text).start != start
    except (FreeCellError, TypeError):
        return False
