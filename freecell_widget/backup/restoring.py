"""This module merges a backup into a store, in one transaction."""

import os
import sqlite3
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from ..course import lessons
from ..course.progress import exercises_done
from ..formats.files import checked_path
from ..formats.text import read_file
from ..model.errors import FreeCellError
from ..storage.draft_groups import DELETED, Draft
from ..storage.drafts import PRACTICE
from ..storage.store import Store, StoreOption
from ..storage.tables import TICK, Setting, Tables, read_tables, write_changes
from . import backup_file
from .games import merge_games, merge_practice
from .homework import is_homework, merge_homework
from .readable import drop_unreadable
from .restored import Kind, Restored
from .studies import merge_studies, study_key

T = TypeVar("T")


def restore_backup(path: str | os.PathLike[str], *, store: StoreOption = True) -> Restored:
    """Add what a backup has to your store. Nothing that is in the store is lost.

    A file that is not a whole backup is refused, and changes nothing.

    Args:
        path: a file from `save_backup`, or from a published page.
        store: a path, for another store than yours.

    Returns:
        What has changed. `str()` of it is a sentence, and its `added` and `updated` count by kind.

    >>> fc.Game(617, store=True).play("83")
    >>> fc.save_backup("backup.json")
    >>> print(fc.restore_backup("backup.json", store="laptop.sqlite3"))
    Restored 1 game.
    >>> print(fc.restore_backup("backup.json", store="laptop.sqlite3"))
    The backup has nothing new.
    """
    if (opened := Store.open(store)) is None:
        raise FreeCellError("A backup needs a store to go into: store must be True or a path.")
    # A character may have four bytes, which `read_file` allows for.
    restored = merge(opened, read_file(checked_path(path), backup_file.MAX_BYTES // 4))
    if opened.set_aside:
        warnings.warn(opened.set_aside, stacklevel=2)
    return restored


def merge(store: Store, data: bytes) -> Restored:
    """Merge the file of a backup into a store. Any refusal leaves the store as it was."""
    theirs = backup_file.loads(data)
    # Reading every text takes time, in which other kernels must be able to save.
    unreadable = drop_unreadable(theirs, store.read(read_tables))

    def change(db: sqlite3.Connection) -> Restored:
        before = backup_file.well_formed(read_tables(db))
        mine, added, updated = before.copy(), Counter[Kind](), Counter[Kind]()
        for kind, changes in _merge_tables(mine, theirs):
            for is_new in changes:
                (added if is_new else updated)[kind] += 1
        write_changes(db, before, mine)
        return Restored(dict(added), dict(updated), unreadable)

    return store.write(change)


def _merge_tables(mine: Tables, theirs: Tables) -> Iterator[tuple[Kind, Iterable[bool]]]:
    """Yield each kind with its merge, which tells of each thing that changes whether it is new."""
    practice, homework, studies, others = (dict[str, Draft]() for _ in range(4))
    marks = {key: draft.updated for key, draft in mine.drafts.items() if key.startswith(DELETED)}
    for key, draft in theirs.drafts.items():
        if key.startswith(DELETED):
            if draft.updated > marks.get(key, 0):
                mine.drafts[key] = draft
        elif draft.updated <= marks.get(DELETED + key, 0):
            continue
        elif key.startswith(PRACTICE):
            practice[key] = draft
        elif is_homework(key, draft):
            homework[key] = draft
        else:
            (others if study_key(key) is None else studies)[key] = draft
    yield "game", merge_games(mine, theirs)
    yield "practice game", merge_practice(mine.drafts, practice)
    yield "lesson tick", _merge_ticks(mine.settings, theirs.settings)
    yield "puzzle attempt", _merge_attempts(mine, theirs)
    yield "answer", merge_homework(mine.drafts, homework)
    yield "study", merge_studies(mine.drafts, studies)
    yield "setting", _add_missing(mine.settings, theirs.settings)
    yield "draft", _add_missing(mine.drafts, others)


def _merge_ticks(mine: dict[str, Setting], theirs: dict[str, Setting]) -> list[bool]:
    own, new = _ticks(mine), _ticks(theirs) - _ticks(mine)
    # The exercises of both sides together may complete a lesson.
    touched = {tick.rpartition(" ")[0] for tick in new} & set(lessons.NAMES)
    with suppress(FileNotFoundError):  # A page with homework comes without the lessons.
        new |= {n for n in touched - own if all(exercises_done(own | new, lessons.lesson(n)))}
    mine |= {TICK + tick: Setting(1) for tick in sorted(new)}
    return [True] * len(new)


def _ticks(settings: dict[str, Setting]) -> set[str]:
    return {
        n.removeprefix(TICK) for n, (is_on,) in settings.items() if is_on and n.startswith(TICK)
    }


def _merge_attempts(mine: Tables, theirs: Tables) -> list[bool]:
    """The trainer puts them in time order, and works out the rating, when it reads them."""
    known = set(mine.attempts)
    new = [attempt for attempt in dict.fromkeys(theirs.attempts) if attempt not in known]
    mine.attempts += new
    return [True] * len(new)


def _add_missing(mine: dict[str, T], theirs: dict[str, T]) -> list[bool]:
    new = {key: row for key, row in theirs.items() if key not in mine}
    mine |= new
    return [True] * len(new)
