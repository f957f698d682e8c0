"""An edit on a board is undone by a merge, so that what others have done since then stays."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

from ..model.tree import Node


class Step(NamedTuple):
    """An edit led from one text to another. Both are compressed."""

    before: bytes
    after: bytes
    cursor: Node

    @classmethod
    def between(cls, before: str, after: str, cursor: Node) -> "Step":
        return cls(zlib.compress(before.encode(), 1), zlib.compress(after.encode(), 1), cursor)


class UndoStack:
    """`change(old, new)` makes the changes between two texts, and returns the study's text."""

    def __init__(self, change: Callable[[str, str], str]) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._change = change

    def push(self, step: Step, *, continues_last: bool) -> bool:
        """Add an edit, and return whether it became part of the one before it."""
        self.undone.clear()
        is_joined = continues_last and bool(self.done) and self.done[-1].after == step.before
        self.done.append(self.done.pop()._replace(after=step.after) if is_joined else step)
        return is_joined

    def reverse(self, text: str, cursor: Node, *, is_redo: bool) -> Node:
        """Take back an edit or an Undo, and return the node on which it was made."""
        source, target = (self.undone, self.done) if is_redo else (self.done, self.undone)
        while source:  # An edit that has been overridden changes nothing, and is passed over.
            step = source.pop()
            after, before = (zlib.decompress(data).decode() for data in (step.after, step.before))
            if (changed := self._change(after, before)) != text:
                target.append(Step.between(text, changed, cursor))
                return step.cursor
        return cursor
