"""What is known of FreeCell makes some readings of the columns likelier than others."""

from itertools import product

import numpy as np

from ..model.cards import DECK
from ..model.dealing import deal
from ..model.rules import FREECELL
from .deals import numbers_starting
from .sightings import Sighting

DEALT = 7  # Beneath so many cards, a column has only a run.
_BUILDS = np.array([[FREECELL.builds(card, under) for card in DECK] for under in DECK])
_MOST_ROWS = 16  # So many readings of the first row are looked up.
# The log odds for a card that lies where it was dealt
_FRESH, _UNDER_WAY = 5.0, 2.5

Columns = list[list[Sighting]]


def with_runs(column: list[Sighting]) -> list[Sighting]:
    """Favour, past the dealt depth, the cards that fit their neighbours."""
    run = [at for at, seen in enumerate(column) if seen.odds > 0][DEALT - 1 :]
    result = list(column)
    for order, fits in (run, _BUILDS), (run[::-1], _BUILDS.T):
        expected = np.ones(52)
        for at in order:
            chances = result[at].chances + np.log(expected / expected.max(), dtype=np.float32)
            result[at] = column[at]._replace(chances=chances)
            belief = np.exp(column[at].chances) * expected
            expected = belief / belief.sum() @ fits + 0.02
    return result


def with_deal(columns: Columns) -> Columns:
    """If the first row is that of a Microsoft deal, favour the cards that were dealt."""
    sure = [[seen for seen in column if seen.odds > 0] for column in columns]
    if not all(sure):
        return columns
    for row in _first_rows([column[0] for column in sure]):
        for number in numbers_starting([DECK[card] for card in row]):
            dealt = deal(number).columns
            pairs = [p for both in zip(sure, dealt, strict=True) for p in zip(*both, strict=False)]
            if sum(seen.chances[card] > -2 for seen, card in pairs) < 20:
                continue
            is_fresh = list(map(len, sure)) == list(map(len, dealt))
            favours = {id(seen): np.arange(52) != card for seen, card in pairs}
            cost = np.float32(_FRESH if is_fresh else _UNDER_WAY)
            return [
                [s._replace(chances=s.chances - cost * favours.get(id(s), 0)) for s in column]
                for column in columns
            ]
    return columns


def _first_rows(row: list[Sighting]) -> list[tuple[int, ...]]:
    """Return the likeliest readings of the first seven cards, which are enough to find a deal."""
    options = [
        [int(card) for card in np.argsort(-s.chances)[:2] if s.chances[card] > s.chances.max() - 4]
        for s in row[:7]
    ]
    rows = sorted(
        (cards for cards in product(*options) if len(set(cards)) == len(cards)),
        key=lambda cards: -sum(s.chances[card] for s, card in zip(row, cards, strict=False)),
    )
    return rows[:_MOST_ROWS]
