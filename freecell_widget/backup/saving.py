"""This module makes a backup, and says whether there is anything worth one."""

import os
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from ..formats.files import checked_path, write_file
from ..model.errors import FreeCellError
from ..storage.answers import answer_rows
from ..storage.draft_groups import read_group
from ..storage.drafts import ANSWERS
from ..storage.games import WON
from ..storage.store import Store, StoreError, StoreOption
from ..storage.tables import TICK, read_tables
from . import backup_file
from .homework import only_of, other_students

FEW_MOVES = 10  # A game that was left or given up sooner is nothing to lose.


def save_backup(path: str | os.PathLike[str], *, store: StoreOption = True) -> None:
    """Write all that your store has to one file, which `restore_backup` or a published page reads.

    That is games, records, lesson ticks, puzzle attempts, homework, studies and settings.

    Args:
        path: the file, which is replaced in one step.
        store: a path, for another store than yours.

    >>> fc.Game(617, store=True).play("83")
    >>> fc.save_backup("backup.json")
    """
    target = checked_path(path)
    if (opened := Store.open(store)) is None:
        raise FreeCellError("There is nothing to back up without a store: give True or a path.")
    if _is_store(target, opened):
        raise FreeCellError(f"{os.fspath(path)!r} is a store or a database. Choose another name.")
    text = dumps(opened)
    if os.path.exists(target) and not opened.path.exists():  # noqa: PTH110  (never raises)
        raise FreeCellError(f"There is no store at {opened.path}, so {target.name} was left alone.")
    write_file(path, text.encode())


def dumps(store: Store, *, students: Collection[str] | None = None) -> str:
    """Return the text of a backup.

    Args:
        students: on a computer with the homework of several, only that of these names is kept.
    """
    set_aside, tables = store.set_aside, backup_file.well_formed(store.read(read_tables))
    if store.set_aside != set_aside:  # An empty backup could be saved over a good one.
        raise StoreError(f"No backup was made. {store.set_aside}")
    if students is not None:
        tables.drafts = only_of(tables.drafts, students)
    return backup_file.dumps(tables)


def students_left_out(store: Store, students: Collection[str] | None) -> int:
    """Return how many students' homework `dumps` leaves out."""
    drafts = store.read(lambda db: read_group(db, ANSWERS))
    return 0 if students is None else len(other_students(drafts, students))


def has_progress(store: Store) -> bool:
    """Return whether the player has something to lose."""
    return store.read(_has_progress)


def _has_progress(db: sqlite3.Connection) -> bool:
    query = f"""SELECT EXISTS (SELECT 1 FROM games WHERE outcome = '{WON}' OR moves >= {FEW_MOVES})
        OR EXISTS (SELECT 1 FROM settings WHERE name GLOB '{TICK}*' AND value)
        OR EXISTS (SELECT 1 FROM attempts)
        OR EXISTS (SELECT 1 FROM drafts WHERE instr(key, ':') = 0)"""
    (found,) = db.execute(query).fetchone()
    return bool(found) or any(row.is_right for row in answer_rows(read_group(db, ANSWERS)))


def _is_store(target: Path, store: Store) -> bool:
    own = os.path.realpath(store.path)
    if os.path.realpath(target) in (own, f"{own}-journal"):
        return True
    with suppress(OSError):  # Writing meets the same trouble, and reports it.
        if target.is_file():
            with target.open("rb") as file:
                return file.read(len(backup_file.SQLITE_HEADER)) == backup_file.SQLITE_HEADER
    return False
