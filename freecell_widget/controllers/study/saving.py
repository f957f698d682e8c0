"""A study is saved after each edit, to its file or else to the store. Nothing is overwritten."""

from __future__ import annotations

import hashlib
import os
import secrets
import sqlite3
from functools import partial
from itertools import count
from pathlib import Path
from weakref import WeakKeyDictionary

from ...formats.files import checked_path, write_file
from ...formats.studies.study import PAGE_SUFFIXES, Study, is_study_text, read_study
from ...formats.studies.syntax import MAX_CHARACTERS
from ...formats.studies.writer import checked_text
from ...formats.text import read_file
from ...play.studies import StudySource, as_study
from ...storage.drafts import delete_draft, read_draft, study_drafts, write_draft
from ..settings import GuardedStore

FilePath = str | os.PathLike[str]

# Boards that show one Study share its saver, or each would take the other for a rival.
_savers: WeakKeyDictionary[Study, StudySaver] = WeakKeyDictionary()


class StudySaver:
    """A saver knows a study without a file by its text before any edit, and so finds it again.

    Attributes:
        notice: what the author should know about the last save, or about the opening.
        original: the text before any edit, if edits were brought back from the store.
    """

    def __init__(self, store: GuardedStore, key: str, path: Path | None = None) -> None:
        self.store, self.key, self.path = store, key, path
        self.notice, self.original = "", ""
        self._in_store: str | None = None
        self._on_disk: bytes | None = None
        self._has_failed = False

    @property
    def place(self) -> str:
        """This says in a few words where edits go."""
        if self._has_failed or not (self.path or self.store.store):
            return "Edits are not saved"
        return (
            f"Edits are saved to {self.path.name}"
            if self.path
            else "Edits are saved with your games"
        )

    def save(self, title: str, text: str) -> None:
        self.notice, self._has_failed = "", False
        try:
            if self.path:
                self._write_file(self.path, text.encode())
                return
        except ValueError as error:
            self.notice = f"{error} "
        if self.store.store is None or not self.store.use(
            lambda store: store.write(partial(self._write_draft, title, text))
        ):
            self._has_failed = True
            self.notice += self.store.trouble
        elif self.path:
            self.notice += "Your edits are in the store, and come back when you open the file."

    def set_aside(self, title: str, text: str) -> None:
        """Keep a study in the store apart from this one, so that this one can start afresh."""

        def move(db: sqlite3.Connection) -> bool:
            write_draft(db, secrets.token_hex(8), title, text)
            delete_draft(db, self.key)
            return True

        if not self.store.use(lambda store: store.write(move)):
            raise ValueError(f"Your edits could not be set aside. {self.store.trouble}")
        self._in_store, self.original = None, ""

    def bring_back(self, study: Study) -> bool:
        """Replace the chapters with those of the draft, and return whether there was one."""
        self._in_store = self.store.use(
            lambda store: store.read(lambda db: read_draft(db, self.key))
        )
        if self._in_store is None:
            return False
        try:
            study.chapters = read_study(self._in_store.encode()).chapters
        except ValueError as error:
            self.key, self._in_store = secrets.token_hex(8), None
            self.notice = f"Earlier edits cannot be read, and were left in the store. {error}"
        return self._in_store is not None

    def _write_file(self, path: Path, data: bytes) -> None:
        if path.exists() and _read(path) not in (self._on_disk, data):
            names = (f"{path.stem} (copy{f' {n}' * (n > 1)}){path.suffix}" for n in count(1))
            copy = next(other for other in map(path.with_name, names) if not other.exists())
            write_file(copy, data)
            self.path = copy
            self.notice = f"{path.name} has changed on disk, so your edits now go to {copy.name}."
        else:
            write_file(path, data)
        if self._in_store is not None:
            self.store.use(lambda store: store.write(lambda db: delete_draft(db, self.key)))
        self._on_disk, self._in_store, self.original = data, None, ""
        self.key = _key(data, self.path)

    def _write_draft(self, title: str, text: str, db: sqlite3.Connection) -> bool:
        if read_draft(db, self.key) not in (None, self._in_store, text):
            self.key, self.original = secrets.token_hex(8), ""
            self.notice += (
                "Another board has edited this study, so yours is kept apart, under Open. "
            )
        write_draft(db, self.key, title, text)
        self._in_store = text
        return True


def open_study(
    source: StudySource | FilePath | None, path: FilePath | None, store: GuardedStore
) -> tuple[Study, StudySaver]:
    """Return the study that a StudyBoard is given, as it was last edited, and its saver."""
    if isinstance(source, str) and is_study_text(source):
        source = read_study(source)
    elif isinstance(source, str | os.PathLike):
        if path is None:
            return _open_file(checked_path(source), None, store)
        source = read_study(checked_path(source))
    if path is not None:
        is_needed = source is not None or not checked_path(path).exists()
        new = as_study(1 if source is None else source) if is_needed else None
        return _open_file(checked_path(path), new, store)
    if source is None and (drafts := store.use(lambda store: store.read(study_drafts))):
        return open_draft(drafts[0].key, store)
    study = as_study(1 if source is None else source)
    return study, _saver_in_store(study, store)


def _saver_in_store(study: Study, store: GuardedStore) -> StudySaver:
    """Return the saver of a study that has no file. Earlier edits of it are put into `study`."""
    known = _savers.get(study)
    if known and known.store.path == store.path:
        return known
    text = checked_text(study.chapters)
    return _opened(study, StudySaver(store, _key(text.encode())), text)


def open_draft(key: str, store: GuardedStore) -> tuple[Study, StudySaver]:
    study, saver = Study([]), StudySaver(store, key)
    if not saver.bring_back(study):
        raise ValueError(saver.notice or "That study is no longer in the store.")
    _savers[study] = saver
    return study, saver


def _open_file(path: Path, new: Study | None, store: GuardedStore) -> tuple[Study, StudySaver]:
    """Return the study in a file. If there is no file yet, it is made from `new`."""
    if path.suffix.lower() in PAGE_SUFFIXES:
        raise ValueError(f'A page cannot be edited. Use a name such as "{path.stem}.study".')
    path, is_new = path.absolute(), new is not None and not path.exists()
    if new and is_new:
        new.save(path)
    data = _read(path)
    study = new if new and is_new else read_study(data)
    if new and str(new) == str(study):
        study = new  # The caller may go on editing it, as on the run that made the file.
    saver = StudySaver(store, _key(data, path), path)
    saver._on_disk = data
    if new and str(new) != str(study):
        saver.notice = f"{path.name} was there already, so it is shown as it was saved."
    return study, _opened(study, saver, str(study))


def _opened(study: Study, saver: StudySaver, text: str) -> StudySaver:
    if saver.bring_back(study) and str(study) != text:
        saver.original, saver.notice = text, "Your earlier edits were brought back."
    _savers[study] = saver
    return saver


def _read(path: Path) -> bytes:
    return read_file(path, MAX_CHARACTERS, ValueError)


def _key(data: bytes, path: Path | None = None) -> str:
    return hashlib.sha256(ascii(path).encode() + data).hexdigest()[:32]
