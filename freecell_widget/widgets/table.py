"""The card table."""

from __future__ import annotations

import datetime
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeVar

import traitlets

from ..analysis import catalog
from ..analysis.grading import Bounds, Level, grade
from ..model.board import Board
from ..model.cards import Card
from ..model.dealing import deal
from ..model.errors import flag, shown
from ..model.line import homeward
from ..model.move import Move
from ..model.rules import NAMED, Rules
from ..play.choosing import checked_date, daily_deal, random_deal, winnable_deal
from ..play.game import LOCK, Game
from ..play.hints import Hint
from ..solver.budget import DEFAULT_MEMORY
from ..viz.display import board_svg
from . import frames
from .base import CardWidget, asset
from .errands import Errand, report
from .frames import Json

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

    The three settings are also traits, which the table's Settings change.
    """

    _esm = asset("table.js")
    _css = asset("table.css")
    _frame = traitlets.Dict().tag(sync=True)
    autoplay = traitlets.Bool(False).tag(sync=True)
    sound = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self,
        game: Game | Board | int | None = None,
        *,
        level: str | None = None,
        autoplay: bool | None = None,
        sound: bool = False,
        four_colour: bool = False,
    ) -> None:
        self._thinking, self._grading = Errand(), Errand()
        self._game: Game | None = None
        if game is None:
            game = random_deal(Level.NORMAL if level is None else level)
        elif level is not None:
            raise ValueError("Give a deal or a level, not both: a deal has a level of its own.")
        game = game if isinstance(game, Game) else Game(game)
        settings = {"sound": flag(sound, "sound"), "four_colour": flag(four_colour, "four_colour")}
        if autoplay is not None:
            game.autoplay = autoplay
        super().__init__(**settings)
        self._revision = self._deals = 0
        self.game = game
        self.on_msg(self._receive)

    @classmethod
    def daily(cls, date: datetime.date | str | None = None, **settings: Any) -> Self:
        """The Normal deal of a date, by default today's. It is the same for everyone.

        >>> Table.daily("2027-01-01").game.start
        deal(18547)
        """
        return cls(_daily_game(date), **settings)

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
            self._game = game
            self._deals += 1
            self._bounds = catalog.look_up(game.start)
            game._watchers.append(self._on_change)
            self._show_position([])

    def close(self) -> None:
        """Remove the table from the notebook. Its game stays usable."""
        with LOCK:
            self._release()
        super().close()

    def _release(self) -> None:
        self._thinking.cancel()
        self._grading.cancel()
        if self._game is not None and self._on_change in self._game._watchers:
            self._game._watchers.remove(self._on_change)

    def _picture(self) -> str:
        return board_svg(self.game.board)

    def __repr__(self) -> str:
        return f"Table({self._game!r})"

    # From the game to the browser

    @traitlets.observe("autoplay")
    def _on_autoplay(self, change: Any) -> None:
        self.game.autoplay = change.new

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
        board = self.game.board
        self._position = {
            "revision": self._revision,
            "deal": self._deals,
            "piles": frames.piles(board),
            "steps": steps,
            **frames.options(board),
            "help": frames.help_text(board.rules),
            "canCollect": any(homeward(board)),
            "canFinish": self.game.can_finish,
            "won": board.is_won,
        }
        self._advice: Json | None = None
        self._publish()

    def _publish(self) -> None:
        game = self.game
        level = self._bounds and self._bounds.level(game.start.rules.cells)
        self._frame = {
            **self._position,
            "games": list(self._games()),
            "hint": self._advice,
            "thinking": self._thinking.is_running,
            "canUndo": game.can_undo,
            "canRedo": game.can_redo,
            "status": {
                "rules": game.start.rules.name,
                "number": game.start.number,
                "level": None if level == Level.UNKNOWN else level,
                "date": game._date and game._date.isoformat(),
                "moves": game.move_count,
                "seconds": game.seconds,
                "running": game._clock.is_running,
            },
        }
        self.autoplay = game.autoplay

    # From the browser to the game

    def _receive(self, _: object, message: Any, buffers: object = None) -> None:
        intent = message if isinstance(message, dict) else {}
        answer: Json = {"ack": intent["id"] if isinstance(intent.get("id"), str) else None}
        with LOCK:
            try:
                self._obey(intent)
            except ValueError as error:
                answer["refusal"] = str(error)
            except Exception as error:  # no host shows an error in a message handler
                answer["error"] = report(error)
            self.send({**answer, "revision": self._revision})

    def _obey(self, intent: Json) -> None:
        game = self.game
        if intent.get("do") == "look":  # a new view wants the clock as it is now
            self._grade()
            return self._publish()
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
            case {"do": "deal", "level": "daily"}:
                self._deal(_daily_game(None))
            case {"do": "deal", "level": str(level)}:
                self._deal(random_deal(level))
            case {"do": "deal", "rules": str(name), **rest} if name in self._games():
                rules = self._games()[name]
                if isinstance(text := rest.get("number"), str):
                    self._deal(deal(_deal_number(text), rules=rules))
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

    # The solver, off the message thread

    def _think(self, work: Callable[[threading.Event], T], done: Callable[[T], None]) -> None:
        self._advice = None
        self._thinking.start(work, done, self._fail)
        self._publish()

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
            self._bounds = bounds
            self._publish()

        if self._bounds is None and not self._grading.is_running:
            work = partial(grade, self.game.start, GRADING_STATES, DEFAULT_MEMORY)
            self._grading.start(work, done, self._fail)


def _daily_game(date: datetime.date | str | None) -> Game:
    day = checked_date(date)
    game = Game(daily_deal(day))
    game._date = day
    return game


def _deal_number(text: str) -> Any:
    digits = text.strip().removeprefix("#").replace(",", "").replace(" ", "")
    return int(digits) if digits.isdecimal() and len(digits) < 20 else text
