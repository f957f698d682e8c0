"""A heuristic estimates the single-card steps left. It is admissible if it is never too high.

Any function of a Board is a heuristic, and these are only examples.

>>> fc.heuristics.blockers(fc.deal(1)), fc.heuristics.blockers.admissible
(64, True)
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real
from typing import Any

from ..model.arguments import shown
from ..model.board import Board, Column
from ..model.errors import FreeCellError

__all__ = ["blockers", "cards_left", "digging", "disorder"]

Estimator = Callable[[Board], float]


@dataclass(frozen=True, eq=False, repr=False)
class Heuristic:
    """A Heuristic is a sum of named terms of a Board.

    `reason` says why it is `admissible` or not.
    """

    name: str
    admissible: bool
    reason: str
    terms: Mapping[str, Estimator]

    def __call__(self, board: Board) -> float:
        total: float = 0
        for term in self.terms.values():
            total += term(board)
        return total

    def __reduce__(self) -> str:
        return self.name  # This lets a Result come back from another process.

    def __repr__(self) -> str:
        return f"<{self.name}: {'' if self.admissible else 'not '}admissible. {self.reason}>"


def checked_heuristic(heuristic: Any) -> Any:
    """Return `heuristic`, or raise an error if it cannot be called."""
    if not callable(heuristic):
        raise FreeCellError(f"heuristic must be a function of a Board, not {shown(heuristic)}.")
    return heuristic


def estimate(heuristic: Callable[[Board], Any], board: Board) -> float:
    """Return the heuristic's value, checked to be a number."""
    value = heuristic(board)
    if type(value) is int:  # The general test is slow.
        return float(value)
    if not isinstance(value, Real) or not math.isfinite(value):
        raise FreeCellError(f"A heuristic must return a finite number, but it gave {shown(value)}.")
    return float(value)


# A move changes two columns at most, so what is counted in each is worth remembering.
@lru_cache(maxsize=50_000)
def _over_own_suit(column: Column) -> int:
    return sum(
        any(c < card and c.suit == card.suit for c in column[:at]) for at, card in enumerate(column)
    )


@lru_cache(maxsize=50_000)
def _over_lower(column: Column) -> int:
    return sum(min(column[:at]).rank < card.rank for at, card in enumerate(column) if at)


_LEFT = {"cards not home": lambda board: board.cards_left}

cards_left = Heuristic("cards_left", True, "Each card takes a step to go home.", _LEFT)
blockers = Heuristic(
    "blockers",
    True,
    "A card over a lower one of its suit must also step aside first.",
    _LEFT
    | {
        "cards over a lower one of their suit": lambda board: sum(
            map(_over_own_suit, board.columns)
        )
    },
)
digging = Heuristic(
    "digging",
    False,
    "A card over a needed one may go straight home, or be counted twice.",
    _LEFT | {"cards over the needed ones": lambda board: sum(map(board.depth, board.next_cards))},
)
disorder = Heuristic(
    "disorder",
    False,
    "It is made to guide greedy search, and charges for cards that need no extra step.",
    {
        "cards not home, twice": lambda board: 2 * board.cards_left,
        "cards over a lower one, twice": lambda board: 2 * sum(map(_over_lower, board.columns)),
        "cards over the needed ones": digging.terms["cards over the needed ones"],
        "full cells, twice": lambda board: 2 * (board.rules.cells - board.free_cells),
    },
)


def __dir__() -> list[str]:
    return __all__
