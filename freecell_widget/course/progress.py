"""The store remembers which lessons and exercises are done, among its settings."""

from collections.abc import Collection

from ..storage.store import Store
from ..storage.tables import TICK
from .lessons import LessonContent


def read_ticks(store: Store) -> set[str]:
    """Return a name for each lesson that is done, and a name and a number for each exercise."""
    settings = store.settings()
    return {n.removeprefix(TICK) for n, is_on in settings.items() if is_on and n.startswith(TICK)}


def exercises_done(ticks: Collection[str], lesson: LessonContent) -> list[bool]:
    """A lesson's tick, which was once all that was stored, counts for the exercises of that time.

    Those that came later are only in the lesson. They need their own ticks, but take none away.
    """
    return [
        f"{lesson.name} {number}" in ticks or (lesson.name in ticks and not lesson.only[number - 1])
        for number in lesson.numbers
    ]


def new_ticks(ticks: Collection[str], lesson: LessonContent, index: int) -> set[str]:
    """Return what doing an exercise earns: its tick, and the lesson's if it was the last."""
    earned = {f"{lesson.name} {lesson.numbers[index]}"}
    is_complete = all(exercises_done({*ticks, *earned}, lesson))
    return earned | {lesson.name} if is_complete else earned


def save_ticks(store: Store, ticks: Collection[str]) -> None:
    for tick in sorted(ticks):
        store.save_setting(TICK + tick, True)
