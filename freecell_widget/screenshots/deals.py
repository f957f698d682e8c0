"""This module finds the number that Microsoft FreeCell gives to a deal."""

from collections.abc import Iterator, Sequence

from ..model.board import Board
from ..model.cards import DECK, Card
from ..model.dealing import deal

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
    # A draw is the top 15 bits of a state, and its lowest two depend only on the state's lowest 18.
    # Those two show in the picks from 52 and 48 cards, and one in those from 50 and 46.
    low = np.arange(2**16, dtype=np.uint32) + np.uint32(picks[0] % 4 << 16)
    state = low
    for left, pick in zip(range(51, 0, -1), picks[1:], strict=False):
        state = state * np.uint32(_FACTOR) + np.uint32(_OFFSET)
        fits = ((state >> 16) ^ pick) % min(left & -left, 4) == 0
        low, state = low[fits], state[fits]
    for draw in range(picks[0], 2**15, 52):
        first = state = (low & 0xFFFF) + np.uint32(draw << 16)
        for left, pick in zip(range(51, 0, -1), picks[1:], strict=False):
            state = state * np.uint32(_FACTOR) + np.uint32(_OFFSET)
            fits = (state >> 16 & 0x7FFF) % left == pick
            first, state = first[fits], state[fits]
        for value in first.tolist():
            if number := (value - _OFFSET) * pow(_FACTOR, -1, _MODULUS) % _MODULUS:
                yield number
