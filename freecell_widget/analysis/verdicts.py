"""Which moves keep a win."""

from __future__ import annotations

import threading
from collections.abc import Hashable
from typing import TYPE_CHECKING

from ..model.board import Board
from ..model.dealing import as_board
from ..model.errors import whole_number
from ..model.line import notation
from ..model.move import Move
from ..solver.result import Verdict
from ..solver.solve import solve
from .commentary import comment
from .habits import habit

if TYPE_CHECKING:
    import pandas as pd

MAX_STATES = 500_000
QUICK_STATES = 20_000  # enough to find nearly every win, but few proofs
WORDS = {Verdict.SOLVED: "winning", Verdict.UNSOLVABLE: "losing", Verdict.UNKNOWN: "unknown"}


def essence(board: Board) -> Hashable:
    """What is the same in boards that differ only in the order of their columns and cells."""
    return frozenset(board.columns), frozenset(board.cells)


def choices(board: Board) -> dict[Move, Board]:
    """The legal moves that change something, one of each that are alike, with where they lead."""
    found = {essence(board)}
    moves: dict[Move, Board] = {}
    for move in board.legal_moves():
        after = board._after(move)
        if essence(after) not in found:
            found.add(essence(after))
            moves[move] = after
    return moves


class Judge:
    """Verdicts on positions of one game, each searched for once."""

    def __init__(self, max_states: int = MAX_STATES, cancel: threading.Event | None = None) -> None:
        self.max_states, self._cancel = max_states, cancel
        self._known: dict[Hashable, tuple[Verdict, int]] = {}

    def __call__(self, board: Board) -> Verdict:
        verdict, budget = self._known.get(essence(board), (Verdict.UNKNOWN, 0))
        if verdict == Verdict.UNKNOWN and budget < self.max_states:
            verdict = solve(
                board, goal="fast", max_states=self.max_states, cancel=self._cancel, progress=False
            ).verdict
            self._known[essence(board)] = verdict, self.max_states
        return verdict

    def moves(self, board: Board) -> dict[Move, Verdict]:
        """The verdict after each legal move. From a lost position every move is lost."""
        lost = self(board) == Verdict.UNSOLVABLE
        return {
            m: Verdict.UNSOLVABLE if lost else self(board._after(m)) for m in board.legal_moves()
        }


def judge(board: Board | int, *, max_states: int = MAX_STATES) -> pd.DataFrame:
    """A row for each legal move: move, verdict ("winning", "losing" or "unknown"), kind and text.

    Winning and losing are proved. `distinct` is False for a move that changes nothing, or differs
    from an earlier one only in the empty cell or column that it uses. `max_states` limits the
    search after each move.

    >>> judge(11982).verdict.unique().tolist()
    ['losing']
    """
    import pandas as pd

    board = as_board(board)
    verdicts = Judge(whole_number(max_states, "max_states", 1)).moves(board)
    distinct = choices(board)
    rows = [
        (notation(board, m), WORDS[verdict], habit(board, m), m in distinct, comment(board, m))
        for m, verdict in verdicts.items()
    ]
    return pd.DataFrame(rows, columns=["move", "verdict", "kind", "distinct", "text"])
