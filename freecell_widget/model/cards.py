"""This module has the 52 cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .arguments import shown
from .errors import InvalidBoardError

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_GLYPHS = "♣♦♥♠"
# A suit's sign may be filled or hollow, and may have a selector for its style after it.
SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", "\ufe0e\ufe0f")
RANK_NAMES = ("ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king")


class Card(int):
    """A Card is one of the 52 playing cards. Cards sort by rank, and then by suit.

    Wherever a card is expected, its text works too: "TD", "10d" and "10♦" are the same card.

    >>> card = Card("TD")
    >>> card.rank, card.suit, card.is_red, card.label, str(card)
    (10, 'D', True, '10♦', 'TD')
    """

    __slots__ = ()  # The int is its place in Microsoft's deck: 0 is A♣, 51 is K♠.

    def __new__(cls, name: str | Card) -> Card:
        if isinstance(name, Card):
            return name
        card = (
            _BY_NAME.get(name.upper().replace("10", "T").translate(SUIT_LETTERS).strip())
            if isinstance(name, str)
            else None
        )
        if card is None:
            raise InvalidBoardError(
                f"{shown(name)} is not a card: write a rank (A, 2–9, T, J, Q, K) "
                "and then a suit (C, D, H, S)."
            )
        return card

    @property
    def rank(self) -> int:
        """The rank is 1 for an ace, up to 13 for a king."""
        return self // 4 + 1

    @property
    def suit(self) -> str:
        """The suit is one of "C", "D", "H" and "S"."""
        return SUITS[self % 4]

    @property
    def is_red(self) -> bool:
        """This is True for a diamond or a heart."""
        return self % 4 in (1, 2)

    @property
    def label(self) -> str:
        """The label is the card as a sentence shows it, such as "10♦"."""
        return RANKS[self // 4].replace("T", "10") + SUIT_GLYPHS[self % 4]

    def __bool__(self) -> bool:
        # Otherwise the ace of clubs, being 0, would look like an empty cell.
        return True

    def __str__(self) -> str:
        return RANKS[self // 4] + self.suit

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


DECK = tuple(int.__new__(Card, index) for index in range(52))
_BY_NAME = {str(card): card for card in DECK}


def card_list(cards: object) -> list[Any]:
    """Return the entries of a list of cards, which may also be one card or one text."""
    if isinstance(cards, str):
        return cards.replace(",", " ").split()
    if not isinstance(cards, Card | Iterable):
        raise InvalidBoardError(f"Expected a list, not {shown(cards)}.")
    return [cards] if isinstance(cards, Card) else list(cards)


def spell(cards: Iterable[Card | None]) -> str:
    """Return cards as text, with a dash for an empty place."""
    return " ".join(str(card or "-") for card in cards)
