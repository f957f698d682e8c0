"""A page saves and restores backups of its store."""

import base64
from collections.abc import Iterable

from .. import backup
from ..controllers.base import Controller
from ..controllers.exercise.controller import ExerciseController
from ..controllers.exercise.problems import ProblemSeries
from ..model.english import counted
from ..model.errors import FreeCellError
from ..storage.store import Store
from .messages import BackupNews


def save(store: Store, controllers: Iterable[Controller]) -> BackupNews:
    """On a computer that students share, a backup has the homework of only the one at work."""
    series = (each.series for each in controllers if isinstance(each, ExerciseController))
    students = [each.student for each in series if isinstance(each, ProblemSeries) and each.student]
    text = ""
    try:
        if others := backup.students_left_out(store, students):
            text = (
                f"It leaves out the homework of {counted(others, 'student')}. "
                "Each gets theirs in a backup after giving their name."
            )
        return {"text": text, "file": backup.dumps(store, students=students)}
    except FreeCellError as error:
        return {"text": str(error), "isRefusal": True}


def restore(store: Store, encoded: str) -> tuple[BackupNews, bool]:
    """Merge a file that is in Base64. Return the news, and whether anything has changed."""
    try:
        restored = backup.merge(store, base64.b64decode(encoded))
    except FreeCellError as error:
        return {"text": str(error), "isRefusal": True}, False
    return {"text": str(restored)}, bool(restored)
