"""This controller does what a table and an exercise have in common: it lets views play a game."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

from ..advice.hints import Hint
from ..advice.review import Review
from ..grading import catalog
from ..grading.levels import Level
from ..jobs.runner import JobRunner
from ..model.cards import Card
from ..model.errors import FreeCellError
from ..model.line import Line, moves_home
from ..model.tree import Node, path_to
from ..play.autosave import autosave_of
from ..play.game import Game, GameEvent
from ..play.signal import Signal
from . import intents
from .child import ChildSlot
from .frames import Answer, CardMove, GameFrame, HintFrame, HintKind, Position, ReplayFrame, Status
from .intents import Intent, not_understood
from .lines import ShownGoal, line_frame, prefix
from .messages import STALE, Handler, answer
from .positions import card_move, destinations, help_text, move_of, piles
from .settings import GuardedStore
from .study.controller import StudyController

T = TypeVar("T")
MAX_ANIMATED = 60  # More moves than this at once are not played out one by one.


class Replay(NamedTuple):
    """A line is being shown in the table's place. It starts on this node of the game's tree."""

    start: Node
    line: Line
    frame: ReplayFrame
    review: Review | None


def _message(kind: HintKind, text: str) -> HintFrame:
    return {"kind": kind, "text": text, "move": None, "undos": None, "plan": None, "shutIn": []}


class GameController:
    """A game controller keeps a game, its position as views see it, and what is shown about it.

    Some hosts deliver clicks on another thread while a cell runs. All the state here, and that of
    the controller which owns this one, is guarded by the lock of the game on the table.

    Attributes:
        changed: this signal is emitted whenever there is a new frame.
        position_changed: this signal is emitted before `changed` if the board is another.
        bounds: the fewest cells that solve the deal, if they are known.
    """

    def __init__(self, game: Game, store: GuardedStore, settings: dict[str, bool]) -> None:
        self.game, self.store, self.jobs = game, store, JobRunner(self.locked, self.show_error)
        self.changed: Signal[[]] = Signal()
        self.position_changed: Signal[[]] = Signal()
        self.child, self._settings = ChildSlot(), settings
        self._revision = self._deals = self._replays = 0
        self._progress, self._is_hidden = "", False
        self._hint: HintFrame | None = None
        self._replay: Replay | None = None
        self._unsubscribe: Callable[[], None] | None = None
        self.set_game(game)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the lock of the game on the table, which may be replaced during the wait."""
        while True:
            game = self.game
            with game.lock:
                if game is self.game:
                    yield
                    return

    def set_game(self, game: Game) -> None:
        """Put a game on the table in the place of the one that is there."""
        with self.locked(), game.lock:
            self.close()
            self.game, self._unsubscribe = game, game.subscribe(self._on_game_event)
            self.bounds = catalog.look_up(game.start)
            if autosave := autosave_of(game):
                autosave.warns, self.bounds = False, autosave.bounds
            self._deals += 1
            if not self._is_hidden:
                game.clock.resume()
            self._on_position_changed([])

    def close(self) -> None:
        """Let go of the game, which stays usable."""
        with self.locked():
            self.jobs.cancel_all()
            if self._unsubscribe:
                self._unsubscribe()
                self._unsubscribe = None
                self._pause_clock()
                if autosave := autosave_of(self.game):
                    autosave.warns = True

    @property
    def is_closed(self) -> bool:
        return self._unsubscribe is None

    # Settings

    @property
    def settings(self) -> dict[str, bool]:
        """These are the settings as views show them. A game brings its own autoplay."""
        return self._settings | {"autoplay": self.game.autoplay}

    def change_setting(self, name: str, value: bool) -> None:
        """Take a player's new choice, and save it for later tables."""
        with self.locked():
            if value != self.settings[name]:
                self._settings[name] = value
                self.store.save_setting(name, value)
                if name == "autoplay":
                    self.game.autoplay = value
                self.changed.emit()

    def with_chosen_autoplay(self, game: Game) -> Game:
        """Give a new game the autoplay that the player chose, whatever the last game had."""
        game.autoplay = self._settings["autoplay"]
        return game

    # From the game to the views

    @property
    def frame(self) -> GameFrame:
        autosave = autosave_of(self.game)
        return {
            **self._position,
            "canUndo": self.game.can_undo,
            "canRedo": self.game.can_redo,
            "status": self._status(),
            "hint": self._hint,
            "replay": self._replay.frame if self._replay else None,
            "notice": (autosave.notice if autosave else None) or self.store.notice,
            "busy": self.jobs.is_busy,
            "thinking": self.jobs.is_running("thinking"),
            "progress": self._progress,
        }

    def think(self, work: Callable[[threading.Event], T], done: Callable[[T], object]) -> None:
        """Start work that the player waits for. It is dropped if the position changes."""
        self._hint, self._progress = None, ""
        self.jobs.start("thinking", work, done)
        self.changed.emit()

    def open_child(self, controller: object) -> None:
        self.child.open(controller)
        self.changed.emit()

    def show_progress(self, text: str) -> None:
        self._progress = text
        self.changed.emit()

    def show_hint(self, hint: Hint) -> None:
        """Show a hint. With the setting `goal_only`, the player is left to find the move."""
        frame = self._hint = _message(hint.kind, hint.reason or hint.text)
        frame["undos"], frame["shutIn"] = hint.undo_count, list(map(str, hint.shut_in))
        if hint.plan and self._settings.get("goal_only"):
            frame["text"] = hint.plan
        elif hint.move:
            frame["move"], frame["plan"] = card_move(self.game.board, hint.move), hint.plan
        self.changed.emit()

    def show_note(self, text: str) -> None:
        self._hint = _message("note", text)
        self.changed.emit()

    def show_error(self, text: str) -> None:
        self._hint = _message("error", text)
        self.changed.emit()

    def show_replay(
        self, line: Line, start: Node, review: Review | None = None, goal: ShownGoal | None = None
    ) -> None:
        """Show a solution, or the review of the game so far, from a node of the game's tree."""
        self._replays += 1
        frame: ReplayFrame = {
            "id": self._replays,
            "mode": "review" if review else "solution",
            "line": line_frame(line, review, goal),
        }
        self._replay = Replay(start, line, frame, review)
        self.changed.emit()

    def _status(self) -> Status:
        game = self.game
        level = self.bounds.level(game.start.rules.cells) if self.bounds else Level.UNKNOWN
        return {
            "rules": game.start.rules.name,
            "number": game.start.number,
            "level": None if level == Level.UNKNOWN else str(level),
            "date": game.date.isoformat() if game.date else None,
            "assisted": game.assisted,
            "moves": game.move_count,
            "seconds": game.seconds,
            "running": game.clock.is_running,
            "paused": game.clock.is_paused,
        }

    def _on_game_event(self, event: GameEvent) -> None:
        if event.kind == "autoplay":
            self._settings["autoplay"] = self.game.autoplay
        if self._is_hidden:  # A move from Python must not leave the clock running unseen.
            self.game.clock.pause()
        if self.game.node is event.before:
            self.changed.emit()
            return
        nodes = path_to(self.game.node, after=event.before)
        is_forward = nodes[0].parent is event.before and len(nodes) <= MAX_ANIMATED
        played = nodes if is_forward else []
        self._on_position_changed(
            [
                card_move(node.parent.board, node.move)
                for node in played
                if node.parent and node.move
            ]
        )

    def _on_position_changed(self, moves: list[CardMove]) -> None:
        self.jobs.cancel("thinking")
        self._revision += 1
        board = self.game.board
        self._position: Position = {
            "revision": self._revision,
            "deal": self._deals,
            "piles": piles(board),
            "moves": moves,
            "destinations": destinations(board),
            "help": help_text(board.rules),
            "won": board.is_won,
            "canCollect": any(moves_home(board)),
            "canFinish": self.game.can_finish,
        }
        self._hint = self._replay = None
        self.position_changed.emit()
        self.changed.emit()

    # From the views to the game

    def receive(self, message: object, handle_intent: Handler) -> Answer:
        """Answer a message. The owner's handler passes on whatever it does not handle itself."""
        with self.locked():
            return answer(message, handle_intent, lambda: self._revision)

    def handle_intent(self, intent: Intent) -> None:
        game = self.game
        match intent:
            case intents.MoveCard(card, to):
                game.play(move_of(game.board, Card(card), to))
            case intents.Undo(count):
                game.undo(count)
            case intents.Redo():
                game.redo()
            case intents.Restart():
                game.restart()
            case intents.Collect():
                game.collect()
            case intents.Finish():
                game.finish()
            case intents.PlayFromHere(replay, index, step):
                if self._replay is None or self._replay.frame["id"] != replay:
                    raise FreeCellError(STALE)
                self._play_from(self._replay, index, step)
            case intents.CloseReplay(replay):
                if self._replay and self._replay.frame["id"] == replay:
                    self._replay = None
                    self.changed.emit()
            case intents.OpenStudy():
                if self._replay is None:
                    raise FreeCellError(STALE)
                shown = self._replay.review or self._replay.line
                self.think(lambda _: StudyController(shown, store=self.store.path), self.open_child)
            case intents.CloseChild():
                self.child.close()
            case intents.Poll():
                if game.clock.is_running and (autosave := autosave_of(game)):
                    autosave.write_time()
                self.changed.emit()
            case intents.CloseView():
                self.set_visible(False)
            case intents.SetVisible(visible):
                self.set_visible(visible)
            case _:
                raise not_understood(intent)

    def set_visible(self, visible: bool) -> None:
        """Run the clock only while a view is in sight."""
        self._is_hidden = not visible
        if visible:
            self.game.clock.resume()
        else:
            self._pause_clock()
        self.changed.emit()

    def _pause_clock(self) -> None:
        if self.game.clock.is_running:
            self.game.clock.pause()
            if autosave := autosave_of(self.game):
                autosave.write_time()

    def _play_from(self, replay: Replay, index: int, step: int) -> None:
        node = replay.start
        for move in prefix(replay.line, index, step if replay.frame["mode"] == "solution" else 0):
            node = node.add_variation(move)
        self._replay = None
        self.game.go_to(node)
        self.changed.emit()


class PlayController(Protocol):
    """A table and an exercise each own a game controller, and add to its frames and intents."""

    play: GameController

    @property
    def frame(self) -> GameFrame: ...

    def receive(self, message: object) -> Answer: ...
