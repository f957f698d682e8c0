"""The controller of a lesson or a puzzle adds a task, and feedback on it, to a game."""

import threading
from functools import partial

from ..advice.tips import TITLES
from ..advice.verdicts import Judge
from ..course.lessons import lesson
from ..course.progress import lessons_done, mark_done
from ..course.task import Task
from ..model.line import Line
from ..model.tree import path_to
from ..play.game import Game
from ..storage.store import StoreOption
from . import intents
from .frames import Answer, CourseEntry, ExerciseFrame, FeedbackFrame, TaskFrame
from .game import GameController
from .intents import Intent
from .settings import GuardedStore

SETTINGS = ("autoplay", "sound", "four_colour")


class ExerciseController:
    """An exercise is played with the saved settings, and its games are not in the records.

    Args:
        task: a task, the name of a lesson of the course, or None for the first lesson not done.
    """

    def __init__(self, task: Task | str | None, store: StoreOption = True) -> None:
        guarded = GuardedStore(store)
        self._done = guarded.use(lessons_done) or set()
        if task is None:
            task = next((name for name in TITLES if name not in self._done), "rules")
        self._lesson_name = task if isinstance(task, str) else None
        self.task = lesson(task) if isinstance(task, str) else task
        self._feedback: FeedbackFrame | None = None
        settings, game = guarded.settings(dict.fromkeys(SETTINGS)), self._fresh_game()
        game.autoplay = settings["autoplay"]
        self.play = GameController(game, guarded, settings)
        self.play.position_changed.subscribe(self._on_position_changed)

    @property
    def frame(self) -> ExerciseFrame:
        return {**self.play.frame, "mode": "exercise", "task": self._task_frame()}

    def receive(self, message: object) -> Answer:
        return self.play.receive(message, self.handle_intent)

    def handle_intent(self, intent: Intent) -> None:
        match intent:
            case intents.Restart():
                self._set_game(self._fresh_game())
            case intents.ShowSolution():
                self.play.show_replay(self.task.solution, path_to(self.play.game.node)[0])
            case intents.ShowHint():
                raise ValueError("Hints are not part of this task. Show solution has an answer.")
            case intents.OpenLesson(name) if self._lesson_name:
                self.play.think(lambda cancel: lesson(name), partial(self._open_lesson, name))
            case _:
                self.play.handle_intent(intent)

    def _fresh_game(self) -> Game:
        game = Game(self.task.board)
        game.play(self.task.played)
        return game

    def _set_game(self, game: Game) -> None:
        self.play.set_game(self.play.with_chosen_autoplay(game))

    def _open_lesson(self, name: str, task: Task) -> None:
        self._lesson_name, self.task = name, task
        self._set_game(self._fresh_game())

    def _on_position_changed(self) -> None:
        self._feedback, line = None, self.play.game.line
        self.play.jobs.cancel("checking")
        if line.moves and line != Line(self.task.board, self.task.played):
            self.play.jobs.start("checking", partial(_check, self.task, line), self._show_feedback)

    def _show_feedback(self, feedback: FeedbackFrame) -> None:
        self._feedback, name = feedback, self._lesson_name
        if feedback["kind"] == "correct" and name and name not in self._done:
            self._done.add(name)
            self.play.store.use(lambda store: mark_done(store, name))
        self.play.changed.emit()

    def _task_frame(self) -> TaskFrame:
        task, feedback, current = self.task, self._feedback, self._lesson_name
        course: list[CourseEntry] = [
            {"name": name, "title": title, "done": name in self._done, "current": name == current}
            for name, title in TITLES.items()
        ]
        return {
            "title": task.title,
            "text": task.text,
            "instruction": task.instruction,
            "highlight": list(map(str, task.highlight)),
            "feedback": feedback,
            "checking": self.play.jobs.is_running("checking"),
            "course": course if current else [],
        }


def _check(task: Task, attempt: Line, cancel: threading.Event) -> FeedbackFrame:
    kind, text = task.check(attempt, cancel)
    is_lost = kind == "wrong" and task.max_moves is None
    obstacle = Judge(cancel=cancel).obstacle(attempt.end) if is_lost else None
    return {
        "kind": kind,
        "text": text,
        "shutIn": list(map(str, obstacle.cards if obstacle else ())),
    }
