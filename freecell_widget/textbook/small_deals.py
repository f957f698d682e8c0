"""These deals are small enough for breadth-first search. The tests prove each optimum again.

>>> list(fc.SMALL_DEALS.values())
[14, 21, 27, 31, 32, 35]
"""

from types import MappingProxyType

from ..model.dealing import deal
from ..model.rules import Rules

# Each board with its fewest single-card steps, the shortest first.
SMALL_DEALS = MappingProxyType(
    {
        deal(number, rules=Rules(columns=4, cells=1, ranks=ranks)): steps
        for ranks, number, steps in [
            (3, 10, 14),
            (4, 9, 21),
            (5, 10, 27),
            (5, 9, 31),
            (6, 1, 32),
            (5, 11, 35),
        ]
    }
)
