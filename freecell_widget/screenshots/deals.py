"""This module finds the number that Microsoft FreeCell gives to a deal."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..model.board import Board
from ..model.cards import DECK, Card
from ..model.dealing import deal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_FACTOR, _OFFSET, _MODULUS = 214013, 2531011, 2**31


def microsoft_number(board: Board) -> int | None:
    """Return the number, below 2**31, of a fresh deal. Any other position has None.

    >>> microsoft_number(fc.read_board(str(fc.deal(11982))))
    11982
    """
    first_row = [column[0] for column in board.columns if column]
    if board.rules.ranks < 13 or board.empty_columns or any(board.foundations):
        return None
    found = (n for n in numbers_starting(first_row) if deal(n, rules=board.rules) == board)
    return min(found, default=None)


def numbers_starting(cards: Sequence[Card]) -> Iterator[int]:
    """Yield the numbers of the deals that start with these cards, of which there are 4 or more."""
    import numpy as np

    deck, picks = list(DECK), []
    for card in cards:
        picks.append(deck.index(card))
        deck[picks[-1]] = deck[-1]
        deck.pop()
    # A draw is a state's bits from 16 up, and low bits never depend on high ones. A pick from 48
    # cards shows four bits of its draw, and one from 52 shows two. So the first state's low 20 bits
    # are sifted alone, and only those that remain are tried with each draw.
    draws = np.arange(picks[0], 2**15, 52, dtype=np.uint32)
    for same in (draws[at::4] for at in range(4)):  # These agree in their last four bits.
        low = _sifted(np.arange(2**16, dtype=np.uint32) + (same[:1] << 16), picks, 16) & 0xFFFF
        for state in _sifted(((same[:, None] << 16) + low).ravel(), picks, 0).tolist():
            if number := (state - _OFFSET) * pow(_FACTOR, -1, _MODULUS) % _MODULUS:
                yield number


def _sifted(first: NDArray[np.uint32], picks: list[int], modulus: int) -> NDArray[np.uint32]:
    """Keep the first states that lead to these picks: exactly, or by a modulus other than 0."""
    state = first
    for left, pick in zip(range(51, 0, -1), picks[1:], strict=False):
        state = state * _FACTOR + _OFFSET
        if (known := math.gcd(left, modulus)) > 1:
            fits = (state >> 16 & 0x7FFF) % known == pick % known
            first, state = first[fits], state[fits]
    return first
