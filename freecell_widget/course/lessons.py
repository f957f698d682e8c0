"""A lesson is a study: a worked example, and exercises that have the tag "Goal"."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..formats.problem_files import set_id
from ..formats.studies.chapter import Chapter
from ..model.arguments import one_of, shown
from ..model.board import canonical_key
from ..model.drawing import checked_cards
from ..model.errors import FreeCellError, refused_as
from ..model.tree import main_line, walk
from ..studies.study import Study, parse_study
from .assessment import answer_in
from .task import Task, Teaching

PARTS = {
    "First steps": ("rules", "moving-runs", "aces"),
    "Winning Normal deals": ("cells", "way-out", "columns", "kings", "runs", "undo"),
    "Winning Hard deals": ("parts", "hold", "opening", "games"),
}
NAMES = tuple(name for names in PARTS.values() for name in names)


class LessonContent(NamedTuple):
    """The store knows a lesson by its name. `source` is the text of a teacher's own lesson."""

    name: str
    title: str
    example: Chapter | None
    exercises: tuple[Task, ...]
    source: str = ""


@cache
def lesson(name: str) -> LessonContent:
    """Return a lesson of the course."""
    return from_study(name, parse_study(course_text(name)))


def course_text(name: str) -> str:
    """Return the study that a lesson of the course is written as."""
    one_of(name, "The name of a lesson", NAMES)
    return files(__package__).joinpath(f"content/{name}.study").read_text("utf-8")


def has_study_tags(text: str) -> bool:
    """Return whether a file is a study, and not a board or the JSON of a single task."""
    return (
        re.search(r"(?im)(?:^|\r)[ \t]*\[\s*(?:deal|board|title|goal|lesson)\b", text) is not None
    )


def own_lesson(text: str) -> LessonContent:
    """Return a teacher's lesson. The store knows it by its positions and goals."""
    content = from_study("", parse_study(text))
    return content._replace(name=set_id(content.exercises), source=text)


def from_study(name: str, study: Study) -> LessonContent:
    """Return the lesson in a study. This runs no search: the main lines are the solutions."""
    first = study.chapters[0]
    title, exercises = first.tags.get("Lesson", first.title), []
    for number, chapter in enumerate(study.chapters, 1):
        with refused_as(FreeCellError, f"Chapter {number} ({shown(chapter.title)}): "):
            if "Goal" in chapter.tags:
                exercises.append(_exercise(chapter, title, first.tags.get("Idea", "")))
    if not exercises:
        raise FreeCellError(
            'A lesson needs an exercise: a chapter with a tag such as [Goal "empty"].'
        )
    examples = [chapter for chapter in study.chapters if "Goal" not in chapter.tags]
    if len(examples) > 1:
        raise FreeCellError('A lesson has one worked example. Every other chapter needs a "Goal".')
    return LessonContent(name, title, examples[0] if examples else None, tuple(exercises))


def _exercise(chapter: Chapter, title: str, idea: str) -> Task:
    tags, root, line = chapter.tags, chapter.root, chapter.mainline
    goal, *cards = tags["Goal"].split() or [""]
    solution = list(main_line(root))
    remarks = {canonical_key(n.board): n.comment for n in walk(root) if n.comment and n.parent}
    task = Task(
        board=root.board,
        goal=goal.lower(),
        title=title,
        text=root.comment,
        max_moves=_number(tags, "Moves"),
        highlight=checked_cards(cards, root.board.rules) or root.highlight,
        played=tags.get("Played", ""),
        free_cells=_number(tags, "FreeCells") or 0,
        keep_win=True,
        teaching=Teaching(
            solution=line,
            hints=tuple(text for name, text in tags.items() if re.fullmatch(r"Hint\d*", name)),
            explanation=solution[-1].comment if solution else "",
            reminder=tags.get("Idea", idea),
            remarks=remarks,
        ),
    )
    if not (answer_in(task, line) or (task.goal == "keep" and solution)):
        raise FreeCellError(f"The main line must be a solution of the task. {task.instruction}")
    return task


def _number(tags: dict[str, str], name: str) -> int | None:
    if name in tags and not re.fullmatch(r"\s*[0-9]{1,4}\s*", tags[name]):
        raise FreeCellError(f"The tag {name} must be a whole number, not {shown(tags[name])}.")
    return int(tags[name]) if name in tags else None
