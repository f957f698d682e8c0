"""This is the shuffle of `model/dealing.py` again, where it takes as long as half a dive."""

from .jit import inline, widen
from .memory import END_OF_PILE, HEADER, Array


@inline
def shuffle(number: int, board: Array, deck: Array) -> None:
    """Write the piles of a numbered deal after the rules in `board`. `deck` is room to work in."""
    size, width = 4 * widen(board[2]), widen(board[0])
    mask = 0xFFFF if number >> 32 else 0x7FFF
    extra = 1 if number >> 32 else 0x8000 * (number >> 31)
    state = number & 0xFFFFFFFF
    for card in range(size):
        deck[card] = card
    for left in range(size, 0, -1):
        state = 214013 * state + 2531011 & 0xFFFFFFFF
        pick = ((state >> 16 & mask) + extra) % left
        deck[pick], deck[left - 1] = deck[left - 1], deck[pick]
    at, in_cells = HEADER, widen(board[5])
    for column in range(width):
        for index in range(size - 1 - column, in_cells - 1, -width):
            board[at] = deck[index]
            at += 1
        board[at] = END_OF_PILE
        at += 1
    for index in range(in_cells):
        board[at + index] = deck[index]
    board[at + in_cells] = END_OF_PILE
