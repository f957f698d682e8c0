"""This module writes a study to a file, and keeps the one that was there."""

from contextlib import suppress
from pathlib import Path

from ..formats.files import folder_lock, write_file
from ..formats.studies.reader import read_chapters
from ..formats.studies.syntax import MAX_CHARACTERS
from ..formats.text import text_of
from ..model.errors import FreeCellError
from ..storage.store import Store
from ..storage.versions import Replaced
from .history import History, file_key, summary_of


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
        History(store, file_key(path)).add(Replaced(text, "save", summary))
