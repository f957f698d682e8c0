"""A trace's edges say how each node's position comes from its parent's."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from ..model.board import Board
from ..model.line import Line, turns
from ..model.notation import card_notation
from .connecting import Checker, connect, moved_cards
from .macro_moves import card_and_destination, follow, macro_notation


def card_counts(sets: Any) -> Any:
    """Return how many cards are in each of an array of sets, which have a bit for each card."""
    in_byte = np.array([byte.bit_count() for byte in range(256)], np.uint8)
    return in_byte[sets.astype(np.int64).view(np.uint8)].reshape(-1, 8).sum(axis=1, dtype=np.int64)


class Edges(Protocol):
    def line(self, node: int, before: Board) -> Line:
        """Return the moves to a node, from its parent's board or for the root from the start."""

    def board(self, node: int, before: Board) -> Board: ...

    def label(self, node: int, parent: int) -> str: ...

    def cards_home(self) -> Any: ...

    def unchecked(self, pairs: list[list[int]]) -> list[list[int]]:
        """Return those pairs of nodes for which no moves are known from the first to the second."""


class MacroEdges:
    """Our own searches keep a macro move for each node."""

    def __init__(self, macros: Any) -> None:
        self.macros = macros

    def line(self, node: int, before: Board) -> Line:
        macro = self.macros[node].tolist()
        return follow(before, [(0, -1, 0, 0), macro] if node and macro[1] >= 0 else [macro])

    def board(self, node: int, before: Board) -> Board:
        return self.line(node, before).end

    def label(self, node: int, parent: int) -> str:
        parked, card, onto, _ = self.macros[node].tolist()
        return macro_notation(parked, card, onto) if node and card >= 0 else "start"

    def cards_home(self) -> Any:
        return card_counts(self.macros[:, -1])

    def unchecked(self, pairs: list[list[int]]) -> list[list[int]]:
        return []


class ReadEdges:
    """A trace from a file has a board for each node, and its moves where the file gives them."""

    def __init__(self, boards: Sequence[Board], moves: Sequence[str | None], parent: Any) -> None:
        self.boards, self.moves, self._parent = boards, moves, parent

    def line(self, node: int, before: Board) -> Line:
        moves = self.moves[node]
        # After a node that is only a board, a line's piles may not be in the file's order.
        if moves is not None and (node == 0 or before == self.boards[self._parent[node]]):
            return Line(before, moves)
        return connect(before, self.boards[node])

    def board(self, node: int, before: Board) -> Board:
        return self.boards[node]

    def label(self, node: int, parent: int) -> str:
        if parent < 0:
            return "start"
        if self.moves[node] is None:
            parts = [
                card_notation((), *pair)
                for pair in moved_cards(self.boards[parent], self.boards[node])
            ]
        else:
            line = self.line(node, self.boards[parent])
            steps = [turn for turn in turns(line) if turn[1].target != "h"] or [*turns(line)][:1]
            parts = [
                macro_notation(0, *card_and_destination(board, move)) for board, move, _ in steps
            ]
        return ", ".join(parts) or "no move"

    def cards_home(self) -> Any:
        return np.array([sum(board.foundations) for board in self.boards])

    def unchecked(self, pairs: list[list[int]]) -> list[list[int]]:
        checker, boards = Checker(), self.boards
        return [[a, b] for a, b in pairs if not checker.leads_to(boards[a], boards[b])]
