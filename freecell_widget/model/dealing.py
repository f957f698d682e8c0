"""This module shuffles numbered deals as Microsoft FreeCell and FreeCell Pro do."""

import struct

from .arguments import shown, whole_number
from .board import Board, trusted_board
from .cards import DECK, Card
from .errors import FreeCellError
from .rules import CELL_NAMES, FREECELL, Rules, checked_rules

LAST_DEAL = 2**33 - 1

# The generator is state = 214013 * state + 2531011, so each state is linear in the seed. One big
# integer with a 64-bit lane for each gives all 52 at once, as a loop would slow a fast solve.
_LANES = struct.Struct("<52Q")
_ONES = sum(1 << 64 * n for n in range(52))
_FACTORS = sum(214013 ** (n + 1) % 2**32 << 64 * n for n in range(52))
_OFFSETS = sum(2531011 * (214013 ** (n + 1) - 1) // 214012 % 2**32 << 64 * n for n in range(52))


def deal(number: int, *, rules: Rules = FREECELL) -> Board:
    """Return the board of a numbered deal, from 1 to 2**33 - 1.

    >>> print(deal(617))
    Foundations: H-0 C-0 D-0 S-0
    Freecells: - - - -
    : 7D TD TH KD 4C 4S JD
    : AD 7S QC 5H QS TS KS
    ...
    """
    if type(number) is Card:
        raise FreeCellError(f"Expected a deal number, not the card {number}.")
    number = whole_number(number, "A deal number", 1, LAST_DEAL)
    cards = _shuffled(number, 4 * checked_rules(rules).ranks)
    in_columns, width = len(cards) - len(rules.dealt_cells), rules.columns
    cells: list[Card | None] = [None] * rules.cells
    for name, card in zip(rules.dealt_cells, cards[in_columns:], strict=True):
        cells[CELL_NAMES.index(name)] = card
    columns = tuple([cards[first:in_columns:width] for first in range(width)])
    return trusted_board(columns, tuple(cells), (0, 0, 0, 0), rules, number)


def _shuffled(number: int, size: int) -> tuple[Card, ...]:
    # Microsoft's generator yields 15 bits. FreeCell Pro alters them for the numbers past 2**31.
    mask, extra = (0xFFFF, 1) if number >> 32 else (0x7FFF, 0x8000 * (number >> 31))
    states = (number & 0xFFFFFFFF) * _FACTORS + _OFFSETS
    draws = _LANES.unpack(
        ((states >> 16 & mask * _ONES) + extra * _ONES).to_bytes(_LANES.size, "little")
    )
    deck = list(DECK[:size])
    for left, draw in zip(range(size, 0, -1), draws, strict=False):
        pick = draw % left
        deck[pick], deck[left - 1] = deck[left - 1], deck[pick]
    return tuple(deck[::-1])


def as_board(board: Board | int) -> Board:
    """Return the board itself, or the FreeCell deal with that number."""
    if isinstance(board, Board):
        return board
    if not hasattr(board, "__index__"):
        raise FreeCellError(f"Expected a Board or a deal number, not {shown(board)}.")
    return deal(board)
