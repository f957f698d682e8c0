"""Searches name moves by their cards, which holds whatever the order of the columns and cells."""

from collections.abc import Iterator
from typing import Any

from ..model.board import Board
from ..model.cards import DECK, Card
from ..model.line import Line, Played, moves_home, trusted_line
from ..model.move import Move
from ..model.notation import card_notation
from ..model.rules import CELL_NAMES, COLUMN_NAMES, HOME
from .kernel.memory import TO_CELL as TO_CELL
from .kernel.memory import TO_EMPTY as TO_EMPTY
from .kernel.memory import TO_HOME as TO_HOME

# A macro move is the cards parked first, the card moved, its destination, and the cards that are
# then home. The first and the last are sets of cards as bits.
MacroMove = tuple[int, int, int, int]
# The first entry of a path says only what is home before any move.
Path = list[MacroMove]

_DESTINATIONS = {TO_CELL: "to cell", TO_EMPTY: "to empty column", TO_HOME: "home"}


def card_and_destination(board: Board, move: Move) -> tuple[Card, int]:
    """Return the card that a move carries, and the card or kind of place where it lands."""
    piles = board.piles
    card = piles[move.source][-move.count]
    if move.target not in COLUMN_NAMES:
        return card, TO_HOME if move.target == HOME else TO_CELL
    return card, piles[move.target][-1] if piles[move.target] else TO_EMPTY


def unfold(board: Board, parked: int, card: int, onto: int) -> list[tuple[Card, int]]:
    """Return the parts of a macro move, each a card and its destination, but not those home."""
    parks = [c for pile in board.columns for c in reversed(pile) if parked >> c & 1]
    moves = [(c, TO_CELL) for c in parks]
    return moves if onto == TO_HOME else [*moves, (DECK[card], onto)]


def follow(start: Board, path: Path) -> Line:
    """Return the path exactly as it was searched, each card going home when the search sent it."""
    board, played = start, list[Played]()
    for index, (parked, card, onto, home) in enumerate(path):
        for moved, to in unfold(board, parked, card, onto) if index else ():
            move = find_move(moved, to, False, board)
            assert move is not None
            board = board.play(move)
            played.append((move, board))
        played += send_home(board, home)
        board = played[-1][1] if played else board
    return trusted_line(start, played)


def send_home(board: Board, cards: int) -> Iterator[Played]:
    """Send home those of a set of cards that can go, lowest first."""
    return moves_home(board, lambda now, card: bool(cards >> card & 1) and now.is_next(card))


def ancestry(parent: Any, node: int) -> list[int]:
    """Return the nodes from node 0 down to this one, in a tree given as an array of parents."""
    nodes = [node]
    while nodes[-1]:
        nodes.append(int(parent[nodes[-1]]))
    return nodes[::-1]


def macro_notation(parked: int, card: int, onto: int) -> str:
    """Return a macro move as text."""
    parks = [other for other in DECK if parked >> other & 1] if parked else []
    return card_notation(parks, DECK[card], _DESTINATIONS.get(onto) or DECK[onto])


def find_move(card: Card, onto: int, single: bool, board: Board) -> Move | None:
    """Return the move of `card` to a destination, if it is legal."""
    piles = board.piles
    source = next(name for name, cards in piles.items() if card in cards)
    count = len(piles[source]) - piles[source].index(card)
    if count > (1 if single else 13):
        return None
    names = CELL_NAMES if onto == TO_CELL else COLUMN_NAMES
    top = () if onto in (TO_CELL, TO_EMPTY) else (onto,)
    for name, cards in piles.items():
        if name in names and cards[-1:] == top:
            move = Move(source, name, count)
            return None if board.why_not(move) else move
    return None
