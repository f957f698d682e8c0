"""A game in progress: its history, its clock and its hints."""

from __future__ import annotations

import datetime
import os
import secrets
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from ..advice.hints import Adviser, Hint
from ..formats import game_file
from ..formats.game_file import SavedGame
from ..grading import catalog
from ..model.arguments import flag, positive, whole_number
from ..model.board import Board, title
from ..model.dealing import as_board
from ..model.english import counted
from ..model.errors import IllegalMoveError
from ..model.line import Line, Played, homeward, play_out, trusted_line
from ..model.move import Moves, each_move
from ..model.rules import FREECELL, HOME
from ..storage.store import Store, StoreOption
from .autosave import Autosave, Save, open_saves
from .clock import Clock
from .records import GIVEN_UP, UNFINISHED, WON

HINT_SECONDS = 20

# Some hosts handle clicks on another thread while a cell runs. Games and the tables that watch
# them call each other both ways, so they share one lock.
LOCK = threading.RLock()


class Action(NamedTuple):
    """What one Undo takes back, with the board and the move count after it."""

    played: tuple[Played, ...]
    board: Board
    move_count: int
    text: str = ""  # kept, since the whole game is saved after each action

    def then(self, played: Iterable[Played]) -> Action:
        """The action that follows this one."""
        played = tuple(played)
        count = self.move_count + sum(move.target != HOME for move, _ in played)
        return Action(played, played[-1][1], count, " ".join(str(move) for move, _ in played))


# Told of each change: the board before it, and the moves if it was made by playing them.
Watcher = Callable[[Board, Sequence[Played]], None]


