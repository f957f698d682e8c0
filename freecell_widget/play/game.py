"""A game is a cursor on a tree of moves, with a clock."""

from __future__ import annotations

import datetime
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Self

from ..advice.hints import Hint
from ..formats import game_file
from ..formats.game_file import SavedGame
from ..model.arguments import flag, positive, shown, whole_number
from ..model.board import Board, title
from ..model.english import counted
from ..model.errors import FreeCellError, IllegalMoveError
from ..model.line import Line, Played, moves_home, play_out
from ..model.move import Moves, each_move
from ..model.tree import Node
from ..solver.players import DEFAULT_PLAYER, player_name
from ..storage.games import delete_game
from ..storage.store import Store, StoreOption
from .clock import Clock
from .history import History
from .session import Session
from .signal import Signal

HINT_SECONDS = 20

EventKind = Literal["play", "undo", "redo", "restart", "autoplay", "assisted"]


@dataclass(frozen=True)
class GameEvent:
    """A game tells its listeners what happened, and on which node it was before."""

    kind: EventKind
    before: Node


class Game:
    """A game of FreeCell has unlimited Undo, and keeps every line that was tried.

    Args:
        board: a Board or a deal number.
        autoplay: whether safe cards go home after each move.
        store: where to keep the game after every action, for Continue and the records: True for
            your own store, or a path. By default nothing is written.

    >>> game = Game(1, autoplay=True)
    >>> game.play("6a 6b")
    >>> str(game.line), game.move_count
    ('6a 6b 6h 6h bh', 2)
    >>> game.undo()
    True
    >>> game.play("1b")
    >>> str(game.line), game.node.parent.variations
    ('6a 1b', (<Node: 6b>, <Node: 1b>))
    """

    def __init__(
        self, board: Board | int, *, autoplay: bool = False, store: StoreOption = None
    ) -> None:
        self._history = History(Node(board))
        self._autoplay, self._assisted = flag(autoplay, "autoplay"), False
        self._date: datetime.date | None = None
        self._clock = Clock()
        self._clock_before_restart: Clock | None = None
        self._events: Signal[GameEvent] = Signal()
        self.session = Session(self)
        self.session.keep_in(Store.open(store))

    @property
    def node(self) -> Node:
        """The game is on this Node of its tree, which has every move that was played or undone."""
        return self._history.node

    @property
    def start(self) -> Board:
        """This is the board as it was dealt."""
        return self._history.root.board

    @property
    def board(self) -> Board:
        """This is the board now."""
        return self.node.board

    @property
    def line(self) -> Line:
        """The line has the moves that stand, with those that autoplay made."""
        return self.node.line

    @property
    def move_count(self) -> int:
        """This many moves stand. A run is one, and a card sent home is none."""
        return self.node.move_count

    @property
    def clock(self) -> Clock:
        """The clock can be paused while nobody is looking at the game."""
        return self._clock

    @property
    def seconds(self) -> float:
        """This is the time played. The clock starts at the first move and stops at the win."""
        return self._clock.seconds

    @property
    def date(self) -> datetime.date | None:
        """A daily deal has its date here, and any other game has None."""
        return self._date

    @property
    def lock(self) -> threading.RLock:
        """Every action holds this lock. Hold it to keep other threads from acting in between."""
        return self.session.lock

    @property
    def assisted(self) -> bool:
        """This is True once a hint or a solution was given. Undo and Restart do not clear it."""
        return self._assisted

    @property
    def autoplay(self) -> bool:
        """If this is True, safe cards go home after each move."""
        return self._autoplay

    @autoplay.setter
    def autoplay(self, value: bool) -> None:
        with self.lock:
            if flag(value, "autoplay") != self._autoplay:
                self._autoplay = value
                self._emit("autoplay", self.node)

    @property
    def can_undo(self) -> bool:
        """This is True if there is an action to take back."""
        return bool(self._history.done)

    @property
    def can_redo(self) -> bool:
        """This is True if there is an undone action to make again."""
        return bool(self._history.undone)

    @property
    def is_restarted(self) -> bool:
        """This is True from Restart until the next move or Redo."""
        return self._clock_before_restart is not None

    @property
    def can_finish(self) -> bool:
        """This is True if cards are left and all of them can go straight home."""
        return any(board.is_won for _, board in moves_home(self.board, Board.is_next))

    def subscribe(self, listener: Callable[[GameEvent], object]) -> Callable[[], None]:
        """Call `listener(event)` after each change, and return a function that ends the calls.

        `event.kind` is "play", "undo", "redo", "restart", "autoplay" or "assisted", and
        `event.before` is the Node on which the game was. The listener runs holding `lock`.
        """
        if not callable(listener):
            raise FreeCellError(f"A listener must be a function, not {shown(listener)}.")
        return self._events.subscribe(listener)

    def play(self, moves: Moves) -> None:
        """Play one move or several, each an action of its own. If one is illegal, none is made.

        A Line has its own moves home, so autoplay waits for its end. One that wins, such as the
        solver's, makes the game an assisted one.
        """
        with self.lock:
            board, is_line = self.board, isinstance(moves, Line)
            if isinstance(moves, Line) and moves.start != board:
                raise IllegalMoveError("That line starts from another position than the game's.")
            actions, listed = [], list(each_move(moves))
            for number, written in enumerate(listed, 1):
                move = board.resolve(written)
                if reason := board.why_not(move):
                    where = f"Move {number} ({written}): " if len(listed) > 1 else ""
                    raise IllegalMoveError(where + reason)
                autoplay = self._autoplay and (not is_line or number == len(listed))
                actions.append(play_out(board, move, autoplay=autoplay))
                board = actions[-1][-1][1]
            self._assisted |= is_line and board.is_won and bool(listed)
            self._add_actions(actions)

    def collect(self) -> int:
        """Send home every safe card, as one action, and return how many went."""
        with self.lock:
            if played := list(moves_home(self.board)):
                self._add_actions([played])
            return len(played)

    def finish(self) -> None:
        """Send all that is left home, as one action. It is an error unless `can_finish`."""
        with self.lock:
            if self.can_finish:
                self._add_actions([list(moves_home(self.board, Board.is_next))])
            elif not self.board.is_won:
                raise IllegalMoveError("Not every card that is left can go straight home yet.")

    def undo(self, count: int = 1) -> bool:
        """Take back `count` actions, or as many as there are, and return whether there was one."""
        count = whole_number(count, "The number of Undos", 1)
        with self.lock:
            before = self.node
            self._history.undo(count)
            return self._after_moving("undo", before)

    def redo(self) -> bool:
        """Make the last undone action again, and return whether there was one."""
        with self.lock:
            before = self.node
            if self.can_redo:
                self._clock = self._clock_before_restart or self._clock
                self._history.redo()
            return self._after_moving("redo", before)

    def go_to(self, node: Node) -> None:
        """Go to any Node of the game's tree, by undoing and playing as far as that takes.

        Autoplay adds nothing, and each move that is played is an action of its own.
        """
        if not isinstance(node, Node):
            raise FreeCellError(f"Expected a Node, such as game.node.parent, not {shown(node)}.")
        with self.lock:
            before = self.node
            self._after_moving("play" if self._history.go_to(node) else "undo", before)

    def restart(self) -> None:
        """Go back to the deal and reset the clock. Redo can still bring back moves and time."""
        with self.lock:
            before = self.node
            self._history.rewind(self._history.root)
            self._clock._set_running(False)
            self._clock_before_restart = self._clock_before_restart or self._clock
            self._clock = Clock()
            self._emit("restart", before)

    def mark_assisted(self) -> None:
        """Note that the player has had help, so that a win sets no best."""
        with self.lock:
            if not self._assisted:
                self._assisted = True
                self._emit("assisted", self.node)

    def hint(
        self,
        *,
        seconds: float = HINT_SECONDS,
        cancel: threading.Event | None = None,
        player: str = DEFAULT_PLAYER,
    ) -> Hint:
        """Return a move on a short winning line, or the reason why there is none.

        Following only hints wins, never repeats a position, and takes no risk that a review by the
        same simulated `player` would mark.

        >>> Game(11982).hint().text
        'This deal cannot be won: every line was tried. The A♣, A♠ and 3♥ can never be uncovered.'
        """
        with self.lock:
            boards = [self.start, *(action.end.board for action in self._history.done)]
            line = self.line
        seconds = positive(seconds, "seconds")
        hint = self.session.adviser.hint(line, boards, seconds, cancel, player_name(player))
        if hint.kind not in ("won", "unknown") and not (cancel and cancel.is_set()):
            self.mark_assisted()
        return hint

    def snapshot(self) -> SavedGame:
        """Return the line that stands, what Redo would play, the other branches, and the state."""
        with self.lock:
            return SavedGame(
                start=self.start,
                actions=[action.text for action in self._history.done],
                undone=[action.text for action in reversed(self._history.undone)],
                autoplay=self.autoplay,
                assisted=self.assisted,
                seconds=(self._clock_before_restart or self.clock).seconds,
                daily=self.date,
                id=self.session.id,
                restarted=self.is_restarted,
                branches=self._history.branches(),
            )

    @classmethod
    def from_snapshot(cls, saved: SavedGame) -> Self:
        """Replay a saved game. One with an illegal move is refused."""
        game = cls(saved.start, autoplay=saved.autoplay)
        game._history.add_written([*saved.actions, *saved.undone])
        game._history.add_branches(saved.branches)
        game.session.id, game.session.was_won = saved.id or game.session.id, game.board.is_won
        game._history.undo(len(saved.undone))
        game._assisted, game._date = saved.assisted, saved.daily
        was_running = (game.can_undo or game.can_redo) and not (
            saved.restarted or game.board.is_won
        )
        game._clock = Clock(saved.seconds, paused=was_running)
        if saved.restarted:
            game._clock_before_restart, game._clock = game._clock, Clock()
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game, with its Undo history and branches, to a file that `Game.load` reads.

        >>> game = Game(617)
        >>> game.play("83")
        >>> game.save("game.txt")
        >>> Game.load("game.txt")
        <Game: FreeCell, deal 617, after 1 move>
        """
        game_file.write(path, self.snapshot())

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, store: StoreOption = None) -> Game:
        """Return the game in a file. Its clock stands still until it is played or shown."""
        game = cls.from_snapshot(game_file.read(path))
        game.session.keep_in(Store.open(store))
        return game

    @staticmethod
    def delete(id: str, *, store: StoreOption = True) -> None:
        """Remove a game from the records for good, by its id in `records(by="game")`.

        Streaks and bests are then counted without it.

        >>> Game(617, store=True).play("83")
        >>> Game.delete(fc.records(by="game").id[0])
        """
        opened = Store.open(store)
        if not (isinstance(id, str) and opened and opened.write(partial(delete_game, id))):
            damage = f" {opened.set_aside}" if opened and opened.set_aside else ""
            raise FreeCellError(f"The records have no game with the id {shown(id)}.{damage}")

    def _add_actions(self, actions: list[list[Played]]) -> None:
        before = self.node
        for played in actions:
            self._history.add(played)
        self._after_moving("play", before)

    def _after_moving(self, kind: EventKind, before: Node) -> bool:
        """Set the clock and tell the listeners, if the cursor has moved. Return whether it has."""
        if self.node is before:
            return False
        self.session.note_move(starts_again=kind == "play" and bool(self._clock_before_restart))
        self._clock_before_restart = None
        self._clock._set_running(not self.board.is_won)
        self._emit(kind, before)
        return True

    def _emit(self, kind: EventKind, before: Node) -> None:
        if kind == "autoplay":  # A setting is no play, and must not make this the latest game.
            self.session.save_time()
        else:
            self.session.save()
        self._events.emit(GameEvent(kind, before))

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a game of its own with the same history, on no table and in no store."""
        return type(self).from_snapshot, (self.snapshot()._replace(id=None),)

    def __repr__(self) -> str:
        return f"<Game: {progress_of(self)}>"

    def _repr_svg_(self) -> Any:
        return self.board._repr_svg_()


def progress_of(game: Game) -> str:
    state = "won in" if game.board.is_won else "after"
    return f"{title(game.start)}, {state} {counted(game.move_count, 'move')}"
