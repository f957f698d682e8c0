"""These are the frames of an exercise."""

from typing import Literal, TypedDict

from ..frames import CardMove, GameFrame, MistakeFrame, Piles


class FeedbackFrame(TypedDict):
    kind: Literal["correct", "wrong", "open", "unknown"]
    text: str
    mistake: MistakeFrame | None


class StepEntry(TypedDict):
    """A step is an exercise of a lesson, or a problem of a set."""

    done: bool
    current: bool


class CourseEntry(TypedDict):
    name: str
    title: str
    part: str
    done: list[bool]
    current: bool
    isNext: bool


class ExampleStep(TypedDict):
    """A worked example shows a position with a comment, and then makes `moves`.

    `isTrap` is true if those are a mistake, which is shown only to be taken back.
    """

    piles: Piles
    text: str
    highlight: list[str]
    arrows: list[CardMove]
    moves: list[CardMove]
    isTrap: bool


class LessonFrame(TypedDict):
    """A teacher's own lesson has no `course`."""

    course: list[CourseEntry]
    example: list[ExampleStep]
    isExampleOpen: bool


class TrainerFrame(TypedDict):
    """`themes` has the name and the title of each, and `theme` is empty for all of them."""

    rating: int
    change: int
    solved: int
    tried: int
    theme: str
    themes: list[tuple[str, str]]


class SeriesFrame(TypedDict):
    """The series says where the task stands. `onward` is the label of the way on, if any.

    Only a problem set has a `studentName`, which is empty until it is given. `unclaimed` describes
    answers without a name, which may be that student's.
    """

    heading: str
    steps: list[StepEntry]
    onward: str | None
    lesson: LessonFrame | None
    trainer: TrainerFrame | None
    studentName: str | None
    unclaimed: str | None


class TaskFrame(SeriesFrame):
    """`hints` are those that were given so far."""

    title: str
    text: str
    instruction: str
    highlight: list[str]
    hints: list[str]
    canHint: bool
    canShowSolution: bool
    feedback: FeedbackFrame | None
    checking: bool
    checkingOthers: bool


class ExerciseFrame(GameFrame):
    mode: Literal["exercise"]
    task: TaskFrame
