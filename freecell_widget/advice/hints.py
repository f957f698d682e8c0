"""A hint gives a move on a natural winning line, or the way back to a position that has one."""

import threading
from collections.abc import Hashable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from ..model.board import Board
from ..model.cards import Card
from ..model.english import counted
from ..model.line import Line
from ..model.move import Move
from ..solver.obstacle import Obstacle
from ..solver.result import Verdict
from ..solver.solve import solve
from .aims import Aim
from .losing_move import losing_move, verdicts_along
from .plans import Stage, sentences, stages_of
from .verdicts import Judge, canonical_key
from .wording import instruction

LEAST_SECONDS = 0.05  # The way back gets this long even if the proof of the loss took all the time.


@dataclass(frozen=True)
class Hint:
    """A hint is advice on a position.

    Attributes:
        kind: "move", "undo" (lost, but it was not always), "unwinnable" (lost from the start),
            "unknown" (the search ran out) or "won".
        text: the advice as a sentence.
        move: the move to play, if the kind is "move".
        undo_count: the least number of Undos to a winnable position, if the kind is "undo".
        plan: what the move is for, as a sentence. It stays the same until that is reached.
        reason: the move together with what it does for the plan, as a sentence.
        shut_in: in a lost position, the cards that can never be uncovered.

    >>> hint = fc.Game(1).hint()
    >>> hint.kind, hint.move in fc.deal(1).legal_moves()
    ('move', True)
    """

    kind: Literal["move", "undo", "unwinnable", "unknown", "won"]
    text: str
    _: KW_ONLY
    move: Move | None = None
    undo_count: int | None = None
    plan: str | None = None
    reason: str | None = None
    shut_in: tuple[Card, ...] = ()


class Adviser:
    """An adviser gives the hints of one game.

    It keeps to a line once it has found one. Searching afresh at each move could go round in a
    circle, since its lines are not shortest ones.
    """

    def __init__(self) -> None:
        self._plan: dict[Board, Move] = {}
        self._stages: dict[Board, Stage] = {}
        self._reasons: dict[Board, str] = {}
        self._aim: Aim | None = None
        self._proofs: dict[Hashable, Verdict] = {}

    def hint(
        self, history: Sequence[Board], seconds: float, cancel: threading.Event | None
    ) -> Hint:
        """Advise on the last of `history`, which has the boards that Undo leads back through."""
        board = history[-1]
        if board.is_won:
            return Hint("won", "The game is won.")
        if board not in self._plan and self._proofs.get(canonical_key(board)) != Verdict.UNSOLVABLE:
            result = solve(board, goal="natural", seconds=seconds, cancel=cancel)
            seconds -= result.stats.seconds
            # A cancelled search may have only a long line, which must not become the plan.
            if result.verdict == Verdict.UNKNOWN or result.limit == "cancel":
                return Hint(
                    "unknown", "It is not known whether this can be won: the search ran out."
                )
            self._remember([board], [result.verdict])
            if line := result.solution:
                # Should the line pass a board twice, the later move wins and skips the loop.
                self._plan.update(zip(line.boards, line.moves, strict=False))
                # A player who has found other moves keeps the aim, if this line reaches it too.
                stages = stages_of(line, self._aim)
                self._reasons.update(zip(line.boards, sentences(line, stages), strict=False))
                for stage in stages:
                    self._stages.update(dict.fromkeys(line.boards[stage.start : stage.stop], stage))
        if move := self._plan.get(board):
            stage = self._stages[board]
            self._aim = stage.aim
            return Hint(
                "move",
                instruction(board, move),
                move=move,
                plan=f"{stage.text}.",
                reason=self._reasons[board],
            )
        judge = Judge(None, cancel, seconds=max(seconds, LEAST_SECONDS), known=self._proofs)
        verdicts = verdicts_along(history, judge)
        self._remember(history, verdicts)
        return _way_back(verdicts, judge.obstacle(board))

    def line(self, board: Board) -> Line:
        """Return the line that hints follow from a board, as far as it is known."""
        start, moves = board, []
        while move := self._plan.get(board):
            moves.append(move)
            board = board.play(move)
        return Line(start, moves)

    def _remember(self, boards: Sequence[Board], verdicts: Sequence[Verdict]) -> None:
        for board, verdict in zip(boards, verdicts, strict=True):
            if verdict != Verdict.UNKNOWN:
                self._proofs[canonical_key(board)] = verdict


def _way_back(verdicts: Sequence[Verdict], obstacle: Obstacle | None) -> Hint:
    why, cards = (f" {obstacle.shut_in}", obstacle.cards) if obstacle else ("", ())
    if verdicts[0] == Verdict.UNSOLVABLE:
        return Hint(
            "unwinnable", f"This deal cannot be won: every line was tried.{why}", shut_in=cards
        )
    if (last_winnable := losing_move(verdicts)) is None:
        return Hint(
            "unknown",
            "This position is lost, but it is not known how far back a win was possible: the "
            "search ran out.",
        )
    undos = len(verdicts) - 1 - last_winnable
    text = (
        f"This position cannot be won.{why} {counted(undos, 'Undo')} will bring back one that can."
    )
    return Hint("undo", text, undo_count=undos, shut_in=cards)
