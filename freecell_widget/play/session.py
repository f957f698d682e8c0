"""A session saves a game, advises on it, and has its lock. Each game has one."""

import atexit
import secrets
import threading
import weakref
from functools import cached_property, partial
from typing import NamedTuple, Protocol

from ..advice.hints import Adviser
from ..formats.game_file import SavedGame
from ..grading import catalog
from ..grading.levels import Bounds
from ..model.board import Board
from ..model.rules import FREECELL
from ..model.tree import Node
from ..storage.games import GIVEN_UP, UNFINISHED, WON, SaveRow
from ..storage.store import Store
from .autosave import Autosave
from .clock import Clock


class Playable(Protocol):
    """A session needs only this of its game."""

    @property
    def start(self) -> Board: ...
    @property
    def node(self) -> Node: ...
    @property
    def clock(self) -> Clock: ...
    @property
    def assisted(self) -> bool: ...
    def snapshot(self) -> SavedGame: ...


class Win(NamedTuple):
    """The first win of an attempt is the one that counts, whatever is undone or shown after it."""

    moves: int
    seconds: float
    assisted: bool


class Session:
    """A session is told of every change to its game.

    Attributes:
        id: the records know an attempt at a deal by this, and count its win only once.
        was_won: whether this attempt has been won, even if that was taken back.
        win: that win, as the records have it.
        autosave: what writes the game to a store, if it is kept in one.
    """

    def __init__(self, game: Playable) -> None:
        self._game, self.lock = game, threading.RLock()
        self.id, self.was_won = secrets.token_hex(8), False
        self.win: Win | None = None
        self.autosave: Autosave | None = None
        self._uncounted_id: str | None = None

    @cached_property
    def adviser(self) -> Adviser:
        return Adviser()

    @cached_property
    def bounds(self) -> Bounds | None:
        """These are the fewest cells that solve the deal. Set them once they have been found."""
        return catalog.look_up(self._game.start)

    @property
    def level(self) -> str | None:
        """The records give a level only to the numbered deals of FreeCell."""
        start = self._game.start
        if self.bounds is None or start.number is None or start.rules != FREECELL:
            return None
        return str(self.bounds.level(FREECELL.cells))

    @property
    def is_saved(self) -> bool:
        """This is True if the game has a store, and the last write to it worked."""
        return self.autosave is not None and not self.autosave.error

    def keep_in(
        self, store: Store | None, save: SaveRow | None = None, *, warns: bool = True
    ) -> None:
        """Keep the game in a store from now on, unless it is in one. It may come from `save`."""
        if store is None or self.autosave:
            return
        self.autosave = Autosave(store, self._game.snapshot(), save, warns=warns)
        at_exit = atexit.register(partial(_save_running_clock, weakref.ref(self)))
        weakref.finalize(self, atexit.unregister, at_exit).atexit = False
        if save is None:
            # A game that was won before it came here is not written, or its win would count twice.
            self._uncounted_id = self.id if self.was_won else None
            self.save()

    def note_move(self, *, starts_again: bool) -> None:
        """The cursor has moved. A first move after a win and Restart begins a new attempt."""
        if starts_again and self.was_won:
            self.id, self.was_won, self.win = secrets.token_hex(8), False, None
        self.was_won |= self._game.node.board.is_won

    def save(self, *, given_up: bool = False) -> None:
        if self.autosave and self.id != self._uncounted_id:
            node = self._game.node
            outcome = WON if node.board.is_won else GIVEN_UP if given_up else UNFINISHED
            self.autosave.write(self._game.snapshot(), outcome, node.move_count, self.level)
            self.id = self.autosave.save.game
        if self.was_won:
            self._note_win()

    def _note_win(self) -> None:
        """Keep the figures of the win. The records may have one from before the game came here."""
        node = self._game.node
        if self.autosave and (row := self.autosave.recorded_win()):
            self.win = Win(row.moves, row.seconds, bool(row.assisted))
        elif self.win is None and node.board.is_won:
            self.win = Win(node.move_count, self._game.clock.seconds, self._game.assisted)

    def save_time(self) -> None:
        """Store the time since the last action, or all of the game if the last write failed."""
        if self.autosave and self.is_saved:
            self.autosave.write_time(self._game.snapshot())
        else:
            self.save()


def _save_running_clock(reference: "weakref.ref[Session]") -> None:
    if (
        (session := reference())
        and session._game.clock.is_running
        and session.lock.acquire(timeout=1)
    ):
        try:
            session.save_time()
        finally:
            session.lock.release()
