"""A route is a way in which play could have led from one position to a later one.

The search goes backwards, because there each card has one place to return to.
"""

import heapq
import threading
from collections.abc import Iterator
from itertools import count, takewhile

from ..jobs.turns import give_way
from ..model.board import Board, Column, trusted_board
from ..model.cards import DECK, Card
from ..model.line import Line
from ..model.move import FIRST_CELL, HOME_INDEX, Move, move_between

MAX_POSITIONS = 4_000  # So many are expanded.
# A position is ranked by the moves taken back, and by these costs of what is still to do.
AWAY, IN_THE_WAY, BURIED, PARKED, UNSENT = 3.0, 2.0, 0.7, 1.0, 0.5


def stray_card(earlier: Board, later: Board) -> Card | None:
    """Return a card that no play from the earlier position puts where the later one has it."""
    if back := [card for card in DECK if earlier.is_home(card) and not later.is_home(card)]:
        return back[0]
    rules = later.rules
    for old, column in zip(earlier.columns, later.columns, strict=True):
        for at in range(_common(old, column), len(column)):
            card = column[at]
            if not (rules.builds(card, column[at - 1]) if at else _may_start(later, card)):
                return card
    return None


def route(earlier: Board, later: Board, cancel: threading.Event | None = None) -> Line | None:
    """Return moves that end in `later`, or None if none are found.

    They start from `earlier`, whose cells may be in another order.
    """
    order = count()
    queue = [(0.0, next(order), 0.0, later)]
    onward: dict[Board, tuple[Move, Board] | None] = {later: None}
    seen = {(later.columns, frozenset(later.cells))}
    for _ in range(MAX_POSITIONS):
        give_way()
        if not queue or (cancel and cancel.is_set()):
            break
        *_, cost, board = heapq.heappop(queue)
        if (board.columns, board.foundations) == (earlier.columns, earlier.foundations):
            start, moves = board, []
            while step := onward[board]:
                moves.append(step[0])
                board = step[1]
            return Line(start, moves)
        for before, move in _positions_before(board, earlier):
            if (key := (before.columns, frozenset(before.cells))) not in seen:
                seen.add(key)
                onward[before] = move, board
                spent = cost + (UNSENT if move.target == "h" else 1)
                entry = spent + _distance(before, earlier), next(order), spent, before
                heapq.heappush(queue, entry)
    return None


def _common(one: Column, other: Column) -> int:
    return sum(takewhile(bool, map(int.__eq__, one, other)))


def _may_start(board: Board, card: Card) -> bool:
    return not board.rules.kings_only or card.rank == board.rules.ranks


def _distance(board: Board, earlier: Board) -> float:
    total = PARKED * sum(card not in (None, *earlier.cells) for card in board.cells)
    for old, column in zip(earlier.columns, board.columns, strict=True):
        kept = _common(old, column)
        total += AWAY * (len(old) - kept) + IN_THE_WAY * (len(column) - kept)
        if kept < len(old):
            card = old[kept]
            total += BURIED * max(board.depth(card), board.foundations[card % 4] - card.rank)
    return total


def _positions_before(board: Board, earlier: Board) -> Iterator[tuple[Board, Move]]:
    """Yield the positions that are one move back, in which no card lies where it never could."""
    rules, columns = board.rules, board.columns
    kept = list(map(_common, earlier.columns, columns))
    lifts: list[tuple[int, Column]] = [
        (at, column[first:])
        for at, column in enumerate(columns)
        for first in range(kept[at], len(column))
    ]
    lifts += [(at, (card,)) for at, card in enumerate(board.cells, FIRST_CELL) if card is not None]
    lifts += [
        (HOME_INDEX, (DECK[4 * rank - 4 + suit],))
        for suit, rank in enumerate(board.foundations)
        if rank > earlier.foundations[suit]
    ]
    cell = [FIRST_CELL + board.cells.index(None)] if board.free_cells else []
    for target, cards in lifts:
        sources = [
            at
            for at, (old, column) in enumerate(zip(earlier.columns, columns, strict=True))
            if (kept[at] == len(column) and old[kept[at] : kept[at] + 1] == cards[:1])
            or (rules.builds(cards[0], column[-1]) if column else _may_start(board, cards[0]))
        ]
        if len(cards) == 1 and not FIRST_CELL <= target < HOME_INDEX:
            sources += cell
        for source in sources:
            if source != target:
                move = move_between(source, target, len(cards))
                before = _taken_back(board, source, target, cards)
                if len(cards) == 1 or not before.why_not(move):
                    yield before, move


def _taken_back(board: Board, source: int, target: int, cards: Column) -> Board:
    columns, cells, home = list(board.columns), list(board.cells), list(board.foundations)
    if target < FIRST_CELL:
        columns[target] = columns[target][: -len(cards)]
    elif target < HOME_INDEX:
        cells[target - FIRST_CELL] = None
    else:
        home[cards[0] % 4] -= 1
    if source < FIRST_CELL:
        columns[source] += cards
    else:
        cells[source - FIRST_CELL] = cards[0]
    return trusted_board(tuple(columns), tuple(cells), tuple(home), board.rules)
