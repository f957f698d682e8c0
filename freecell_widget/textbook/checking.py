"""This module looks for a position where a heuristic overestimates."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..model.arguments import whole_number
from ..model.board import Board
from ..model.cards import DECK
from ..model.line import Line
from ..model.rules import FREECELL, Rules, checked_rules
from ..solver.solve import solve
from .heuristics import Estimator, checked_heuristic, estimate

MOST_RANKS = 6


@dataclass(frozen=True, repr=False)
class HeuristicCheck:
    """This is what `check_heuristic` found. It is true if the heuristic passed, and false if not.

    Attributes:
        board: a position where the heuristic is too high, or None if none was found.
        estimate: its value there.
        solution: a shortest win from there, card by card.
        checked: how many positions were tried.
    """

    checked: int
    board: Board | None = None
    estimate: float | None = None
    solution: Line | None = None

    @property
    def summary(self) -> str:
        """The summary gives the finding as a sentence."""
        if self.solution is None:
            return f"No overestimate in {self.checked:,} positions. That is evidence, not a proof."
        steps = self.solution.step_count
        return f"Not admissible: it says {self.estimate:g} where {steps} steps win."

    def __bool__(self) -> bool:
        return self.board is None

    def __repr__(self) -> str:
        return f"<HeuristicCheck: {self.summary}>"

    def _repr_html_(self) -> Any:
        from ..viz.display import check_html

        return check_html(self)


def check_heuristic(
    heuristic: Estimator, *, rules: Rules = FREECELL, tries: int = 300
) -> HeuristicCheck:
    """Look for a position where a heuristic is above the true number of steps, smallest first.

    The positions are short decks of up to six ranks, set as endgames of `rules` so that a heuristic
    written for 52 cards is judged fairly. Each of the `tries` is solved exactly, and every position
    on its shortest line is checked.

    >>> check_heuristic(lambda board: 2 * board.cards_left)
    <HeuristicCheck: Not admissible: it says 8 where 4 steps win.>
    """
    checked_heuristic(heuristic)
    checked = 0
    for start in _endgames(checked_rules(rules), whole_number(tries, "tries", 1)):
        result = solve(start, goal="optimal", max_states=200_000, progress=False)
        if (line := result.solution) is None or not result.is_optimal:
            continue
        for at, board in enumerate(line.boards):
            checked += 1
            if (value := estimate(heuristic, board)) > len(line.moves) - at + 1e-9:
                return HeuristicCheck(checked, board, value, Line(board, line.moves[at:]))
    return HeuristicCheck(checked)


def _endgames(rules: Rules, count: int) -> Iterator[Board]:
    rng = random.Random(0)
    for index in range(count):
        done = max(rules.ranks - 1 - index * MOST_RANKS // count, 0)
        cards = rng.sample(DECK[4 * done : 4 * rules.ranks], 4 * (rules.ranks - done))
        held = [cards.pop() for _ in range(rng.randint(0, min(rules.cells, len(cards))))]
        used = rng.randint(1, rules.columns)
        columns = [cards[at::used] if at < used else [] for at in range(rules.columns)]
        yield Board(columns, cells=held, foundations=[done] * 4, rules=rules)
