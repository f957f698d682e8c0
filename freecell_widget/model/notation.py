"""A move is written by its piles, or in a search by its cards. Sentences are in advice/wording."""

from collections.abc import Sequence

from .board import Board
from .cards import Card
from .move import Move


def notation(board: Board, move: Move) -> str:
    """Return the move as Freecell Solver writes it, with a count only if the board needs one."""
    needs_count = move.count > 1 and not board.piles.get(move.target)
    return str(move) if needs_count else move.source + move.target


def card_notation(parked: Sequence[Card], card: Card, destination: Card | str) -> str:
    """Return a move whose piles have no fixed names, such as "park 3♦ 2♣, A♣ home"."""
    where = f"on {destination.label}" if isinstance(destination, Card) else destination
    parks = f"park {' '.join(other.label for other in parked)}, " if parked else ""
    return f"{parks}{card.label} {where}"
