"""The Table widget is where a game is played."""

from __future__ import annotations

import datetime
from typing import Self, TypedDict, Unpack

import traitlets

from ..controllers.table import TableController
from ..grading.levels import Level
from ..model.board import Board, title
from ..model.english import counted
from ..model.errors import FreeCellError
from ..play.choosing import daily_game, random_deal
from ..play.game import Game, progress_of
from ..solver.players import DEFAULT_PLAYER, player_name
from ..storage.store import StoreOption
from ..viz.snapshots import Snapshot, snapshot
from .base import KERNEL_OFFERS, checks, two_way
from .playing import PlayWidget


class Options(TypedDict, total=False):
    """These are the settings of a Table, and its store."""

    autoplay: bool | None
    sound: bool | None
    four_colour: bool | None
    coach: bool | None
    goal_only: bool | None
    player: str | None
    left_handed: bool | None
    double_tap: str | None
    store: StoreOption


class Table(PlayWidget):
    """A Table is where you play FreeCell, with mouse, touch or keyboard.

    >>> table = Table(617)
    >>> table.game.play("83")  # shows on the table; moves made there show in table.game

    Args:
        game: a deal number, a Board or a Game. By default, a random deal of `level`.
        level: "easy", "normal" (the default) or "hard". Such deals are proved winnable.
        autoplay: whether safe cards go home after each move.
        sound: whether moves make a sound.
        four_colour: whether each suit has a colour of its own.
        coach: whether to grade the moves. It makes the game an assisted one.
        goal_only: whether a hint gives only the goal, and leaves you to find the move.
        player: the simulated player by whom the coach and reviews go: "beginner", "club" or
            "expert".
        left_handed: whether the foundations are on the left, and the cells on the right.
        double_tap: "obvious" if a double tap or click makes the obvious move, "home" if it only
            sends a card home, or "touch" for the first with a finger and the second with a mouse.
        store: where games, records and settings are kept: True for your data folder, a path, or
            None for nowhere.

    The eight settings are also traits. Left out, they are as you last set them on any table: at
    first off, with the player "club" and the double tap "touch".
    """

    _controller: TableController
    _roll = traitlets.Int(0).tag(sync=True)
    coach = two_way(traitlets.Bool(False))
    goal_only = two_way(traitlets.Bool(False))
    player = two_way(traitlets.Unicode(DEFAULT_PLAYER))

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
        goal_only: bool | None = None,
        player: str | None = None,
        left_handed: bool | None = None,
        double_tap: str | None = None,
    ) -> None:
        if game is None:
            game = random_deal(Level.NORMAL if level is None else level)
        elif level is not None:
            raise FreeCellError("Give a deal or a level, not both: a deal has a level of its own.")
        chosen = {"autoplay": autoplay, "sound": sound, "four_colour": four_colour, "coach": coach}
        advice = {"goal_only": goal_only, "player": player}
        hands = {"left_handed": left_handed, "double_tap": double_tap}
        super().__init__(TableController(game, store, {**chosen, **advice, **hands}, KERNEL_OFFERS))

    @classmethod
    def daily(cls, date: datetime.date | str | None = None, **options: Unpack[Options]) -> Self:
        """Return the Normal deal of a date, by default today's. It is the same for everyone.

        >>> Table.daily("2027-01-01").game.start
        deal(18547)
        """
        return cls(daily_game(date), **options)

    @classmethod
    def resume(cls, **options: Unpack[Options]) -> Self:
        """Return the unfinished game that you played last, with its Undo history and its clock.

        If there is none, this is a new game, and the table says so.

        >>> Table(617).game.play("83")
        >>> Table.resume().game
        <Game: FreeCell, deal 617, after 1 move>
        """
        table = cls(**options)
        table._controller.resume()
        return table

    @property
    def game(self) -> Game:
        """This game is on the table. If you replace it, the old one is kept for Continue."""
        return super().game

    @game.setter
    def game(self, game: Game | Board | int) -> None:
        self._controller.set_game(game)

    @checks("player")
    def _check_player(self, name: str) -> str:
        return player_name(name)

    def _snapshot(self) -> Snapshot:
        moves = counted(self.game.move_count, "move")
        heading, text = title(self.game.start), f"The table after {moves}."
        return snapshot(self.game.board, heading, text, four_colour=self.four_colour)

    def __repr__(self) -> str:
        return f"<Table: {progress_of(self.game)}>"
