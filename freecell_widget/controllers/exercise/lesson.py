"""This series goes through a lesson, and through the course."""

from collections.abc import Callable

from ...course import lessons
from ...course.assessment import Feedback
from ...course.lessons import NAMES, PARTS, LessonContent
from ...course.progress import exercises_done, new_ticks, read_ticks, save_ticks
from ...formats.studies.chapter import Chapter
from ...model.arguments import whole_number
from ...model.board import Board
from ...model.line import Line
from ...model.tree import Node, main_line
from ..base import Bookmark
from ..intents import Intent, not_understood
from ..positions import card_move, piles
from ..settings import GuardedStore
from . import intents
from .frames import CourseEntry, ExampleStep, SeriesFrame
from .series import Series

TAKEN_BACK = "Take that back. There is a better way."
NO_TICK = "You were shown the way, so there is no tick yet. Come back to this one later."
THE_END = "That completes the course. For more, play a Hard deal, or go on to the puzzles."


class LessonSeries(Series):
    """Without a lesson, it opens the first of the course that is not done."""

    def __init__(self, lesson: LessonContent | None, store: GuardedStore) -> None:
        self._store, self._ticks = store, store.use(read_ticks) or set()
        # A whole deal is too much work to lose by a look at another exercise.
        self._games_left: dict[Board, str] = {}
        self._helped: set[Board] = set()
        self.first_name = lesson.name if lesson else None
        lesson = lesson or lessons.lesson(self._next_name() or NAMES[0])
        super().__init__(lesson.exercises[0])
        self._open_lesson(lesson)

    @property
    def frame(self) -> SeriesFrame:
        name, done = self.lesson.name, exercises_done(self._ticks, self.lesson)
        place = f"Lesson {NAMES.index(name) + 1} of {len(NAMES)}" if name in NAMES else "Lesson"
        has_more = self._index + 1 < len(done)
        return super().frame | {
            "heading": place,
            "steps": [
                {"done": is_done, "current": at == self._index and not self._is_example_open}
                for at, is_done in enumerate(done)
            ],
            "onward": "Next exercise" if has_more else "Next lesson" if self._following() else None,
            "lesson": {
                "course": self._course() if name in NAMES else [],
                "example": self._example,
                "isExampleOpen": self._is_example_open,
            },
        }

    @property
    def bookmark(self) -> Bookmark:
        step = {} if self._is_example_open else {"step": str(self._index)}
        return {"lesson": self.lesson.name, **step}

    @property
    def credit(self) -> Callable[[Line], object]:
        lesson, index, was_helped = self.lesson, self._index, self.task.board in self._helped
        return lambda line: was_helped or self._tick(lesson, index)

    def handle_intent(self, intent: Intent) -> None:
        count = len(self.lesson.exercises)
        match intent:
            case intents.OpenStep(index):
                self._open_exercise(whole_number(index, "index", 0, count - 1))
            case intents.OpenLesson(name) if self.lesson.name in NAMES:
                self._open_lesson(lessons.lesson(name))
            case intents.OpenExample() if self._example:
                self._is_example_open = True
            case intents.GoOnward() if self._is_example_open:
                self._is_example_open = False
            case intents.GoOnward() if self._index + 1 < count:
                self._open_exercise(self._index + 1)
            case intents.GoOnward() if following := self._following():
                self._open_lesson(lessons.lesson(following))
            case _:
                raise not_understood(intent)

    def on_moved(self, line: Line) -> None:
        self._is_example_open = False
        if self.task.goal == "win" and self.task.max_moves is None and not self.task.played:
            self._games_left[self.task.board] = "" if line.end.is_won else str(line)

    def on_shown(self) -> None:
        self._helped.add(self.task.board)

    def on_feedback(self, line: Line, feedback: Feedback, was_shown: bool) -> str:
        if not feedback or exercises_done(self._ticks, self.lesson)[self._index]:
            return ""
        if was_shown or self.task.board in self._helped:
            return NO_TICK
        if self.lesson.name not in self._tick(self.lesson, self._index):
            return ""
        return (
            THE_END
            if self.lesson.name in NAMES and not self._next_name()
            else "The lesson is done."
        )

    def _tick(self, lesson: LessonContent, index: int) -> set[str]:
        self._ticks |= self._store.use(read_ticks) or set()  # Another notebook may have added some.
        earned = new_ticks(self._ticks, lesson, index)
        self._ticks |= earned
        self._store.use(lambda store: save_ticks(store, earned))
        return earned

    def _open_lesson(self, lesson: LessonContent) -> None:
        self.lesson, done = lesson, exercises_done(self._ticks, lesson)
        self._example = _example_steps(lesson.example) if lesson.example else []
        self._open_exercise(0 if all(done) else done.index(False))
        self._is_example_open = bool(self._example) and (all(done) or not any(done))

    def _open_exercise(self, index: int) -> None:
        self._index, self._is_example_open = index, False
        task = self.lesson.exercises[index]
        if not (moves := self._games_left.get(task.board, "")):
            self._helped.discard(task.board)
        self.turn_to(task, moves)

    def _next_name(self) -> str | None:
        return next((name for name in NAMES if name not in self._ticks), None)

    def _following(self) -> str | None:
        """Return the lesson after this one, or after the last the first that was left undone."""
        name = self.lesson.name
        if name in NAMES[:-1]:
            return NAMES[NAMES.index(name) + 1]
        return self._next_name() if name in NAMES and self._next_name() != name else None

    def _course(self) -> list[CourseEntry]:
        return [
            {
                "name": name,
                "title": lessons.lesson(name).title,
                "part": part,
                "done": self._done_on_map(name),
                "current": name == self.lesson.name,
                "isNext": name == self._next_name(),
            }
            for part, names in PARTS.items()
            for name in names
        ]

    def _done_on_map(self, name: str) -> list[bool]:
        """A finished lesson stays so on the map, which leaves out an exercise that came later."""
        done = exercises_done(self._ticks, lessons.lesson(name))
        return [is_done for is_done in done if is_done or name not in self._ticks]


def _example_steps(chapter: Chapter) -> list[ExampleStep]:
    """Go through the main line. Each variation is shown first, and then taken back."""
    steps = [_step(chapter.root, chapter.root.comment)]
    for node in (chapter.root, *main_line(chapter.root)):
        for other in node.variations[1:]:
            steps[-1]["isTrap"] = True
            for tried in (other, *main_line(other)):
                _add_move(steps, tried)
            steps.append(_step(node, TAKEN_BACK))
        for following in node.variations[:1]:
            _add_move(steps, following)
    return steps


def _add_move(steps: list[ExampleStep], node: Node) -> None:
    """A move without a comment is played along with the next one."""
    if node.parent and node.move:
        steps[-1]["moves"].append(card_move(node.parent.board, node.move))
    if node.comment or len(node.variations) != 1:
        steps.append(_step(node, node.comment))


def _step(node: Node, text: str) -> ExampleStep:
    return {
        "piles": piles(node.board),
        "text": text,
        "highlight": list(map(str, node.highlight)),
        "arrows": [{"card": str(card), "to": str(to)} for card, to in node.arrows],
        "moves": [],
        "isTrap": False,
    }
