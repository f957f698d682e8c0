"""An edit of a study is undone by putting back what its nodes and chapters held before."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple

from ...formats.studies.chapter import Chapter
from ...formats.studies.study import Study
from ...model.tree import Node, annotate, annotation_of, set_variations

Part = Study | Chapter | Node


class Snapshot(NamedTuple):
    """A snapshot has what some parts of a study held, and the node on which the reader was."""

    parts: tuple[Part, ...]
    setters: tuple[Callable[[], None], ...]
    cursor: Node

    @classmethod
    def take(cls, parts: Iterable[Part], cursor: Node) -> "Snapshot":
        parts = tuple(parts)
        return cls(parts, tuple(s for part in parts for s in _setters(part)), cursor)

    def put_back(self) -> None:
        for setter in self.setters:
            setter()


class UndoStack:
    """Edits that follow each other with the same `kind` are one, such as typing a comment."""

    def __init__(self) -> None:
        self.done: list[Snapshot] = []
        self.undone: list[Snapshot] = []
        self._last_kind: Hashable = None

    def push(self, before: Snapshot, kind: Hashable = None) -> None:
        if kind is None or kind != self._last_kind:
            self.done.append(before)
        self.undone.clear()
        self._last_kind = kind

    def undo(self, cursor: Node) -> Node:
        """Take back an edit if there is one, and return the node on which it was made."""
        return self._swap(self.done, self.undone, cursor)

    def redo(self, cursor: Node) -> Node:
        return self._swap(self.undone, self.done, cursor)

    def _swap(self, source: list[Snapshot], target: list[Snapshot], cursor: Node) -> Node:
        if not source:
            return cursor
        snapshot, self._last_kind = source.pop(), None
        target.append(Snapshot.take(snapshot.parts, cursor))
        snapshot.put_back()
        return snapshot.cursor


def _setters(part: Part) -> list[Callable[[], None]]:
    if isinstance(part, Study):
        return [partial(setattr, part, "chapters", list(part.chapters))]
    if isinstance(part, Chapter):
        return [partial(setattr, part, "tags", dict(part.tags))]
    return [
        partial(annotate, part, annotation_of(part)),
        partial(set_variations, part, part.variations),
    ]
