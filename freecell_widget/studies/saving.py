"""This module writes a study to a file, and keeps the one that was there."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from ..formats.files import folder_lock, write_file
from ..formats.studies.reader import read_chapters
from ..formats.studies.syntax import MAX_CHARACTERS
from ..formats.studies.writer import checked_text
from ..formats.text import text_of
from ..model.errors import FreeCellError
from ..storage.store import Store
from .copies import Draft
from .history import History, file_key, summary_of
from .session import LOCK, Session
from .study import SourceFile, Study


def save_study(study: Study, path: Path) -> None:
    with LOCK:
        session: Session | None = study._session
        if session and session.listeners and session.copy.key == file_key(path):
            session.sync(force=True)
            session.notify()
            if session.trouble or session.fault:
                raise FreeCellError(session.trouble or session.fault)
            return
        text, store = checked_text(study.chapters), session and session.copy.store
        replace_study_file(path, text, store if isinstance(store, Store) else None)
        if study._source and study._source.path == path.resolve():
            study._source = SourceFile(study._source.path, text)
            if session and isinstance(draft := session.copy, Draft) and draft.origin:
                # The file has the edits now, so they must not be made a second time.
                session.given = text
                session.after_save.append(
                    partial(draft.save_origin, draft.origin._replace(text=text))
                )
                session.sync()
                session.notify()


def replace_study_file(path: Path, text: str, store: Store | None = None) -> None:
    """Write the text of a study. What the file had goes into its history, in the user's store."""
    with folder_lock(path):
        if path.is_file() and (old := path.read_bytes()) != text.encode():
            try:
                _keep(path, text_of(old, MAX_CHARACTERS, FreeCellError), store or Store.open(True))
            except FreeCellError:
                write_file(path.with_name(f"{path.name}~"), old)
        write_file(path, text.encode())


def _keep(path: Path, text: str, store: Store | None) -> None:
    summary = "not a study"
    with suppress(FreeCellError):
        summary = summary_of(read_chapters(text))
    if store:
        History(store, file_key(path)).add(text, "save", summary)
