"""This module counts the features of many FreeCell deals at once, as `features` does for one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..model.cards import DECK
from ..model.dealing import deal
from ..model.rules import FREECELL
from .features import LABELS


def features_of_deals(numbers: Sequence[int]) -> dict[str, Any]:
    """Return an array for each feature, with an entry for each deal."""
    dealt = b"".join(bytes(column) for number in numbers for column in deal(number).columns)
    cards = np.frombuffer(dealt, np.uint8).reshape(-1, len(DECK)).T.copy()
    builds = np.array([[FREECELL.builds(card, on) for on in DECK] for card in DECK])
    found = {name: np.zeros(len(numbers), np.int64) for name in LABELS}
    for column in np.split(cards, np.cumsum([*map(len, deal(1).columns)])[:-1]):
        ranks, suits = np.divmod(column, 4)
        for level, (rank, suit) in enumerate(zip(ranks, suits, strict=True)):
            above, is_lower = len(column) - 1 - level, ranks[:level] < rank
            found["ace_depth"] += above * (rank == 0)
            found["two_depth"] += above * (rank == 1)
            found["under_kings"] += level * (rank == FREECELL.ranks - 1)
            found["covering"] += is_lower.any(axis=0)
            found["blocking"] += (is_lower & (suits[:level] == suit)).any(axis=0)
            if level:
                found["in_sequence"] += builds[column[level], column[level - 1]]
    return found
