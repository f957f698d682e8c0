"""This module opens whatever a StudyBoard is given."""

import os
from functools import cache

from ...formats.files import checked_path
from ...play.studies import StudySource, as_study
from ...storage.drafts import study_drafts
from ...storage.memory import MemoryStore
from ...studies.opening import BringBack, Cell, open_draft, open_file, open_in_store
from ...studies.session import Session
from ...studies.study import is_study_text, read_study
from ..settings import GuardedStore

FilePath = str | os.PathLike[str]

# Without a store, a file's origin and history still last from one run of a cell to the next.
_memory_for_files = cache(MemoryStore)


def open_source(
    source: StudySource | FilePath | None,
    path: FilePath | None,
    store: GuardedStore,
    cell: Cell,
    bring_back: BringBack,
) -> Session:
    if source is None and path is not None and checked_path(path).exists():
        source = checked_path(path)
    if isinstance(source, str) and is_study_text(source):
        source = read_study(source)
    elif isinstance(source, str | os.PathLike):
        source, path = read_study(file := checked_path(source)), file if path is None else path
    is_bare = source is None and path is None
    drafts = store.use(lambda store: store.read(study_drafts)) if is_bare else None
    if drafts and store.store:
        return open_draft(drafts[0].key, store.store)
    study = as_study(1 if source is None else source)
    if path is None:
        return open_in_store(study, store.store or MemoryStore(), cell, bring_back)
    return open_file(study, checked_path(path), store.store or _memory_for_files(), cell)
