"""This module finds the moves between two positions that are a few moves apart."""

import heapq
from itertools import count, pairwise

from ..model.board import Board, after_move, canonical_key
from ..model.cards import Card
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.move import FIRST_CELL, HOME_INDEX, PILE_INDEX, Move

MAX_POSITIONS = 20_000
# A check has this many positions for each edge, and a reserve for the few edges that need more.
PER_EDGE, MOST_PER_EDGE, RESERVE = 30, 5_000, 30_000


class Checker:
    """A checker tries the edges of one trace, with work in proportion to their number."""

    def __init__(self) -> None:
        self._reserve = RESERVE

    def leads_to(self, start: Board, end: Board) -> bool:
        """Return whether moves were found. False proves nothing."""
        self._reserve += PER_EDGE
        moves, spent = _search(start, end, min(self._reserve, MOST_PER_EDGE))
        self._reserve -= spent
        return moves is not None


def moved_cards(before: Board, after: Board) -> list[tuple[Card, Card | str]]:
    """Return each card that lies elsewhere than before, with the card or the place under it."""
    old, new = _supports(before), _supports(after)
    return [(card, new.get(card, "home")) for card in sorted(old) if old[card] != new.get(card)]


def connect(start: Board, end: Board) -> Line:
    """Return some moves that lead to `end`, or to the same with its piles in another order."""
    moves, _ = _search(start, end, MAX_POSITIONS)
    if moves is None:
        raise FreeCellError("No moves were found that lead from the one board to the next.")
    return Line(start, moves)


def _search(start: Board, end: Board, limit: int) -> tuple[tuple[Move, ...] | None, int]:
    """Search best-first by misplaced cards. Return the moves, if any, and the positions tried."""
    if start.rules != end.rules or any(map(int.__gt__, start.foundations, end.foundations)):
        return None, 0
    wanted, end_key, order, seen = _supports(end), canonical_key(end), count(1), set[object]()
    # An entry has the board before its last move, since most entries are never taken.
    frontier: list[tuple[int, int, Board, tuple[Move, ...]]] = [(0, 0, start, ())]
    while frontier and len(seen) < limit:
        priority, _, board, moves = heapq.heappop(frontier)
        board = after_move(board, moves[-1]) if moves else board
        if (key := canonical_key(board)) == end_key:
            return moves, len(seen)
        if key in seen:
            continue
        seen.add(key)
        for move in board.legal_moves():
            card, old, new = _change(board, move)
            place = wanted.get(card, "home")
            if new != "home" or place == "home":
                cost = 1 + 3 * ((old == place) - (new == place))
                heapq.heappush(frontier, (priority + cost, next(order), board, (*moves, move)))
    return None, len(seen)


def _change(board: Board, move: Move) -> tuple[Card, Card | str, Card | str]:
    """Return the one card whose support a move changes, with the old support and the new."""
    source, target, columns = PILE_INDEX[move.source], PILE_INDEX[move.target], board.columns
    new: Card | str = "home" if target == HOME_INDEX else "to cell"
    if target < FIRST_CELL:
        new = columns[target][-1] if columns[target] else "to empty column"
    if source >= FIRST_CELL:
        card = board.cells[source - FIRST_CELL]
        assert card is not None
        return card, "to cell", new
    beneath = columns[source][: -move.count]
    return columns[source][-move.count], beneath[-1] if beneath else "to empty column", new


def _supports(board: Board) -> dict[Card, Card | str]:
    supports: dict[Card, Card | str] = {card: "to cell" for card in board.cells if card is not None}
    for column in filter(None, board.columns):
        supports[column[0]] = "to empty column"
        supports.update((card, beneath) for beneath, card in pairwise(column))
    return supports