class Game:
    """A game of FreeCell with unlimited Undo.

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
    >>> str(game.line)
    '6a'
    """

    def __init__(
        self, board: Board | int, *, autoplay: bool = False, store: StoreOption = None
    ) -> None:
        self._done = [Action((), as_board(board), 0)]
        self._undone: list[Action] = []
        self._autoplay = flag(autoplay, "autoplay")
        self._assisted = False
        self._date: datetime.date | None = None  # of a daily deal
        self._clock = Clock()
        self._restarted_clock: Clock | None = None
        self._adviser = Adviser()
        self._watchers: list[Watcher] = []
        self._bounds = catalog.look_up(self.start)  # a table grades other deals
        self._id, self._was_won = secrets.token_hex(8), False
        self._store: Store | None = None
        self._keeper: Autosave | None = None
        self._keep_in(Store.open(store))

    @property
    def start(self) -> Board:
        """The board as it was dealt."""
        return self._done[0].board

    @property
    def board(self) -> Board:
        """The board now."""
        return self._done[-1].board

    @property
    def line(self) -> Line:
        """The moves that stand, with those that autoplay made."""
        return trusted_line(self.start, _played(self._done[:]))

    @property
    def move_count(self) -> int:
        """Moves so far: a run is one, and a card sent home is none."""
        return self._done[-1].move_count

    @property
    def seconds(self) -> float:
        """Time played. The clock starts at the first move and stops at the win."""
        return self._clock.seconds

    @property
    def assisted(self) -> bool:
        """Whether a hint or a solution was ever given. Undo and Restart do not clear it."""
        return self._assisted

    @property
    def autoplay(self) -> bool:
        """Whether safe cards go home after each move."""
        return self._autoplay

    @autoplay.setter
    def autoplay(self, value: bool) -> None:
        with LOCK:
            if flag(value, "autoplay") != self._autoplay:
                self._autoplay = value
                self._changed(self.board)

    @property
    def can_undo(self) -> bool:
        """Whether there is an action to take back."""
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone action to make again."""
        return bool(self._undone)

    @property
    def can_finish(self) -> bool:
        """Whether cards are left and all of them can go straight home."""
        return any(board.is_won for _, board in homeward(self.board, Board.is_next))

    def play(self, moves: Moves) -> None:
        """Play one move or several, each an action of its own. If one is illegal, none is made.

        A Line has its own moves home, so autoplay waits for its end. One that wins, such as the
        solver's, makes the game an assisted one.
        """
        with LOCK:
            is_line = isinstance(moves, Line)
            if isinstance(moves, Line) and moves.start != self.board:
                raise IllegalMoveError("That line starts from another position than the game's.")
            actions, listed = [self._done[-1]], list(each_move(moves))
            for number, written in enumerate(listed, 1):
                board = actions[-1].board
                move = board.resolve(written)
                if reason := board.why_not(move):
                    where = f"Move {number} ({written}): " if len(listed) > 1 else ""
                    raise IllegalMoveError(where + reason)
                autoplay = self._autoplay and (not is_line or number == len(listed))
                actions.append(actions[-1].then(play_out(board, move, autoplay=autoplay)))
            self._assisted |= is_line and actions[-1].board.is_won and bool(listed)
            self._act(actions[1:])

    def collect(self) -> int:
        """Send home every safe card, as one action. Returns how many went."""
        with LOCK:
            if played := list(homeward(self.board)):
                self._act([self._done[-1].then(played)])
            return len(played)

    def finish(self) -> None:
        """Send all that is left home, as one action. It is an error unless `can_finish`."""
        with LOCK:
            if self.can_finish:
                self._act([self._done[-1].then(homeward(self.board, Board.is_next))])
            elif not self.board.is_won:
                raise IllegalMoveError("Not every card that is left can go straight home yet.")

    def undo(self, count: int = 1) -> bool:
        """Take back `count` actions, or as many as there are. Returns whether there was one."""
        count = whole_number(count, "The number of Undos", 1)
        with LOCK:
            before, had_one = self.board, self.can_undo
            for _ in range(min(count, len(self._done) - 1)):
                self._undone.append(self._done.pop())
            if had_one:
                self._clock.run(True)
                self._changed(before)
            return had_one

    def redo(self) -> bool:
        """Make the last undone action again. Returns whether there was one."""
        with LOCK:
            if not self._undone:
                return False
            self._clock = self._restarted_clock or self._clock
            self._advance([self._undone.pop()])
            return True

    def restart(self) -> None:
        """Go back to the deal and reset the clock. Redo can still bring back moves and time."""
        with LOCK:
            before = self.board
            self._undone += reversed(self._done[1:])
            del self._done[1:]
            self._clock.run(False)
            self._restarted_clock, self._clock = self._restarted_clock or self._clock, Clock()
            self._changed(before)

    def hint(self, *, seconds: float = HINT_SECONDS, cancel: threading.Event | None = None) -> Hint:
        """A move on a short winning line, or the reason why there is none.

        Following only hints wins, and never repeats a position.

        >>> Game(11982).hint().text
        'This deal cannot be won: every line was tried.'
        """
        history = [action.board for action in self._done[:]]
        hint = self._adviser.hint(history, positive(seconds, "seconds"), cancel)
        if hint.kind not in ("won", "unknown") and not (cancel and cancel.is_set()):
            self._assist()
        return hint

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game, with its Undo history, to a text file that `Game.load` reads.

        >>> game = Game(617)
        >>> game.play("83")
        >>> game.save("game.txt")
        >>> Game.load("game.txt")
        <Game: FreeCell, deal 617, after 1 move>
        """
        game_file.write(path, self._saved())

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, store: StoreOption = None) -> Game:
        """The game in a file. Its clock stands still until the next action."""
        game = cls._restored(game_file.read(path))
        game._keep_in(Store.open(store))
        game._keep()
        return game

    def _saved(self) -> SavedGame:
        with LOCK:
            done, undone = ([a.text for a in acts] for acts in (self._done[1:], self._undone[::-1]))
            clock = self._restarted_clock or self._clock
            return SavedGame(
                self.start,
                done,
                undone,
                self._autoplay,
                self._assisted,
                clock.seconds,
                self._date,
                self._id,
                self._restarted_clock is not None,
            )

    @classmethod
    def _restored(cls, saved: SavedGame) -> Game:
        game = cls(saved.start, autoplay=saved.autoplay)
        actions = game._done
        for number, text in enumerate(saved.actions + saved.undone, 1):
            try:
                line = Line(actions[-1].board, text)
            except ValueError as error:
                raise ValueError(f"This game file is damaged in action {number}. {error}") from None
            actions.append(actions[-1].then(zip(line.moves, line.boards[1:], strict=True)))
        standing = len(saved.actions) + 1
        game._done, game._undone = actions[:standing], actions[standing:][::-1]
        game._assisted, game._date, game._clock = saved.assisted, saved.daily, Clock(saved.seconds)
        game._id, game._was_won = saved.id or game._id, actions[-1].board.is_won
        if saved.restarted:
            game._restarted_clock, game._clock = game._clock, Clock()
        return game

    def _keep_in(self, store: Store | None) -> None:
        """Start keeping the game, unless it is kept already or its win is in the past."""
        self._store = self._store or store
        if self._store and not self._keeper and not self._was_won:
            self._keeper = Autosave(self._store, Save.first(self._id))

    def _keep(self, *, given_up: bool = False) -> None:
        if self._keeper is None:
            return
        start, before = self.start, self._keeper.trouble or self._keeper.store.set_aside
        ranked = self._bounds and start.number and start.rules == FREECELL
        level = str(self._bounds.level(start.rules.cells)) if self._bounds and ranked else None
        outcome = WON if self.board.is_won else GIVEN_UP if given_up else UNFINISHED
        self._keeper.keep(self._saved(), level, self.move_count, outcome)
        news = self._keeper.trouble or self._keeper.store.set_aside
        if news and news != before and not self._watchers:  # a table shows it itself
            warnings.warn(news, stacklevel=2)

    def _follow(self, line: Line) -> None:
        """Play a line from the board as it is written, which has autoplay's moves in it."""
        with LOCK:
            actions = [self._done[-1]]
            for step in zip(line.moves, line.boards[1:], strict=True):
                actions.append(actions[-1].then([step]))
            self._act(actions[1:])

    def _rewind(self, length: int) -> None:
        """Undo until at most `length` of the line's moves stand."""
        with LOCK:
            totals = accumulate(len(action.played) for action in self._done)
            if count := sum(total > length for total in totals):
                self.undo(count)

    def _assist(self) -> None:
        with LOCK:
            if not self._assisted:
                self._assisted = True
                self._changed(self.board)

    def _act(self, actions: list[Action]) -> None:
        if actions:
            if self._was_won and self._restarted_clock:  # a new attempt, for the records too
                self._id, self._was_won, self._keeper = secrets.token_hex(8), False, None
                self._keep_in(None)
            self._undone.clear()
            self._advance(actions)

    def _advance(self, actions: list[Action]) -> None:
        before = self.board
        self._done += actions
        self._restarted_clock = None
        self._was_won |= self.board.is_won
        self._clock.run(not self.board.is_won)
        self._changed(before, _played(actions))

    def _changed(self, before: Board, played: Sequence[Played] = ()) -> None:
        self._keep()
        for watcher in self._watchers[:]:
            watcher(before, played)

    def __copy__(self) -> Game:
        """A game of its own with the same history, on no table and in no store."""
        return self._restored(self._saved()._replace(id=None))

    def __deepcopy__(self, memo: object) -> Game:
        return self.__copy__()

    def __repr__(self) -> str:
        state = "won in" if self.board.is_won else "after"
        return f"<Game: {title(self.start)}, {state} {counted(self.move_count, 'move')}>"

    def _repr_svg_(self) -> Any:
        return self.board._repr_svg_()


def _played(actions: list[Action]) -> list[Played]:
    return [step for action in actions for step in action.played]


def unfinished(store: Store, but: Game | None = None) -> Iterator[Game]:
    """The games that can be continued, the latest first. Unreadable saves are left in the store."""
    emptied = []  # those whose moves were all taken back must not hide a game that is under way
    for save, assisted in open_saves(store):
        if but and but._id == save.game:
            continue
        try:
            game = Game._restored(game_file.loads(save.text))
        except (ValueError, TypeError):
            continue
        game._assisted |= assisted
        game._store, game._keeper = store, Autosave(store, save, game._saved())
        if game.can_undo:
            yield game
        else:
            emptied.append(game)
    yield from emptied
