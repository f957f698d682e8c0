"""A game being played in the browser: frames go down to it, and intents come up."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import traitlets

from ..model.arguments import flag, shown
from ..model.board import Board, title
from ..model.cards import Card
from ..model.english import counted
from ..model.line import Line, Played
from ..play.game import LOCK, Game
from ..storage.store import Store, StoreError, StoreOption
from ..viz.snapshots import Snapshot, snapshot
from . import frames
from .base import CardWidget, asset, two_way
from .errands import Errand, report
from .frames import Json
from .scripts import prefix

T = TypeVar("T")
MAX_STEPS = 60  # more moves than this at once are not played out one by one


class Playing(CardWidget):
    """What a Table and an Exercise share. A setting of None is as the store remembers it."""

    _esm = asset("table.js")
    _frame = traitlets.Dict().tag(sync=True)
    autoplay = two_way(traitlets.Bool(False))
    sound = two_way(traitlets.Bool(False))

    def __init__(
        self, game: Game | Board | int, store: StoreOption, chosen: dict[str, bool | None]
    ) -> None:
        self._thinking, self._progress = Errand(), ""
        self._game: Game | None = None
        self._store, self._trouble = Store.open(store), ""
        remembered = self._ask_store(Store.settings) or {}
        if isinstance(game, Game):
            remembered["autoplay"] = game.autoplay
        else:
            game = Game(game)
        settings = {
            name: remembered.get(name, False) if value is None else flag(value, name)
            for name, value in chosen.items()
        }
        game.autoplay = settings["autoplay"]
        super().__init__(**settings)
        self._revision = self._deals = 0
        self._put(game)
        self.observe(self._on_setting, list(chosen))
        self.on_msg(self._receive)

    @property
    def game(self) -> Game:
        """The game on the table."""
        assert self._game is not None
        return self._game

    def _put(self, game: Game) -> None:
        with LOCK:
            self._release()
            game._watchers.append(self._on_change)
            self._lay(game)
            self._game = game
            self._deals += 1
            game._clock.wake()
            self._show_position([])

    def close(self) -> None:
        """Remove the table from the notebook. Its game stays usable."""
        with LOCK:
            self._release()
        super().close()

    def _release(self) -> None:
        self._thinking.cancel()
        if self._game is not None and self._on_change in self._game._watchers:
            self._game._watchers.remove(self._on_change)
            self._game._clock.pause()

    def _snapshot(self) -> Snapshot:
        moves = counted(self.game.move_count, "move")
        return snapshot(self.game.board, title(self.game.start), f"The table after {moves}.")

    def _ask_store(self, question: Callable[..., T], *args: Any) -> T | None:
        """The answer, or None and a notice: play goes on without a store."""
        try:
            self._trouble = ""
            return question(self._store, *args) if self._store else None
        except StoreError as error:
            self._trouble = f"Games are not being saved. {error}"
            return None

    # For subclasses

    def _lay(self, game: Game) -> None:
        """A game is about to take the place of the one on the table."""

    def _look_afresh(self) -> None:
        """The position has changed."""

    def _extras(self) -> Json:
        """More for the frame."""
        return {}

    # From the game to the browser

    def _on_setting(self, change: Any) -> None:
        with LOCK:
            # A game that brings its own autoplay to the table is no change of the player's mind.
            if change.name != "autoplay" or change.new != self.game.autoplay:
                self._ask_store(Store.remember, change.name, change.new)
            self.game.autoplay = self.autoplay
            self._publish()

    def _on_change(self, board: Board, played: Sequence[Played]) -> None:
        if not played and board == self.game.board:
            self._publish()
            return
        steps = []
        for move, after in played if len(played) <= MAX_STEPS else ():
            steps.append(frames.step(board, move))
            board = after
        self._show_position(steps)

    def _show_position(self, steps: list[Json]) -> None:
        self._thinking.cancel()
        self._revision += 1
        self._position = {"revision": self._revision, "deal": self._deals, "steps": steps}
        self._position |= frames.position(self.game)
        self._advice: Json | None = None
        self._solution: tuple[Line, Json] | None = None
        self._look_afresh()
        self._publish()

    def _publish(self) -> None:
        game, keeper = self.game, self.game._keeper
        store = keeper.store if keeper else self._store
        self._frame = {
            **self._position,
            "hint": self._advice,
            "solution": self._solution and self._solution[1],
            "notice": (keeper and keeper.trouble) or self._trouble or (store and store.set_aside),
            "bests": keeper.bests if keeper else [],
            "thinking": self._thinking.is_running,
            "progress": self._progress,
            "canUndo": game.can_undo,
            "canRedo": game.can_redo,
            "status": frames.status(game),
            **{"games": [], "resumable": None, "coach": None, "task": None} | self._extras(),
        }
        self.autoplay = game.autoplay

    def _think(self, work: Callable[[threading.Event], T], done: Callable[[T], None]) -> None:
        self._advice, self._progress = None, ""
        self._thinking.start(work, done, self._fail)
        self._publish()

    def _fail(self, text: str) -> None:
        self._advice = {"kind": "error", "text": text}
        self._publish()

    # From the browser to the game

    def _receive(self, _: object, message: Any, buffers: object = None) -> None:
        intent = message if isinstance(message, dict) else {}
        answer: Json = {"ack": intent["id"] if isinstance(intent.get("id"), str) else None}
        with LOCK:
            try:
                if intent.get("do") in ("look", "leave"):
                    self._attend(intent["do"] == "look")
                elif type(intent.get("revision")) is not int:
                    raise ValueError(f"The table does not understand {shown(message)}.")
                elif intent["revision"] != self._revision:
                    raise ValueError("The table changed before that arrived, so it was not done.")
                else:
                    answer["data"] = self._obey(intent)
            except ValueError as error:
                answer["refusal"] = str(error)
            except Exception as error:  # no host shows an error in a message handler
                answer["error"] = report(error)
            self.send({**answer, "revision": self._revision})

    def _attend(self, present: bool) -> None:
        """A view came into sight or went out of it. The clock runs only while one is in sight."""
        if present:
            self.game._clock.wake()
        else:
            self.game._clock.pause()
            self.game._keep()
        self._publish()

    def _obey(self, intent: Json) -> Json | None:
        game = self.game
        match intent:
            case {"do": "move", "card": str(card), "to": str(target)}:
                game.play(frames.move_of(game.board, Card(card), target))
            case {"do": "undo"}:
                game.undo(intent.get("count", 1))
            case {"do": "redo" | "restart" | "collect" | "finish" as action}:
                getattr(game, action)()
            case {"do": "follow", "index": int(index), "part": int(part)} if self._solution:
                self._follow(*self._solution, index, part)
            case {"do": "dismiss"}:
                self._solution = None
                self._publish()
            case _:
                raise ValueError(f"The table does not understand {shown(intent)}.")
        return None

    def _show_line(self, line: Line, text: Json) -> None:
        self._solution = line, text
        self._publish()

    def _follow(self, line: Line, text: Json, index: int, part: int) -> None:
        """Take the game on to a position of a solution, or back to one of a review."""
        moves, self._solution = prefix(line, index, part), None
        if "review" in text:
            self.game._rewind(index)
        else:
            self.game._follow(moves)
        self._publish()
