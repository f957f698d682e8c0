"""The card table: a game being played, with new deals, hints, the coach and the records."""

from __future__ import annotations

import datetime
import textwrap
import threading
from functools import partial
from itertools import count, islice
from typing import Any, Self, TypedDict, Unpack

import traitlets

from ..advice.hints import Hint
from ..advice.review import MAX_STATES as REVIEW_STATES
from ..advice.review import Review, review_line
from ..formats.boards import parse_board
from ..grading.levels import Bounds, Level, grade
from ..model.board import Board, origin
from ..model.dealing import deal
from ..model.english import counted
from ..model.line import Line
from ..model.rules import FREECELL, NAMED, Rules
from ..play.choosing import checked_date, daily_deal, random_deal, winnable_deal
from ..play.game import LOCK, Game, unfinished
from ..play.records import played
from ..solver.limits import DEFAULT_MEMORY
from ..storage.store import StoreOption
from . import frames
from .base import two_way
from .coach import Coach
from .errands import Errand
from .frames import Json
from .playing import Playing
from .scripts import review_script, script

GRADING_STATES = 300_000
LISTED = 6  # unfinished games


class Options(TypedDict, total=False):
    """The settings of a Table, and its store."""

    autoplay: bool | None
    sound: bool | None
    four_colour: bool | None
    coach: bool | None
    store: StoreOption


