"""Hints: a move on a short winning line, or the way back to a position that has one."""

import threading
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ..model.board import Board
from ..model.cards import counted
from ..model.line import Line, describe
from ..model.move import Move
from ..solver.result import Verdict
from ..solver.solve import solve


@dataclass(frozen=True)
class Hint:
    """Advice on a position.

    Attributes:
        kind: "move", "undo" (lost, but it was not always), "unwinnable" (lost from the start),
            "unknown" (the search ran out) or "won".
        text: the advice as a sentence.
        move: the move to play, if the kind is "move".
        undo_count: the least number of Undos to a winnable position, if the kind is "undo".
    """

    kind: Literal["move", "undo", "unwinnable", "unknown", "won"]
    text: str
    _: KW_ONLY
    move: Move | None = None
    undo_count: int | None = None


class Adviser:
    """Hints for one game.

    It keeps to a line once it has found one. Searching afresh at each move could go round in a
    circle, since short lines are not shortest ones.
    """

    def __init__(self) -> None:
        self._plan: dict[Board, Move] = {}
        self._verdicts: dict[Board, Verdict] = {}

    def hint(
        self, history: Sequence[Board], seconds: float, cancel: threading.Event | None
    ) -> Hint:
        """Advice on the last of `history`, the boards that Undo leads back through."""
        board = history[-1]
        if board.is_won:
            return Hint("won", "The game is won.")
        if board not in self._plan and self._verdicts.get(board) != Verdict.UNSOLVABLE:
            result = solve(board, seconds=seconds, cancel=cancel)
            seconds -= result.stats.seconds
            # A cancelled search may have only a long line, which must not become the plan.
            if result.verdict == Verdict.UNKNOWN or result.limit == "cancel":
                return Hint(
                    "unknown", "It is not known whether this can be won: the search ran out."
                )
            self._verdicts[board] = result.verdict
            if line := result.solution:
                # Should the line pass a board twice, the later move wins and skips the loop.
                self._plan.update(zip(line.boards, line.moves, strict=False))
        if move := self._plan.get(board):
            return Hint("move", describe(board, move), move=move)
        return self._way_back(history, seconds, cancel)

    def line(self, board: Board) -> Line:
        """The line that hints follow from a board, as far as it is known."""
        start, moves = board, []
        while move := self._plan.get(board):
            moves.append(move)
            board = board.play(move)
        return Line(start, moves)

    def _way_back(
        self, history: Sequence[Board], seconds: float, cancel: threading.Event | None
    ) -> Hint:
        # A lost position stays lost, so bisect, but start near the end, where proofs are cheap.
        winnable, lost, reach = -1, len(history) - 1, 1
        while lost - winnable > 1:
            at = max(lost - reach, (winnable + lost) // 2)
            board = history[at]
            verdict = Verdict.SOLVED if board in self._plan else self._verdicts.get(board)
            if verdict is None:
                result = solve(board, goal="fast", seconds=max(seconds, 1e-3), cancel=cancel)
                verdict, seconds = result.verdict, seconds - result.stats.seconds
            if verdict == Verdict.UNKNOWN:
                return Hint(
                    "unknown",
                    "This position is lost, but it is not known how far back a win was "
                    "possible: the search ran out.",
                )
            self._verdicts[board] = verdict
            winnable, lost = (at, lost) if verdict == Verdict.SOLVED else (winnable, at)
            reach *= 2
        if winnable < 0:
            return Hint("unwinnable", "This deal cannot be won: every line was tried.")
        undos = len(history) - 1 - winnable
        text = (
            f"This position cannot be won. {counted(undos, 'Undo')} will bring back one that can."
        )
        return Hint("undo", text, undo_count=undos)
