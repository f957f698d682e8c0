"""This module finds the moves between two positions that are a few moves apart."""

import heapq
from itertools import count, pairwise

from .board import Board, after_move, canonical_key
from .cards import Card
from .line import Line
from .move import Move

MAX_POSITIONS = 60_000


def moved_cards(before: Board, after: Board) -> list[tuple[Card, Card | str]]:
    """Return each card that lies elsewhere than before, with the card or the place under it."""
    old, new = _supports(before), _supports(after)
    return [(card, new.get(card, "home")) for card in sorted(old) if old[card] != new.get(card)]


def connect(start: Board, end: Board) -> Line:
    """Return some moves that lead to `end`, or to the same with its piles in another order."""
    wanted, order, seen = _supports(end).items(), count(), {canonical_key(start)}
    frontier: list[tuple[int, int, Board, tuple[Move, ...]]] = [(0, 0, start, ())]
    while frontier and len(seen) < MAX_POSITIONS:
        _, _, board, moves = heapq.heappop(frontier)
        if canonical_key(board) == canonical_key(end):
            return Line(start, moves)
        for move in board.legal_moves():
            after = after_move(board, move)
            is_too_far = any(a > b for a, b in zip(after.foundations, end.foundations, strict=True))
            if not is_too_far and canonical_key(after) not in seen:
                seen.add(canonical_key(after))
                misplaced = len(_supports(after).items() - wanted)
                heapq.heappush(
                    frontier, (3 * misplaced + len(moves), next(order), after, (*moves, move))
                )
    raise ValueError("No moves were found that lead from the one board to the next.")


def _supports(board: Board) -> dict[Card, Card | str]:
    supports: dict[Card, Card | str] = {card: "to cell" for card in board.cells if card is not None}
    for column in filter(None, board.columns):
        supports[column[0]] = "to empty column"
        supports.update((card, host) for host, card in pairwise(column))
    return supports
