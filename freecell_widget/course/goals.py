"""A goal is what a task asks for, apart from the number of moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise

from ..model.board import Board, Column
from ..model.cards import DECK, Card
from ..model.english import counted, listed
from ..model.rules import TAKERS

GOALS = ("keep", "empty", "home", "win", "all", "cells")
Runs = tuple[Column, ...]


@dataclass(frozen=True)
class Goal:
    """A goal is met on a board that has `columns` empty and `cells` free, and these `cards` home.

    For the kind "home" one of the cards is enough.
    """

    kind: str
    cards: tuple[Card, ...] = ()
    columns: int = 0
    cells: int = 0

    @classmethod
    def of(cls, kind: str, start: Board, cards: Sequence[Card] = (), cells: int = 0) -> "Goal":
        ranks = start.rules.ranks
        wanted = {"home": cards, "all": cards, "win": DECK[4 * ranks - 4 : 4 * ranks]}
        columns = start.empty_columns + 1 if kind == "empty" else 0
        cells = cells or (start.rules.cells if kind == "cells" else 0)
        return cls(kind, tuple(wanted.get(kind, ())), columns, cells)

    def is_met(self, board: Board) -> bool:
        return (
            self._has_cards(board.foundations)
            and board.empty_columns >= self.columns
            and board.free_cells >= self.cells
        )

    def may_be_met(self, board: Board, moves: int) -> bool:
        """Return False only if it is certain that so many moves are too few."""
        reach = _furthest_home(board, moves)
        parked = [card for card in board.cells if card is not None and card >> 2 >= reach[card & 3]]
        if not self._has_cards(reach) or self.cells - (board.rules.cells - len(parked)) > moves:
            return False
        by_suit = board.rules.by_suit
        if self.columns:
            costs = sorted(_count_stuck(_runs(column, by_suit), reach) for column in board.columns)
            return sum(costs[: self.columns]) <= moves
        return (
            self.kind != "win" or sum(_count_blocking(c, by_suit) for c in board.columns) <= moves
        )

    def distance(self, board: Board) -> int:
        """Return a rough count of the work that is left, by which to order a search."""
        home = board.foundations
        depths = [
            sum(map(board.depth, DECK[4 * home[c & 3] + (c & 3) : c + 1 : 4])) for c in self.cards
        ]
        digging = min(depths) if self.kind == "home" else sum(depths)
        emptying = sum(sorted(map(len, board.columns))[: self.columns])
        return digging + emptying + max(self.cells - board.free_cells, 0)

    def demand(self, start: Board, moves: int | None) -> str:
        """Return the goal as the start of a sentence."""
        cards = [f"the {card.label}" for card in self.cards]
        cells = "every cell" if self.cells == start.rules.cells else counted(self.cells, "cell")
        if self.kind == "keep":
            return "Find a move that keeps the win"
        if self.kind == "home" and set(self.cards) == set(DECK[:4]):
            text = "Send any ace home"
        elif self.kind in ("home", "all"):
            text = f"Send {' or '.join(cards) if self.kind == 'home' else listed(cards)} home"
        elif self.kind == "empty":
            text = f"Empty {'another' if start.empty_columns else 'a'} column"
        else:
            text = "Win the game" if self.kind == "win" else f"Have {cells} free"
        text += "" if moves is None else f" in {counted(moves, 'move')}"
        return text + (
            f", and end with {cells} free" if self.cells and self.kind != "cells" else ""
        )

    def shortfall(self, board: Board) -> str:
        """Return what stands in the way on a board, as part of a sentence."""
        if self.columns > board.empty_columns:
            shortest = min(filter(None, map(len, board.columns)))
            return f"the shortest column has {counted(shortest, 'card')}"
        if self._has_cards(board.foundations):
            return f"{counted(self.cells - board.free_cells, 'more cell')} must be freed"
        waiting = [card for card in self.cards if not board.is_home(card)]
        if self.kind == "home":
            waiting = [min(waiting, key=board.depth)]
        needed = (low for card in waiting for low in DECK[card & 3 : card + 1 : 4])
        card = max((low for low in needed if not board.is_home(low)), key=board.depth)
        if depth := board.depth(card):
            return f"the {card.label} is under {counted(depth, 'card')}"
        return "too few cells would be free"

    def _has_cards(self, home: Sequence[int]) -> bool:
        are_home = (card >> 2 < home[card & 3] for card in self.cards)
        return any(are_home) if self.kind == "home" else all(are_home)


def _furthest_home(board: Board, moves: int) -> list[int]:
    """Return ranks that the foundations cannot pass, even if each card had all the moves."""
    reach, covers = list(board.foundations), dict[Card, Runs]()
    for column in board.columns:
        covers.update(_runs_over(column, board.rules.by_suit))
    is_growing = True
    while is_growing:
        is_growing = False
        for suit in range(4):
            for card in DECK[4 * reach[suit] + suit : 4 * board.rules.ranks : 4]:
                runs = covers.get(card, ())
                if len(runs) > moves and _count_stuck(runs, reach) > moves:
                    break
                reach[suit] += 1
                is_growing = True
    return reach


def _count_stuck(runs: Runs, reach: Sequence[int]) -> int:
    """Count the runs with a card that cannot go home. No one move is the first for two of them."""
    count = 0
    for run in runs:
        for card in run:
            if card >> 2 >= reach[card & 3]:
                count += 1
                break
    return count


@lru_cache(maxsize=4_096)
def _runs(cards: Column, by_suit: bool) -> Runs:
    starts = [at for at, c in enumerate(cards) if not at or cards[at - 1] not in TAKERS[by_suit][c]]
    return tuple(cards[start:stop] for start, stop in pairwise([*starts, len(cards)]))


@lru_cache(maxsize=4_096)
def _runs_over(column: Column, by_suit: bool) -> dict[Card, Runs]:
    return {card: _runs(column[at:], by_suit) for at, card in enumerate(column, 1)}


@lru_cache(maxsize=4_096)
def _count_blocking(column: Column, by_suit: bool) -> int:
    """Count the runs that have a card over a lower one of its suit."""
    blockers = {b for a, b in combinations(column, 2) if a < b and a.suit == b.suit}
    return sum(not blockers.isdisjoint(run) for run in _runs(column, by_suit))
