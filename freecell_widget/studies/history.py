"""The history of a study has the versions that were replaced, so that they can come back."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..formats.studies.chapter import Chapter
from ..model.english import counted
from ..model.errors import FreeCellError
from ..model.tree import walk
from ..storage.drafts import digest, read_draft
from ..storage.memory import MemoryStore
from ..storage.store import Store
from ..storage.versions import Replaced, Version, add_version, copy_versions, versions_of

AnyStore = Store | MemoryStore


class History:
    """`key` is that of a draft, or `file_key` of a file."""

    def __init__(self, store: AnyStore, key: str) -> None:
        self._store, self._key = store, key

    def add(self, replaced: Replaced) -> None:
        self._store.write(lambda db: add_version(db, self._key, replaced))

    def take_over(self, key: str) -> None:
        """Add the versions of the draft from which this study has come."""
        self._store.write(lambda db: copy_versions(db, key, self._key))

    def versions(self) -> list[Version]:
        return self._store.read(lambda db: versions_of(db, self._key))

    def text_of(self, key: str) -> str:
        is_listed = any(version.key == key for version in self.versions())
        if not is_listed or (text := self._store.read(lambda db: read_draft(db, key))) is None:
            raise FreeCellError("That version is no longer in the history.")
        return text


def file_key(path: Path) -> str:
    return "file:" + digest(os.path.realpath(path))


def summary_of(chapters: Sequence[Chapter]) -> str:
    nodes = [node for chapter in chapters for node in walk(chapter.root)]
    counts = {
        "chapter": len(chapters),
        "move": len(nodes) - len(chapters),
        "comment": sum(bool(node.comment) for node in nodes),
    }
    return ", ".join(counted(count, noun) for noun, count in counts.items())
