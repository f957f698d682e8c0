"""This controller does what a table and an exercise have in common: it lets views play a game."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from ..advice.hints import Hint
from ..advice.review import Review
from ..grading.levels import Level
from ..model.cards import Card
from ..model.errors import FreeCellError
from ..model.line import Line, moves_home
from ..model.tree import Node, path_to
from ..play.game import Game, GameEvent
from ..play.session import Win
from ..play.signal import Signal
from ..solver.players import DEFAULT_PLAYER, PlayerName, player_name
from . import intents
from .base import STALE, Controller, Setting
from .frames import (
    AnswerData,
    CardMove,
    GameFrame,
    HintFrame,
    HintKind,
    Position,
    ReplayFrame,
    Status,
)
from .intents import Intent, not_understood
from .lines import ShownGoal, line_frame, prefix
from .live_settings import LiveSettings
from .mistakes import mistake_frame
from .positions import card_move, destinations, help_text, move_of, piles
from .reviews import line_before_undone, reviewed_line_frame
from .settings import GuardedStore, checked
from .study.controller import StudyController
from .topics import retry_controller, topic_controller

T = TypeVar("T")
MAX_ANIMATED = 60  # More moves than this at once are not played out one by one.


class Replay(NamedTuple):
    """A line is being shown in the table's place. It starts on this node of the game's tree."""

    start: Node
    line: Line
    frame: ReplayFrame
    review: Review | None


def _message(kind: HintKind, text: str) -> HintFrame:
    return {
        "kind": kind,
        "text": text,
        "move": None,
        "undos": None,
        "plan": None,
        "shutIn": [],
        "mistake": None,
    }


class GameController(Controller):
    """A game controller keeps a game, its position as views see it, and what is shown about it.

    All its state is guarded by the lock of the game on the table.

    Attributes:
        position_changed: this signal is emitted before `changed` if the board is another.
    """

    view = "table"
    live_settings: LiveSettings

    def __init__(self, game: Game, store: GuardedStore, settings: LiveSettings) -> None:
        super().__init__()
        self.game, self.store, self.live_settings = game, store, settings
        self.position_changed: Signal[[]] = Signal()
        self._deals = self._replays = 0
        self._is_hidden = False
        self._hint: HintFrame | None = None
        self._replay: Replay | None = None
        self._unsubscribe: Callable[[], None] | None = None
        self.put_on_table(game)
        settings.follow(self, self._on_settings)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the lock of the game on the table, which may be replaced during the wait."""
        while True:
            game = self.game
            with game.lock:
                if game is self.game:
                    yield
                    return

    @property
    def lock(self) -> threading.RLock:
        return self.game.lock

    def put_on_table(self, game: Game) -> None:
        """Put a game on the table in the place of the one that is there."""
        with self.locked(), game.lock:
            self._release_game()
            self.game, self._unsubscribe = game, game.subscribe(self._on_game_event)
            if autosave := game.session.autosave:
                autosave.warns = False
            self._deals += 1
            if not self._is_hidden:
                game.clock.resume()
            self._on_position_changed([])

    def close(self) -> None:
        """Let go of the game, which stays usable."""
        with self.locked():
            super().close()
            self.live_settings.close()
            self._release_game()

    def _release_game(self) -> None:
        self.jobs.cancel_all()
        if self._unsubscribe:
            self._unsubscribe()
            self._unsubscribe = None
            self._pause_clock()
            if autosave := self.game.session.autosave:
                autosave.warns = True

    @property
    def line(self) -> Line:
        return self.game.line

    @property
    def win(self) -> Win | None:
        """This win counts for the game on the table. After Restart, the next is a new game's."""
        return None if self.game.is_restarted else self.game.session.win

    # Settings

    @property
    def settings(self) -> dict[str, Setting]:
        """These are the settings as views show them. A game brings its own autoplay."""
        return self.live_settings.values | {"autoplay": self.game.autoplay}

    @property
    def player(self) -> PlayerName:
        return player_name(self.live_settings.values.get("player", DEFAULT_PLAYER))

    def change_setting(self, name: str, value: Setting) -> None:
        """Take a player's new choice, and save it for the other tables and for later ones."""
        with self.locked():
            if checked(name, value) != self.settings[name]:
                self.live_settings.choose(name, value)
                self._on_settings({name: value})

    def _on_settings(self, news: dict[str, Setting]) -> None:
        if "autoplay" in news:
            self.game.autoplay = bool(news["autoplay"])
        self.changed.emit()

    def with_chosen_autoplay(self, game: Game) -> Game:
        """Give a game the autoplay that the player chose, whatever it or the last game had."""
        game.autoplay = bool(self.live_settings.values["autoplay"])
        return game

    # From the game to the views

    @property
    def game_frame(self) -> GameFrame:
        autosave = self.game.session.autosave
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
        }

    def think(self, work: Callable[[threading.Event], T], done: Callable[[T], object]) -> None:
        """Start work that the player waits for. It is dropped if the position changes."""
        self._hint = None
        self.jobs.start("thinking", work, done)
        self.changed.emit()

    def show_hint(self, hint: Hint) -> None:
        """Show a hint. With the setting `goal_only`, the player is left to find the move."""
        frame = self._hint = _message(hint.kind, (hint.move and hint.reason) or hint.text)
        frame["undos"], frame["mistake"] = (
            hint.undo_count,
            hint.mistake and mistake_frame(hint.mistake),
        )
        if hint.obstacle and not (hint.mistake and hint.mistake.cause):
            frame["shutIn"] = list(map(str, hint.obstacle.named))
        if hint.plan and self.live_settings.values.get("goal_only"):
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
        # If only the goal is news, the view keeps its place in the line.
        self._replays += not (goal == "both" and self._replay and self._replay.line == line)
        frame: ReplayFrame = {
            "id": self._replays,
            "mode": "review" if review else "solution",
            "line": reviewed_line_frame(review) if review else line_frame(line, goal=goal),
        }
        self._replay = Replay(start, line, frame, review)
        self.changed.emit()

    def update_review(self, review: Review) -> None:
        """Show more of the review that is being shown."""
        if self._replay and self._replay.review:
            frame = self._replay.frame | {"line": reviewed_line_frame(review)}
            self._replay = self._replay._replace(frame=frame, review=review)
        self.changed.emit()

    def _status(self) -> Status:
        game = self.game
        bounds = game.session.bounds
        level = bounds.level(game.start.rules.cells) if bounds else Level.UNKNOWN
        return {
            "rules": game.start.rules.name,
            "number": game.start.number,
            "level": None if level == Level.UNKNOWN else str(level),
            "date": game.date.isoformat() if game.date else None,
            "assisted": self.win.assisted if self.win else game.assisted,
            "moves": game.move_count,
            "seconds": game.seconds,
            "running": game.clock.is_running,
            "paused": game.clock.is_paused,
        }

    def _on_game_event(self, event: GameEvent) -> None:
        if event.kind == "autoplay":
            self.live_settings.values["autoplay"] = self.game.autoplay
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
        self.jobs.cancel("reviewing")
        self.revision += 1
        board = self.game.board
        self._position: Position = {
            "revision": self.revision,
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

    def handle_intent(self, intent: Intent) -> AnswerData | None:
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
            case intents.PlayFromHere(replay):
                if self._replay is None or self._replay.frame["id"] != replay:
                    raise FreeCellError(STALE)
                self._play_from(self._replay, intent)
            case intents.CloseReplay(replay):
                if self._replay and self._replay.frame["id"] == replay:
                    self._replay = None
                    self.jobs.cancel("reviewing")
                    self.changed.emit()
            case intents.OpenStudy():
                if self._replay is None:
                    raise FreeCellError(STALE)
                shown = self._replay.review or self._replay.line
                self.think(lambda _: StudyController(shown, store=self.store.path), self.open_child)
            case intents.RetryMistakes():
                if not (self._replay and self._replay.review):
                    raise FreeCellError(STALE)
                self.open_child(retry_controller(self._replay.review, self.store))
            case intents.OpenTopic():
                self.open_child(topic_controller(intent, self.store))
            case intents.CloseChild():
                self.open_child(None)
            case intents.Poll():
                if game.clock.is_running:
                    game.session.save_time()
                self.changed.emit()
            case intents.CloseView():
                self.set_visible(False)
            case intents.SetVisible(visible):
                self.set_visible(visible)
            case _:
                raise not_understood(intent)
        return None

    def set_visible(self, visible: bool) -> None:
        """Run the clock only while a view is in sight."""
        self._is_hidden = not visible
        if visible:
            self.live_settings.catch_up()
            self.game.clock.resume()
        else:
            self._pause_clock()
        self.changed.emit()

    def _pause_clock(self) -> None:
        if self.game.clock.is_running:
            self.game.clock.pause()
            self.game.session.save_time()

    def _play_from(self, replay: Replay, intent: intents.PlayFromHere) -> None:
        node = replay.start
        if replay.review and intent.undone is not None:
            line = line_before_undone(replay.review, intent.undone)
        else:
            line = prefix(replay.line, intent.index, 0 if replay.review else intent.step)
        for move in line:
            node = node.add_variation(move)
        self._replay = None
        self.game.go_to(node)
        self.changed.emit()
