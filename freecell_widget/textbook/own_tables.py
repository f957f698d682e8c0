"""This module reads what a running search has itself noted about a state.

A search that finds a better way to a state may note that in `came_from` and keep the old state, or
it may ignore the way. Both make the same calls to the Problem, so only their variables tell.
"""

import inspect
import sys
from collections.abc import Iterator
from itertools import islice
from types import FrameType
from typing import Any

from ..model.move import Move
from .state import State

MOST_FRAMES = 6  # A recursive search has the same tables in every frame.


class OwnTables:
    """These are the variables of the functions that are expanding a state. None is changed.

    Args:
        place: how many positions the search met before this one.
        count: how many it has met in all. A table that has them all is in that order, so it can be
            read whatever its keys are.
    """

    def __init__(self, state: State, place: int, count: int) -> None:
        self._state, self._values = state, _variables()
        self._entries: list[tuple[dict[Any, Any], Any]] = []
        for table in (value for value in self._values if isinstance(value, dict)):
            if state in table:
                self._entries.append((table, table[state]))
            elif len(table) == count and type(next(iter(table))) is not State:
                self._entries.append((table, next(islice(table.values(), place, None))))

    def parents(self) -> Iterator[State]:
        """Yield what may be the state's parent: first by the node in hand, and then by tables."""
        for value in self._values:
            if _field(value, "state") is self._state:
                yield from _states([_field(value, "parent")])
        for _, entry in self._entries:
            entry = _field(entry, "parent", entry)
            if isinstance(entry, dict):
                entry = [part for field in entry.values() for part in _parts(field)]
            # Of a whole path of states, the last is the parent.
            yield from _states(_parts(entry)[::-1])

    def has_plan(self, length: int) -> bool:
        """Return whether a plan of so many actions is in hand."""
        plans = (v for v in self._values if type(v) in (list, tuple) and len(v) == length)
        return any(type(plan[-1]) is Move for plan in plans)

    def is_local(self, state: State) -> bool:
        """Return whether a variable has this very state, as a loop's does after its last turn."""
        return any(value is state for value in self._values)

    def costs(self, root: int) -> Iterator[Any]:
        """Yield the state's cost in each table of costs or paths. `root` is the start's hash."""
        for table, entry in self._entries:
            key, first = next(iter(table.items()))
            if type(key) is not State or hash(key) == root:
                # The start costs nothing, and that shows which field of a record is the cost.
                pairs = zip(_costs(first), _costs(entry), strict=False)
                yield from (cost for zero, cost in pairs if zero == 0)


def _field(value: Any, name: str, default: Any = None) -> Any:
    """Return a field of a node, which may be a dictionary."""
    try:
        return (
            value.get(name, default) if isinstance(value, dict) else getattr(value, name, default)
        )
    except Exception:  # Any variable gets here, and its own code must not end the search.
        return default


def _parts(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _costs(entry: Any) -> list[Any]:
    """Return what may be a cost in an entry: itself, the length of a path, or a record's field."""
    fields = entry if isinstance(entry, dict) else _field(entry, "__dict__", {})
    values = [len(entry), *entry] if isinstance(entry, list | tuple) else [entry, *fields.values()]
    return [value if type(value) in (int, float) else None for value in values]


def _states(values: Any) -> Iterator[State]:
    found = (_field(value, "state", value) for value in values)
    return (state for state in found if type(state) is State)


def _variables() -> list[Any]:
    """Return the callers' locals, the globals that they name, and the locals' attributes."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    values: list[Any] = []
    for _ in range(MOST_FRAMES):
        if frame is None or frame.f_globals.get("__package__") == __package__:
            break
        local, code = frame.f_locals, frame.f_code
        values += local.values()
        values += map(frame.f_globals.get, code.co_names)
        for value in local.values():  # The tables may be attributes, as of `self`.
            if type(value).__module__ != "builtins" and type(value).__dictoffset__:
                values += _field(value, "__dict__", {}).values()
        if type(local) is dict and code.co_flags & inspect.CO_OPTIMIZED:
            local.clear()  # Before Python 3.13 this is a copy, whose states would count as stored.
        frame = frame.f_back
    return values
