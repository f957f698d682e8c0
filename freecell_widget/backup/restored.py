"""A restore gives these facts, and a sentence that is made from them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ..model.english import counted, listed

Kind = Literal[
    "game", "practice game", "lesson tick", "puzzle attempt", "answer", "study", "setting", "draft"
]
_NOUNS: dict[Kind, str] = {"answer": "homework answer", "draft": "other item"}


@dataclass(frozen=True)
class Restored:
    """This is what a backup has changed in a store. It is true if there was anything.

    Attributes:
        added: how many things of each kind were new.
        updated: how many were there already, and have gained something.
        unreadable: how many rows were left out, since their texts are damaged or too new.
    """

    added: Mapping[Kind, int]
    updated: Mapping[Kind, int]
    unreadable: int = 0

    def __bool__(self) -> bool:
        return bool(self.added or self.updated)

    def __str__(self) -> str:
        sentences = [
            f"{verb} {listed(_counted(count, kind) for kind, count in counts.items())}."
            for verb, counts in (("Restored", self.added), ("Updated", self.updated))
            if counts
        ] or ["The backup has nothing new."]
        if self.unreadable:
            sentences.append(f"{counted(self.unreadable, 'item')} in it could not be read.")
        return " ".join(sentences)

    def __repr__(self) -> str:
        return f"<{self}>"


def _counted(count: int, kind: Kind) -> str:
    if kind == "study" and count != 1:
        return f"{count:,} studies"
    return counted(count, _NOUNS.get(kind, kind))
