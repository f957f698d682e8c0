"""Arrows and highlighted cards are drawn on a position. This module checks and spells them."""

from collections.abc import Iterable

from .arguments import shown
from .cards import Card, card_list
from .errors import FreeCellError
from .rules import CELL_NAMES, COLUMN_NAMES, HOME, Rules, pile_names

Arrow = tuple[Card, Card | str]  # It points at a card, or at a pile by its name.


def checked_cards(cards: object, rules: Rules) -> tuple[Card, ...]:
    """Return each of some cards once, or raise an error if one is not in the deck."""
    return tuple(dict.fromkeys(_card(card, rules) for card in card_list(cards)))


def checked_arrows(arrows: object, rules: Rules) -> tuple[Arrow, ...]:
    """Return each of some arrows once. An arrow is a pair, or text such as "9D-TC" or "6H-a"."""
    return tuple(dict.fromkeys(_arrow(arrow, rules) for arrow in card_list(arrows)))


def spell_arrows(arrows: Iterable[Arrow]) -> str:
    return " ".join(f"{card}-{target}" for card, target in arrows)


def _arrow(arrow: object, rules: Rules) -> Arrow:
    ends = arrow.split("-") if isinstance(arrow, str) else arrow
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise FreeCellError(
            f'{shown(arrow)} is not an arrow: write a card and a card or pile, as in "9D-TC" or '
            '"6H-a".'
        )
    card, target = _card(ends[0], rules), ends[1]
    if isinstance(target, str) and target.lower() in (*COLUMN_NAMES, *CELL_NAMES, HOME):
        if target.lower() not in (*pile_names(rules), HOME):
            raise FreeCellError(f"{rules.name} has no pile {target!r} for an arrow to point at.")
        return card, target.lower()
    return card, _card(target, rules)


def _card(name: str | Card, rules: Rules) -> Card:
    card = Card(name)
    if card.rank > rules.ranks:
        raise FreeCellError(f"The {card.label} is not in a deck of {4 * rules.ranks} cards.")
    return card
