"""A state is a Board as a search holds it: in one standard arrangement, and quick to look up."""

from __future__ import annotations

from typing import Any

from ..model.board import Board, Column
from ..model.cards import Card
from ..model.rules import Rules


class State(Board):
    """A state knows how the search came to it. Only a Problem makes one.

    Attributes:
        _key: the hash.
        _node: its node in the trace, or -1 while it has none.
        _origin: its row in the trace, whether or not that has been added.
        _held, _waiting: two objects that states refer to, so that Python counts the states.
    """

    __slots__ = ("__weakref__", "_h", "_held", "_key", "_node", "_origin", "_waiting")
    _key: int
    _node: int
    _origin: Any
    _h: float | None
    _held: object
    _waiting: object

    def __eq__(self, other: Any) -> bool:
        if type(other) is State and self._held is other._held:
            return self.columns == other.columns and self.cells == other.cells
        return super().__eq__(other)

    def __hash__(self) -> int:
        return self._key

    def __lt__(self, other: Board) -> bool:
        # The book's priority queues compare states when their priorities tie.
        return self.columns < other.columns


class UnfinishedState(State):
    """A state is first made as this class, whose slots can be set in the ordinary, quick way."""

    __slots__ = ()
    __setattr__ = object.__setattr__  # type: ignore[assignment]
    __delattr__ = object.__delattr__  # type: ignore[assignment]


def arranged(columns: list[Column], places: dict[Card, int]) -> tuple[Column, ...]:
    """Put each column where its bottom card was dealt, and the others in order."""
    placed = {places[c[0]]: c for c in columns if c and c[0] in places}
    others = iter(sorted([c for c in columns if c and c[0] not in places]))
    return tuple([placed.get(at) or next(others, ()) for at in range(len(columns))])


def in_order(cards: list[Card], rules: Rules) -> tuple[Card | None, ...]:
    return (*sorted(cards), *[None] * (rules.cells - len(cards)))
