"""The card table."""

from __future__ import annotations

import datetime
import itertools
import textwrap
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeVar

import traitlets

from ..analysis.grading import Bounds, Level, grade
from ..formats.boards import parse_board
from ..model.board import Board
from ..model.cards import Card, counted
from ..model.dealing import deal
from ..model.errors import flag, shown, whole_number
from ..model.line import Line
from ..model.move import Move
from ..model.rules import FREECELL, NAMED, Rules
from ..play.choosing import checked_date, daily_deal, random_deal, winnable_deal
from ..play.game import LOCK, Game, unfinished
from ..play.hints import Hint
from ..play.records import played
from ..play.store import Store, StoreError, StoreOption
from ..solver.budget import DEFAULT_MEMORY
from ..teach.review import MAX_STATES as REVIEW_STATES
from ..teach.review import Review, study
from ..viz.display import board_svg
from . import frames
from .base import CardWidget, asset
from .coach import Coach
from .errands import Errand, report
from .frames import Json
from .scripts import prefix, review_script, script

T = TypeVar("T")
GRADING_STATES = 300_000
MAX_STEPS = 60  # more moves than this at once are not played out one by one


class Table(CardWidget):
    """A FreeCell table to play on, with mouse, touch or keyboard.

    >>> table = Table(617)
    >>> table.game.play("83")  # shows on the table; moves made there show in table.game

    Args:
        game: a deal number, a Board or a Game. By default, a random deal of `level`.
        level: "easy", "normal" (the default) or "hard". Such deals are proved winnable.
        autoplay: whether safe cards go home after each move.
        sound: whether moves make a sound.
        four_colour: whether each suit has a colour of its own.
        coach: whether to show which moves win and lose. It makes the game an assisted one.
        store: where games, records and settings are kept: True for your data folder, a path, or
            None for nowhere.

    The four settings are also traits. Left out, they are as you last set them, and at first off.
    """

    _esm = asset("table.js")
    _css = asset("table.css")
    _frame = traitlets.Dict().tag(sync=True)
    autoplay = traitlets.Bool(False).tag(sync=True)
    sound = traitlets.Bool(False).tag(sync=True)
    coach = traitlets.Bool(False).tag(sync=True)
    _keeps_games = True

    def __init__(
        self,
        game: Game | Board | int | None = None,
        *,
        level: str | None = None,
        autoplay: bool | None = None,
        sound: bool | None = None,
        four_colour: bool | None = None,
        coach: bool | None = None,
        store: StoreOption = True,
    ) -> None:
        self._thinking, self._grading = Errand(), Errand()
        self._coach, self._progress = Coach(self._coached, self._fail), ""
        self._game: Game | None = None
        self._store, self._trouble = Store.open(store), ""
        if game is None:
            game = random_deal(Level.NORMAL if level is None else level)
        elif level is not None:
            raise ValueError("Give a deal or a level, not both: a deal has a level of its own.")
        remembered = self._ask_store(Store.settings) or {}
        if isinstance(game, Game):
            remembered["autoplay"] = game.autoplay
        else:
            game = Game(game)
        chosen = {"autoplay": autoplay, "sound": sound, "four_colour": four_colour, "coach": coach}
        settings = {
            name: remembered.get(name, False) if value is None else flag(value, name)
            for name, value in chosen.items()
        }
        settings["coach"] &= self._keeps_games  # it would give a task away
        game.autoplay = settings["autoplay"]
        super().__init__(**settings)
        self._revision = self._deals = 0
        self.game = game
        self.observe(self._on_setting, list(chosen))
        self.on_msg(self._receive)

    @classmethod
    def daily(cls, date: datetime.date | str | None = None, **settings: Any) -> Self:
        """The Normal deal of a date, by default today's. It is the same for everyone.

        >>> Table.daily("2027-01-01").game.start
        deal(18547)
        """
        return cls(_daily_game(date), **settings)

    @classmethod
    def resume(cls, *, store: StoreOption = True, **settings: Any) -> Self:
        """The unfinished game that you played last, with its Undo history and its clock.

        If there is none, this is a new game, and the table says so.
        """
        table = cls(store=store, **settings)
        with LOCK:
            try:
                table._continue()
            except ValueError as error:
                table._advice = {"kind": "unknown", "text": f"{error} Here is a new one."}
            table.autoplay = (
                table.autoplay if settings.get("autoplay") is None else settings["autoplay"]
            )
            table._publish()
        return table

    @property
    def game(self) -> Game:
        """The game on the table. New game replaces it, and so can you."""
        assert self._game is not None
        return self._game

    @game.setter
    def game(self, game: Game | Board | int) -> None:
        game = game if isinstance(game, Game) else Game(game, autoplay=self.autoplay)
        with LOCK:
            self._release()
            if self._game and self._game._id != game._id:
                self.game._keep(given_up=True)
            self._game = game
            self._deals += 1
            game._clock.wake()
            game._keep_in(self._store if self._keeps_games else None)
            offers = self._keeps_games and not game.can_undo
            self._resumable = None if not offers else self._ask_store(unfinished, game)
            game._watchers.append(self._on_change)
            self._show_position([])

    def close(self) -> None:
        """Remove the table from the notebook. Its game stays usable."""
        with LOCK:
            if hasattr(self, "_revision"):  # not if it was never made
                self._release()
        super().close()

    def _release(self) -> None:
        self._thinking.cancel()
        self._grading.cancel()
        self._coach.look_at(None)
        if self._game is not None and self._on_change in self._game._watchers:
            self._game._watchers.remove(self._on_change)
            self._game._clock.pause()

    def _picture(self) -> str:
        return board_svg(self.game.board)

    def __repr__(self) -> str:
        return f"Table({self._game!r})"

    # From the game to the browser

    def _on_setting(self, change: Any) -> None:
        with LOCK:
            # A game that brings its own autoplay to the table is no change of the player's mind.
            if change.name != "autoplay" or change.new != self.game.autoplay:
                self._ask_store(Store.remember, change.name, change.new)
            self.game.autoplay = self.autoplay
            if change.name == "coach":
                self._coach.look_at(self.game.board if self.coach else None)
            self._publish()

    def _on_change(self, board: Board, moves: tuple[Move, ...]) -> None:
        if not moves and board == self.game.board:
            return self._publish()
        steps = []
        for move in moves if len(moves) <= MAX_STEPS else ():
            steps.append(frames.step(board, move))
            board = board.play(move)
        return self._show_position(steps)

    def _show_position(self, steps: list[Json]) -> None:
        self._thinking.cancel()
        self._revision += 1
        self._position = {"revision": self._revision, "deal": self._deals, "steps": steps}
        self._position |= frames.position(self.game)
        self._coach.look_at(self.game.board if self.coach else None)
        self._advice: Json | None = None
        self._solution: tuple[Line, Json] | None = None
        self._publish()

    def _publish(self) -> None:
        game = self.game
        keeper, started = game._keeper, game.can_undo or game.can_redo
        store = keeper.store if keeper else self._store
        self._frame = {
            **self._position,
            "games": list(self._games()),
            "hint": self._advice,
            "solution": self._solution and self._solution[1],
            "resumable": _describe(self._resumable) if self._resumable and not started else None,
            "notice": (keeper and keeper.trouble) or self._trouble or (store and store.set_aside),
            "bests": keeper.bests if keeper else [],
            "thinking": self._thinking.is_running,
            "progress": self._progress,
            "canUndo": game.can_undo,
            "canRedo": game.can_redo,
            "status": frames.status(game),
            "coach": self._coach.advice,
            "task": self._about_task(),
        }
        self.autoplay = game.autoplay

    # From the browser to the game

    def _receive(self, _: object, message: Any, buffers: object = None) -> None:
        intent = message if isinstance(message, dict) else {}
        answer: Json = {"ack": intent["id"] if isinstance(intent.get("id"), str) else None}
        with LOCK:
            try:
                answer["data"] = self._obey(intent)
            except ValueError as error:
                answer["refusal"] = str(error)
            except Exception as error:  # no host shows an error in a message handler
                answer["error"] = report(error)
            self.send({**answer, "revision": self._revision})

    def _obey(self, intent: Json) -> Json | None:
        game = self.game
        if intent.get("do") == "look":  # a new view wants the clock as it is now
            game._clock.wake()
            self._grade()
            self._publish()
            return None
        if intent.get("do") == "leave":
            game._clock.pause()
            game._keep()
            self._publish()
            return None
        if intent.get("revision") != self._revision:
            raise ValueError("The table changed before that arrived, so it was not done.")
        match intent:
            case {"do": "move", "card": str(card), "to": str(target)}:
                game.play(frames.move_of(game.board, Card(card), target))
            case {"do": "undo"}:
                game.undo(intent.get("count", 1))
            case {"do": "redo" | "restart" | "collect" | "finish" as action}:
                getattr(game, action)()
            case {"do": "hint"}:
                self._think(lambda cancel: game.hint(cancel=cancel), self._advise)
            case {"do": "solve"}:
                self._solve()
            case {"do": "review"}:
                self._review()
            case {"do": "follow", "index": index, "part": part} if self._solution:
                self._follow(*self._solution, index, part)
            case {"do": "dismiss"}:
                self._solution = None
                self._publish()
            case {"do": "continue"}:
                self._continue()
            case {"do": "copy"}:
                return {
                    "board": f"{game.board}\n",
                    "moves": f"{textwrap.fill(str(game.line), 60)}\n",
                }
            case {"do": "records"}:
                return self._records()
            case {"do": "paste", "rules": str(name), "text": str(text)} if name in self._games():
                rules = self._games()[name]
                self._deal(parse_board(text, None if rules == FREECELL else rules))
            case {"do": "deal", "level": "daily"}:
                self._deal(_daily_game(None))
            case {"do": "deal", "level": str(level)}:
                self._deal(random_deal(level))
            case {"do": "deal", "rules": str(name), **rest} if name in self._games():
                rules = self._games()[name]
                if isinstance(typed := rest.get("number"), str):
                    self._deal(deal(_deal_number(typed), rules=rules))
                else:
                    self._think(partial(winnable_deal, rules), self._deal)
            case _:
                raise ValueError(f"The table does not understand {shown(intent)}.")
        return None

    def _games(self) -> dict[str, Rules]:
        return {rules.name: rules for rules in (*NAMED, self.game.start.rules)}

    def _deal(self, game: Game | Board | int) -> None:
        if isinstance(game, Game):
            game.autoplay = self.autoplay
        self.game = game
        self._grade()

    # The store

    def _ask_store(self, question: Callable[..., T], *args: Any) -> T | None:
        """The answer, or None and a notice: play goes on without a store."""
        try:
            self._trouble = ""
            return question(self._store, *args) if self._store else None
        except StoreError as error:
            self._trouble = f"Games are not being saved. {error}"
            return None

    def _continue(self) -> None:
        game = self._ask_store(unfinished, self.game)
        if game is None:
            raise ValueError("There is no unfinished game to continue.")
        self.game = game
        self._grade()

    def _records(self) -> Json:
        if self._store is None:
            raise ValueError("This table keeps no records: it was made with store=None.")
        return frames.records(played(self._store), self.game.start)

    # The solver, off the message thread

    def _think(self, work: Callable[[threading.Event], T], done: Callable[[T], None]) -> None:
        self._advice, self._progress = None, ""
        self._thinking.start(work, done, self._fail)
        self._publish()

    def _solve(self) -> None:
        game = self.game

        def work(cancel: threading.Event) -> Hint | Line:
            hint = game.hint(cancel=cancel)
            return game._adviser.line(game.board) if hint.kind == "move" else hint

        def done(answer: Hint | Line) -> None:
            if isinstance(answer, Hint):
                self._advise(answer)
            else:
                self._show_line(answer, script(answer))

        self._think(work, done)

    def _review(self) -> None:
        line, counter = self.game.line, itertools.count(1)

        def work(cancel: threading.Event) -> Review:
            def tick() -> None:
                with LOCK:
                    if (done := next(counter)) % 10 == 0 and not cancel.is_set():
                        self._progress = f"Reviewing: {done / len(line.moves):.0%}"
                        self._publish()

            return study(line, REVIEW_STATES, tick, cancel)

        def done(review: Review) -> None:
            if not line.end.is_won:
                self.game._assist()
            self._show_line(line, review_script(review))

        self._think(work, done)

    def _show_line(self, line: Line, text: Json) -> None:
        self._solution = line, text
        self._publish()

    def _follow(self, line: Line, text: Json, index: object, part: object) -> None:
        """Take the game on to a position of a solution, or back to one of a review."""
        index = whole_number(index, "index", 0, len(line.moves))
        moves, self._solution = prefix(line, index, whole_number(part, "part", 0)), None
        if "review" in text:
            self.game._rewind(index)
        else:
            self.game._follow(moves)
        self._publish()

    def _coached(self) -> None:
        self.game._assist()
        self._publish()

    def _about_task(self) -> Json | None:
        return None

    def _advise(self, hint: Hint) -> None:
        step = hint.move and frames.step(self.game.board, hint.move)
        self._advice = {
            "kind": hint.kind,
            "text": hint.text,
            "undos": hint.undo_count,
            "step": step,
        }
        self._publish()

    def _fail(self, text: str) -> None:
        self._advice = {"kind": "error", "text": text}
        self._publish()

    def _grade(self) -> None:
        """Find the level of a deal that is not in the catalog."""

        def done(bounds: Bounds) -> None:
            self.game._bounds = bounds
            self._publish()

        if self.game._bounds is None and not self._grading.is_running:
            work = partial(grade, self.game.start, GRADING_STATES, DEFAULT_MEMORY)
            self._grading.start(work, done, self._fail)


def _describe(game: Game) -> str:
    name = "a board of your own" if game.start.number is None else f"deal {game.start.number}"
    return f"You left {name} after {counted(game.move_count, 'move')}."


def _daily_game(date: datetime.date | str | None) -> Game:
    day = checked_date(date)
    game = Game(daily_deal(day))
    game._date = day
    return game


def _deal_number(text: str) -> Any:
    digits = text.strip().removeprefix("#").replace(",", "").replace(" ", "")
    return int(digits) if digits.isdecimal() and len(digits) < 20 else text
