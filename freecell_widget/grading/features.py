"""Features are what can be read off a layout without playing it."""

from dataclasses import dataclass
from operator import attrgetter

from ..model.board import Board


@dataclass(frozen=True)
class Features:
    """Each feature counts cards in the columns. `PLACES` says which."""

    ace_depth: int
    two_depth: int
    covering: int
    blocking: int
    under_kings: int
    in_sequence: int


PLACES = {
    "ace_depth": "over the aces",
    "two_depth": "over the twos",
    "covering": "over a lower card",
    "blocking": "over a lower one of their suit",
    "under_kings": "under the kings",
    "in_sequence": "lying in sequence",
}
LABELS = {name: f"Cards {place}" for name, place in PLACES.items()}


def features(board: Board) -> Features:
    """Return the features of a board.

    A card over two aces counts twice, as does one under two kings.
    """
    aces = twos = covering = blocking = under_kings = in_sequence = 0
    king, builds = board.rules.ranks - 1, board.rules.builds
    for column in board.columns:
        lowest = [king] * 4
        for level, card in enumerate(column):
            rank, suit = divmod(card, 4)
            above = len(column) - 1 - level
            aces += above * (rank == 0)
            twos += above * (rank == 1)
            under_kings += level * (rank == king)
            covering += rank > min(lowest)
            blocking += rank > lowest[suit]
            lowest[suit] = min(rank, lowest[suit])
            in_sequence += level > 0 and builds(card, column[level - 1])
    return Features(aces, twos, covering, blocking, under_kings, in_sequence)


def feature_values(board: Board) -> tuple[int, ...]:
    """Return the features in the order of LABELS, for a row of a table."""
    return attrgetter(*LABELS)(features(board))
