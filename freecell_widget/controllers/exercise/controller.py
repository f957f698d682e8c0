"""The controller of an exercise adds a task, hints and feedback to a game."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ...advice.hints import Hint
from ...advice.wording import instruction
from ...course.assessment import Assessment, next_move, remark_on
from ...course.task import Task
from ...formats.links import write_link
from ...model.board import canonical_key
from ...model.errors import FreeCellError
from ...model.line import Line
from ...model.tree import Node, path_to
from ...play.game import Game
from .. import intents as common
from ..base import Bookmark
from ..frames import AnswerData
from ..game import GameController
from ..intents import Intent
from ..live_settings import LiveSettings
from ..mistakes import mistake_frame
from ..settings import HANDLING, GuardedStore
from . import intents
from .frames import ExerciseFrame, FeedbackFrame, TaskFrame
from .late_checks import LateChecks
from .series import LateCheck, Series

SETTINGS = ("autoplay", "sound", *HANDLING)
BACK = "Good: you are back before the mistake."
REPEATED = "That is the move that lost before."
NO_WAY_ON = "No way to the goal was found from here. Undo, or start again."
SERIES_INTENTS = (
    intents.GoOnward
    | intents.OpenStep
    | intents.OpenLesson
    | intents.OpenExample
    | intents.ChooseTheme
    | intents.SetStudent
    | intents.ClaimAnswers
    | intents.HandIn
)


class ExerciseController(GameController):
    """An exercise is played with the saved settings, and its games are not in the records.

    Attributes:
        was_shown: whether the player has been shown a move of this task's solution.
    """

    view = "exercise"

    def __init__(self, series: Series, store: GuardedStore, *, was_shown: bool = False) -> None:
        self.series, self._turns = series, series.turns
        self._hints_given, self.was_shown = 0, was_shown
        settings = LiveSettings(store, dict.fromkeys(SETTINGS))
        game = self._fresh_game(series.moves)
        game.autoplay = bool(settings.values["autoplay"])
        super().__init__(game, store, settings)
        self._game = game
        self._late_checks = LateChecks(self.jobs, self.changed.emit)
        self._unjudged: LateCheck | None = None
        self.position_changed.subscribe(self._follow_position)
        with self.locked():
            self._assess()

    @property
    def task(self) -> Task:
        return self.series.task

    @property
    def frame(self) -> ExerciseFrame:
        return {**self.game_frame, "mode": "exercise", "task": self._task_frame()}

    @property
    def bookmark(self) -> Bookmark | None:
        if (bookmark := self.series.bookmark) is None:
            return {}
        task, line, feedback = self.task, self.game.line, self._feedback
        is_retracing = task.played and line != Line(task.board, task.played)
        # A right answer may come back, but a wrong one would be counted as a miss again.
        if (
            self.jobs.is_running("checking")
            or (feedback and feedback["kind"] == "wrong")
            or is_retracing
        ):
            return None
        bookmark |= {"start": write_link(task.board), "moves": "" if task.played else str(line)}
        return bookmark | {"shown": ""} if self.was_shown or self.game.assisted else bookmark

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        match intent:
            case common.Restart():
                self._set_game("")
                self.series.on_moved(self.game.line)
            case intents.TryAgain():
                self.game.go_to(
                    next(n for n in reversed(path_to(self.game.node)) if n in self._sound)
                )
            case intents.SeeAdvice():
                self._note_shown()
            case common.ShowSolution() | common.ShowHint() if not self.series.offers_help:
                raise FreeCellError("A problem set gives no hints and no solutions.")
            case common.ShowSolution():
                task = self.task
                self.think(lambda cancel: task.solution, self._replay_solution)
            case common.ShowHint():
                self._give_hint()
            case common.SetVisible(True):
                self.series.prepare(self.jobs)
                super().handle_intent(intent)
            case common.CloseView():
                with self.changing_series():
                    self.series.on_view_closed()
                super().handle_intent(intent)
            case _ if isinstance(intent, SERIES_INTENTS):
                with self.changing_series():
                    return self.series.handle_intent(intent)
            case _:
                super().handle_intent(intent)
        return None

    @contextmanager
    def changing_series(self) -> Iterator[None]:
        """Let the series be changed, and then set the table with the task that it has turned to."""
        with self.locked():
            board = self.task.board
            yield
            if self._turns != self.series.turns:
                self._turns, self._hints_given = self.series.turns, 0
                self.was_shown &= self.task.board == board
                self._set_game(self.series.moves)
            self._late_checks.add(self.series.stored_answers())
            self.changed.emit()

    # Help

    def _give_hint(self) -> None:
        task, game = self.task, self.game
        if not task.teaching.hints:
            raise FreeCellError("Hints are not part of this task. Show solution has an answer.")
        if self._hints_given < len(task.teaching.hints):
            self._hints_given += 1
            self.changed.emit()
            return
        line, is_retracing = game.line, self._is_retracing

        def find(cancel: threading.Event) -> Hint:
            if move := None if is_retracing else next_move(task, line, cancel):
                return Hint("move", instruction(line.end, move), move=move)
            is_open_ended = task.max_moves is None or is_retracing
            return game.hint(cancel=cancel) if is_open_ended else Hint("unknown", NO_WAY_ON)

        def show(hint: Hint) -> None:
            if hint.move:
                self._note_shown()
            self.show_hint(hint)

        self.think(find, show)

    def _replay_solution(self, line: Line) -> None:
        self._note_shown()
        self.show_replay(line, path_to(self.game.node)[0])

    def _note_shown(self) -> None:
        self.was_shown = True
        self.series.on_shown()

    # The game and its feedback

    def _fresh_game(self, moves: str) -> Game:
        game = Game(self.task.board)
        self._sound = {game.node}  # Try again goes back to one of these, which no answer faulted.
        game.play(self.task.played)
        # Until the player has taken these moves back, they are no attempt.
        self._to_retrace = path_to(game.node)[1:]
        self._has_retraced = not self._to_retrace
        game.play(moves)
        return game

    def _set_game(self, moves: str) -> None:
        self.put_on_table(self.with_chosen_autoplay(self._fresh_game(moves)))
        self.series.prepare(self.jobs)

    @property
    def _is_retracing(self) -> bool:
        return not self._has_retraced and self.game.node in self._to_retrace

    def _follow_position(self) -> None:
        game = self.game
        self._has_retraced |= game.node.parent is None
        if game is self._game:  # Otherwise the table has only just been set.
            self.series.on_moved(game.line)
        self._game = game
        self._assess()

    def _assess(self) -> None:
        self._feedback: FeedbackFrame | None = None
        node = self.game.node
        self.jobs.cancel("checking")
        self._late_checks.add([self._unjudged] if self._unjudged else [])
        self._unjudged, series = None, self.series
        if node.parent and not self._is_retracing:
            if not (self.was_shown or self.game.assisted):
                self._unjudged = LateCheck(self.task, node.line, series.assessor, series.credit)
            work = partial(series.assessor, node.line)
            self.jobs.start("checking", work, partial(self._show_feedback, node))

    def _show_feedback(self, node: Node, assessment: Assessment) -> None:
        (kind, text), mistake, why_lost = assessment
        self._unjudged = None
        if kind != "wrong":
            self._sound.add(node)
        elif self._has_retraced and self._is_repeat(node):
            text = f"{REPEATED} {why_lost or text}"
        was_shown = self.was_shown or self.game.assisted
        note = self.series.on_feedback(node.line, assessment.feedback, was_shown)
        shown = mistake_frame(mistake, self.series.concealed) if mistake else None
        if shown and shown["lesson"] == self.task.title:
            shown["lesson"] = ""  # The player is in that lesson already.
        self._feedback = {
            "kind": kind,
            "text": f"{text} {note}".strip(),
            "mistake": shown,
        }
        self.changed.emit()

    def _is_repeat(self, node: Node) -> bool:
        return any(
            canonical_key(node.board) == canonical_key(n.board) for n in self._to_retrace[:1]
        )

    def _task_frame(self) -> TaskFrame:
        task, hints = self.task, self.task.teaching.hints
        remark = remark_on(task, self.game.board) if self._is_retracing else ""
        is_back = task.played and task.teaching.remarks and self.game.node.parent is None
        return {
            **self.series.frame,
            "title": task.title,
            "text": remark or (f"{BACK} {task.text}" if is_back else task.text),
            "instruction": "Press Undo." if remark else self.series.instruction,
            "highlight": list(map(str, task.highlight)),
            "hints": list(hints[: self._hints_given]),
            "canHint": self.series.offers_help and bool(hints),
            "canShowSolution": self.series.offers_help,
            "feedback": self._feedback,
            "checking": self.jobs.is_running("checking"),
            "checkingOthers": self._late_checks.is_busy,
        }
