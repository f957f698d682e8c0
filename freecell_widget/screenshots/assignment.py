"""This module names all the sightings together, so that each card is in one place or is home.

A cost is a negative log chance, so a margin of 4 means odds of about 55 to 1.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..model.cards import DECK, Card
from ..model.rules import FREECELL
from .matching import Choices, Costs, cheapest_matching, margins
from .sightings import Sighting

SURE_MARGIN = 4.0
_UNSEEN = 6.0  # The cost of a foundation whose top card is not in the picture
_MISSING = 11.0  # The cost of any other card that is not
_MOST_TRIES = 200
_RANKS = np.arange(52) // 4 + 1

Heights = tuple[tuple[int, int], ...]  # The least and the greatest height of each foundation


class Assignment(NamedTuple):
    """`cards` has a card for each sighting, or None if it is no card."""

    cards: list[Card | None]
    foundations: tuple[int, ...]
    doubts: set[Card]


def assign(in_columns: list[Sighting], loose: list[Sighting]) -> Assignment:
    seen = [*in_columns, *loose]
    # Buttons lie outside the columns, and an empty foundation may show an ace that is not there.
    trust = [min(s.odds - 2, 12) for s in in_columns] + [min(s.odds - 4, 4.6) for s in loose]
    looks = -(np.array([s.chances for s in seen], np.float64).T + trust)
    found = _by_cost(looks, len(in_columns))
    foundations, costs, choices = next(found)
    is_close = margins(costs, choices) < SURE_MARGIN
    for _, _, others in found:
        is_close |= others != choices
    cards: list[Card | None] = [None] * len(seen)
    for card, choice in zip(DECK, choices.tolist(), strict=True):
        if choice < len(seen):
            cards[choice] = card
    # An ace outside the columns costs the same in a cell as at home, where it usually is.
    at_home = (len(in_columns) <= choice < len(seen) for choice in choices[:4].tolist())
    foundations = tuple(map(max, foundations, map(int, at_home)))
    return Assignment(cards, foundations, {card for card in DECK if is_close[card]})


def _by_cost(looks: Costs, in_columns: int) -> Iterator[tuple[tuple[int, ...], Costs, Choices]]:
    """Yield the best heights of the foundations, and then those that are nearly as good.

    This is branch and bound. A range of heights asks less than any one of them, so it costs less.
    """
    queue: list[tuple[float, Heights, Choices]] = []

    def add(heights: Heights) -> None:
        costs = _costs(looks, in_columns, heights)
        choices = cheapest_matching(costs)
        cost = float(costs[np.arange(52), choices].sum())
        if all(low == high for low, high in heights):
            is_high = np.tile([max(1, low) for low, _ in heights], 13) < _RANKS
            in_cells = is_high & (in_columns <= choices) & (choices < looks.shape[1])
            cost += _MISSING * max(0, int(in_cells.sum()) - FREECELL.cells)
        heapq.heappush(queue, (cost, heights, choices))

    add(((0, 13),) * 4)
    limit, tries = np.inf, 0
    while queue and queue[0][0] < limit:
        cost, heights, choices = heapq.heappop(queue)
        suit = max(range(4), key=lambda suit: heights[suit][1] - heights[suit][0])
        low, high = heights[suit]
        if low == high:
            yield tuple(low for low, _ in heights), _costs(looks, in_columns, heights), choices
            limit = min(limit, cost + SURE_MARGIN)
            continue
        if (tries := tries + 1) > _MOST_TRIES:  # The picture is a muddle, so any answer will do.
            queue.clear()
        for half in (low, (low + high) // 2), ((low + high) // 2 + 1, high):
            add((*heights[:suit], half, *heights[suit + 1 :]))


def _costs(looks: Costs, in_columns: int, heights: Heights) -> Costs:
    """Return each card's cost at each sighting, and in a column of its own for being nowhere."""
    low, high = np.tile(np.array(heights).T, 13)
    absent = np.where(high < _RANKS, _MISSING, _UNSEEN * ((low == high) & (low == _RANKS)))
    costs = np.hstack([looks, np.where(np.eye(52, dtype=bool), absent, np.inf)])
    costs[low >= _RANKS, :in_columns] = np.inf
    costs[low > _RANKS, : looks.shape[1]] = np.inf
    return costs
