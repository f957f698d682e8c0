"""This module tells the cells from the foundations, among the cards outside the columns."""

from typing import NamedTuple

from ..model.cards import Card
from .layout import Layout
from .sightings import Sighting

CELLS = 4


class Cells(NamedTuple):
    """`cards` has the four cells, or more if the game is not FreeCell."""

    cards: list[Card | None]
    doubts: set[Card]


def find_cells(layout: Layout, loose: dict[Card, Sighting], foundations: tuple[int, ...]) -> Cells:
    """A card is in a cell if a lower one of its suit is not home. An ace could be in either."""
    held = {card for card in loose if card.rank > foundations[card % 4]}
    aces = {card for card in loose if card.rank == 1} - held
    # A card over the columns is being dragged, unless the foundations are down there too.
    low = {card for card, seen in loose.items() if _is_among_columns(layout, seen)}
    dragged = low if low <= held else set()
    second = _second_group(layout, {card: loose[card] for card in loose.keys() - dragged})
    votes = {card: -1 if card in held else 0.3 if card in aces else 1 for card in loose}
    lead = sum(vote if card in second else -vote for card, vote in votes.items())
    home = second if lead >= 0 else loose.keys() - second
    doubts = dragged | {card for card in loose if (card in home) == (card in held)}
    if len(loose) == 1 and not second:  # Most apps have their cells on this side.
        doubts |= aces
    if held - home and len(held | (aces - home)) <= CELLS:
        held |= aces - home
    return Cells(_in_order(layout, {card: loose[card] for card in held}), doubts)


def _second_group(layout: Layout, loose: dict[Card, Sighting]) -> set[Card]:
    """Return the cards of the right-hand group, or of the lower row or the right-hand file."""
    xs, ys = [s.middle for s in loose.values()], [s.top for s in loose.values()]
    is_beside = any(y > layout.top - 0.6 * layout.width for y in ys)
    is_beside &= all(_is_beside(layout, x) for x in xs)
    if loose and not is_beside and max(ys) - min(ys) > 0.8 * layout.width:
        return {card for card, seen in loose.items() if seen.top > (min(ys) + max(ys)) / 2}
    centre = layout.centre
    if is_beside and len({x > centre for x in xs}) == 1 and max(xs) - min(xs) > layout.width / 2:
        centre = (min(xs) + max(xs)) / 2
    return {card for card, seen in loose.items() if seen.middle > centre}


def _in_order(layout: Layout, held: dict[Card, Sighting]) -> list[Card | None]:
    """Put each card in its own cell, as far as the empty ones can be made out."""
    width = layout.width
    cards = sorted(held, key=lambda card: held[card].middle + held[card].top)
    if not 0 < len(cards) < CELLS:
        return [*cards, *[None] * (CELLS - len(cards))]
    first, centre = held[cards[0]], layout.centre
    if first.top > layout.top - 0.6 * width and _is_beside(layout, first.middle):
        wanted = [round((held[card].top - layout.top) / (1.5 * width)) for card in cards]
    else:
        places = [held[card].middle for card in cards]
        for box in layout.places:
            x = box.left + box.width / 2
            is_level = abs(box.top - first.top) < 0.35 * width
            is_new = all(abs(x - other) > 0.85 * box.width for other in places)
            if is_level and is_new and (x > centre) == (first.middle > centre):
                places.append(x)
        if len(places) != CELLS:
            places = layout.middles[CELLS:] if first.middle > centre else layout.middles[:CELLS]
        places.sort()
        wanted = [min(range(CELLS), key=lambda at: abs(places[at] - held[c].middle)) for c in cards]
    cells: list[Card | None] = []
    for left, card, at in zip(range(len(cards), 0, -1), cards, wanted, strict=True):
        cells += [*[None] * (min(at, CELLS - left) - len(cells)), card]
    return cells + [None] * (CELLS - len(cells))


def _is_beside(layout: Layout, x: float) -> bool:
    return not layout.middles[0] - layout.width / 2 < x < layout.middles[-1] + layout.width / 2


def _is_among_columns(layout: Layout, seen: Sighting) -> bool:
    return seen.top > layout.top - 0.6 * layout.width and not _is_beside(layout, seen.middle)
