"""This module makes a survey's row for each deal. It is the part that runs on the workers."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

from ..formats.checkpoint import MISSING, Row
from ..formats.rules_text import write_rules
from ..model.board import Board
from ..model.dealing import deal
from ..model.rules import Rules
from ..solver.chance import chance_of
from ..solver.fast import dive_all
from ..solver.limits import DEFAULT_MEMORY
from ..solver.players import DEFAULT_PLAYER, EDITION
from ..solver.result import Verdict
from ..solver.solve import Mode, solve
from . import catalog
from .features import LABELS, feature_values
from .levels import grade

# Checkpoints hold the index of a verdict, so the order must stay.
VERDICTS = (Verdict.SOLVED, Verdict.UNSOLVABLE, Verdict.UNKNOWN)
_SOLVED = VERDICTS.index(Verdict.SOLVED)
BATCH_SECONDS = 0.25
DIVES_AT_ONCE = 64


class Detailed(NamedTuple):
    """A key comes with its board, or with a saved row that lacks only the simulated wins."""

    key: int
    board: Board | None = None
    saved: Row | None = None


Item = int | Detailed  # Most items are only a deal number.


@dataclass(frozen=True)
class SurveySettings:
    """The rows of a survey depend on these settings alone."""

    rules: Rules
    goal: Mode
    grade: bool
    max_states: int
    memory: int | None
    use_catalog: bool = True
    chance: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        proved = ("steps", "lower_bound") if self.goal == "optimal" else ()
        graded = ("cells_low", "cells_high", *LABELS) if self.grade else ()
        wins = ("simulated_wins",) if self.chance else ()
        return ("deal", "verdict", "moves", "expanded", "stored", *proved, *graded, *wins)

    @property
    def player(self) -> str:
        return f"{DEFAULT_PLAYER} {EDITION}" if self.chance else ""

    def as_dict(self) -> dict[str, object]:
        """Return the settings that a checkpoint must share."""
        shared = {name: value for name, value in vars(self).items() if name != "use_catalog"}
        # A row that had less memory than the default's most is never kept.
        return shared | {"rules": write_rules(self.rules), "memory": self.memory or DEFAULT_MEMORY}


def make_rows(
    settings: SurveySettings, items: list[Item], cancel: threading.Event | None = None
) -> list[Row]:
    """Return rows for as many of `items` as a fraction of a second allows, and at least for one.

    Short batches keep the workers evenly busy, and leave little undone at an interruption.
    """
    rows, deadline = [], perf_counter() + BATCH_SECONDS
    for item, row in zip(items, _dived_rows(settings, items), strict=True):
        row = row or _row(settings, item, cancel)
        if cancel is not None and cancel.is_set():
            break  # The row may be that of a search cut short.
        rows.append(row)
        if perf_counter() > deadline:
            break
    return rows


def _dived_rows(settings: SurveySettings, items: list[Item]) -> Iterator[Row | None]:
    """Yield the row of each item that is only a deal to win, and that the dive wins. Else None.

    The kernel does many of those in one call, since Python would take as long as the dive.
    """
    is_plain = settings.goal == "fast" and not (settings.grade or settings.chance)
    for first in range(0, len(items), DIVES_AT_ONCE):
        some = items[first : first + DIVES_AT_ONCE]
        deals = [item for item in some if isinstance(item, int)]
        if not is_plain or len(deals) < len(some):
            yield from [None] * len(some)
            continue
        found = dive_all(deals, settings.rules, settings.max_states)
        yield from (row and (key, _SOLVED, *row) for key, row in zip(deals, found, strict=True))


def _row(settings: SurveySettings, item: Item, cancel: threading.Event | None) -> Row:
    key, board, saved = item if isinstance(item, Detailed) else Detailed(item)
    board = board or deal(key, rules=settings.rules)
    row = saved or _solved_row(settings, key, board, cancel)
    return (*row, chance_of(board, DEFAULT_PLAYER).wins.bit_count()) if settings.chance else row


def _solved_row(
    settings: SurveySettings, key: int, board: Board, cancel: threading.Event | None
) -> Row:
    result = solve(
        board,
        goal=settings.goal,
        max_states=settings.max_states,
        memory=settings.memory,
        cancel=cancel,
        progress=False,
    )
    stats = result.stats
    row = [key, VERDICTS.index(result.verdict), result.move_count, stats.expanded, stats.stored]
    if settings.goal == "optimal":
        row += (result.solution.step_count if result.solution else None, result.lower_bound)
    if settings.grade:
        known = catalog.look_up(board) if settings.use_catalog else None
        row += (
            *(known or grade(board, settings.max_states, settings.memory, cancel)),
            *feature_values(board),
        )
    return tuple([MISSING if value is None else value for value in row])
