"""A move is written by its piles, or in a search by its cards. Sentences are in advice/wording."""

from collections.abc import Sequence
from typing import Literal

from .board import Board
from .cards import Card
from .move import Move
from .rules import COLUMN_NAMES

# A bare move to an empty column carries one card, what players usually mean, or as many as can go.
Count = Literal["one", "usual", "most"]


def notation(board: Board, move: Move) -> str:
    """Return the move as Freecell Solver writes it, with a count only if the board needs one."""
    needs_count = move.count > 1 and not board.piles.get(move.target)
    return str(move) if needs_count else move.source + move.target


def meanings(token: str, count: Count, board: Board) -> list[Move]:
    """Return the moves that a token may mean, the likeliest first."""
    move = board.resolve(token)
    to_empty = move.target in COLUMN_NAMES and board.piles.get(move.target) == ()
    if count == "one" or not to_empty or "v" in token or not board.piles.get(move.source):
        return [move]
    longest = len(board.run(move.source))
    likeliest = min(longest, board.free_cells + 1) if count == "usual" else longest
    counts = [likeliest, *(size for size in range(longest, 0, -1) if size != likeliest)]
    return [Move(move.source, move.target, size) for size in counts]


def card_notation(parked: Sequence[Card], card: Card, destination: Card | str) -> str:
    """Return a move whose piles have no fixed names, such as "park 3♦ 2♣, A♣ home"."""
    where = f"on {destination.label}" if isinstance(destination, Card) else destination
    parks = f"park {' '.join(other.label for other in parked)}, " if parked else ""
    return f"{parks}{card.label} {where}"
