"""Moves in card terms, which hold whatever the order of the columns and cells."""

from collections.abc import Iterator
from typing import Any

from ..model.board import Board
from ..model.cards import DECK, Card
from ..model.line import Line, Played, homeward, trusted_line
from ..model.move import Move
from ..model.rules import CELL_NAMES, COLUMN_NAMES, HOME

# Destinations that are not a card.
TO_CELL, TO_EMPTY, TO_HOME = 60, 61, 62

# The cards parked first, the card moved, where to, and the cards then home. Sets are bit sets.
Step = tuple[int, int, int, int]
# The first step of a path says only what is home before any move.
Path = list[Step]


def step_of(board: Board, move: Move) -> tuple[Card, int]:
    """The card that a move carries, and its destination."""
    piles = board.piles
    card = piles[move.source][-move.count]
    if move.target not in COLUMN_NAMES:
        return card, TO_HOME if move.target == HOME else TO_CELL
    return card, piles[move.target][-1] if piles[move.target] else TO_EMPTY


def unfold(board: Board, parked: int, card: int, onto: int) -> list[tuple[Card, int]]:
    """The moves of a step, each as a card and its destination, but for those home."""
    parks = [c for pile in board.columns for c in reversed(pile) if parked >> c & 1]
    moves = [(c, TO_CELL) for c in parks]
    return moves if onto == TO_HOME else [*moves, (DECK[card], onto)]


def follow(start: Board, path: Path) -> Line:
    """The path exactly as it was searched, each card going home when the search sent it."""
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
    return homeward(board, lambda now, card: bool(cards >> card & 1) and now.is_next(card))


def ancestry(parent: Any, node: int) -> list[int]:
    """The nodes from node 0 down to this one, in a tree given as an array of parents."""
    nodes = [node]
    while nodes[-1]:
        nodes.append(int(parent[nodes[-1]]))
    return nodes[::-1]


def describe_step(parked: int, card: int, onto: int) -> str:
    """A step in a few words, such as "3♦ to cell" or "park 3♦ 2♣, A♣ home"."""
    names = {TO_CELL: "to cell", TO_EMPTY: "to empty column", TO_HOME: "home"}
    parks = " ".join(other.label for other in DECK if parked >> other & 1) if parked else ""
    where = names.get(onto) or f"on {DECK[onto].label}"
    return f"park {parks}, {DECK[card].label} {where}" if parks else f"{DECK[card].label} {where}"


def find_move(card: Card, onto: int, single: bool, board: Board) -> Move | None:
    """The move of `card` to a destination, if it is legal."""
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
