"""Moves in card terms, which hold whatever the order of the columns and cells."""

from ..model.board import Board
from ..model.cards import DECK, Card
from ..model.line import Line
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
    return [(c, TO_CELL) for c in parks] + [(DECK[card], onto)] * (onto != TO_HOME)


def follow(start: Board, path: Path) -> Line:
    """The path exactly as it was searched, each card going home when the search sent it."""
    board, moves = start, []
    for index, (parked, card, onto, home) in enumerate(path):
        for moved, to in unfold(board, parked, card, onto) if index else ():
            move = find_move(moved, to, False, board)
            assert move is not None
            moves.append(move)
            board = board.play(move)
        while move := next_home(board, home):
            moves.append(move)
            board = board.play(move)
    return Line(start, moves)


def next_home(board: Board, cards: int) -> Move | None:
    """The move home of the lowest of `cards` that can go."""
    tops = ((pile[-1], name) for name, pile in board.piles.items() if pile)
    ready = [(card, name) for card, name in tops if cards >> card & 1 and board.is_next(card)]
    return Move(min(ready)[1], HOME) if ready else None


def describe_step(parked: int, card: int, onto: int) -> str:
    """A step in a few words, such as "3♦ to cell" or "park 3♦ 2♣, A♣ home"."""
    names = {TO_CELL: "to cell", TO_EMPTY: "to empty column", TO_HOME: "home"}
    parks = " ".join(other.label for other in DECK if parked >> other & 1) if parked else ""
    where = names.get(onto) or f"on {DECK[onto].label}"
    return f"park {parks}, " * bool(parks) + f"{DECK[card].label} {where}"


def find_move(card: Card, onto: int, single: bool, board: Board) -> Move | None:
    """The move of `card` to a destination, if it is legal."""
    piles = board.piles
    source = next(name for name, cards in piles.items() if card in cards)
    count = len(piles[source]) - piles[source].index(card)
    names = {TO_CELL: CELL_NAMES, TO_EMPTY: COLUMN_NAMES}.get(onto)
    for name, cards in piles.items():
        if (
            (name in names and not cards)
            if names
            else (name in COLUMN_NAMES and onto in cards[-1:])
        ):
            move = Move(source, name, min(count, 13))
            legal = count == (1 if single else move.count) and board.why_not(move) is None
            return move if legal else None
    return None