class Table(Playing):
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

    coach = two_way(traitlets.Bool(False))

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
        if game is None:
            game = random_deal(Level.NORMAL if level is None else level)
        elif level is not None:
            raise ValueError("Give a deal or a level, not both: a deal has a level of its own.")
        self._grading, self._coach = Errand(), Coach(self._coached, self._fail)
        chosen = {"autoplay": autoplay, "sound": sound, "four_colour": four_colour, "coach": coach}
        super().__init__(game, store, chosen)

    @classmethod
    def daily(cls, date: datetime.date | str | None = None, **options: Unpack[Options]) -> Self:
        """The Normal deal of a date, by default today's. It is the same for everyone.

        >>> Table.daily("2027-01-01").game.start
        deal(18547)
        """
        return cls(_daily_game(date), **options)

    @classmethod
    def resume(cls, **options: Unpack[Options]) -> Self:
        """The unfinished game that you played last, with its Undo history and its clock.

        If there is none, this is a new game, and the table says so.

        >>> Table(617).game.play("83")
        >>> Table.resume().game
        <Game: FreeCell, deal 617, after 1 move>
        """
        table = cls(**options)
        with LOCK:
            try:
                table._continue(None)
            except ValueError as error:
                table._advice = {"kind": "unknown", "text": f"{error} Here is a new one."}
            if (autoplay := options.get("autoplay")) is not None:
                table.autoplay = autoplay
            table._publish()
        return table

    @property
    def game(self) -> Game:
        """The game on the table. New game replaces it, and so can you."""
        return super().game

    @game.setter
    def game(self, game: Game | Board | int) -> None:
        self._put(game if isinstance(game, Game) else Game(game, autoplay=self.autoplay))

    def __repr__(self) -> str:
        return repr(self._game).replace("<Game", "<Table")

    def _lay(self, game: Game) -> None:
        is_continued = game._keeper is not None and game.can_undo
        if self._game and self._game._id != game._id and not is_continued:
            self._game._keep(given_up=True)
        if game._keeper is None:
            game._keep_in(self._store)
            game._keep()
        left = [] if game.can_undo else self._unfinished(game)
        self._offer = min(left, key=lambda other: other.start != game.start, default=None)

    def _release(self) -> None:
        self._grading.cancel()
        self._coach.look_at(None)
        super()._release()

    def _look_afresh(self) -> None:
        self._coach.look_at(self.game.board if self.coach else None)

    @traitlets.observe("coach")
    def _on_coach(self, change: Any) -> None:
        with LOCK:
            if self._game:
                self._look_afresh()
                self._publish()

    def _extras(self) -> Json:
        started = self.game.can_undo or self.game.can_redo
        return {
            "games": list(self._games()),
            "resumable": _describe(self._offer) if self._offer and not started else None,
            "coach": self._coach.advice,
        }

    def _attend(self, present: bool) -> None:
        if present:
            self._grade()
        super()._attend(present)

    def _obey(self, intent: Json) -> Json | None:
        game = self.game
        match intent:
            case {"do": "hint"}:
                self._think(lambda cancel: game.hint(cancel=cancel), self._advise)
            case {"do": "solve"}:
                self._solve()
            case {"do": "review"}:
                self._review()
            case {"do": "unfinished"}:
                return {"games": list(map(_describe, self._unfinished(game)))}
            case {"do": "continue", "save": str(save)}:
                self._continue(save)
            case {"do": "copy"}:
                moves = textwrap.fill(str(game.line), 60)
                return {"board": f"{game.board}\n", "moves": f"{moves}\n"}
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
                return super()._obey(intent)
        return None

    def _games(self) -> dict[str, Rules]:
        return {rules.name: rules for rules in (*NAMED, self.game.start.rules)}

    def _deal(self, game: Game | Board | int) -> None:
        if isinstance(game, Game):
            game.autoplay = self.autoplay
        self.game = game
        self._grade()

    # The store

    def _unfinished(self, but: Game) -> list[Game]:
        return self._ask_store(lambda store: list(islice(unfinished(store, but), LISTED))) or []

    def _continue(self, save: str | None) -> None:
        """Bring back the game of a save, or else the latest."""
        left = (game for game in self._unfinished(self.game) if save in (None, _save_of(game)))
        if (game := next(left, None)) is None:
            raise ValueError("There is no unfinished game to continue.")
        self.game = game
        self._grade()

    def _records(self) -> Json:
        if self._store is None:
            raise ValueError("This table keeps no records: it was made with store=None.")
        return frames.records(played(self._store), self.game.start)

    # The solver, off the message thread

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
        line, counter = self.game.line, count(1)

        def work(cancel: threading.Event) -> Review:
            def tick() -> None:
                with LOCK:
                    if (done := next(counter)) % 10 == 0 and not cancel.is_set():
                        self._progress = f"Reviewing: {done / len(line.moves):.0%}"
                        self._publish()

            return review_line(line, REVIEW_STATES, tick, cancel)

        def done(review: Review) -> None:
            if not line.end.is_won:
                self.game._assist()
            self._show_line(line, review_script(review))

        self._think(work, done)

    def _coached(self) -> None:
        self.game._assist()
        self._publish()

    def _advise(self, hint: Hint) -> None:
        step = hint.move and frames.step(self.game.board, hint.move)
        undos = hint.undo_count
        self._advice = {"kind": hint.kind, "text": hint.text, "undos": undos, "step": step}
        self._publish()

    def _grade(self) -> None:
        """Find the level of a deal that is not in the catalog."""

        def done(bounds: Bounds) -> None:
            self.game._bounds = bounds
            self._publish()

        if self.game._bounds is None and not self._grading.is_running:
            work = partial(grade, self.game.start, GRADING_STATES, DEFAULT_MEMORY)
            self._grading.start(work, done, self._fail)


def _save_of(game: Game) -> str | None:
    return game._keeper.save.id if game._keeper else None


def _describe(game: Game) -> Json:
    rules = "" if game.start.rules == FREECELL else f" of {game.start.rules.name}"
    text = f"You left {origin(game.start)}{rules} after {counted(game.move_count, 'move')}."
    return {"save": _save_of(game), "text": text}


def _daily_game(date: datetime.date | str | None) -> Game:
    day = checked_date(date)
    game = Game(daily_deal(day))
    game._date = day
    return game


def _deal_number(text: str) -> Any:
    digits = text.strip().removeprefix("#").replace(",", "").replace(" ", "")
    return int(digits) if digits.isdecimal() and len(digits) < 20 else text
