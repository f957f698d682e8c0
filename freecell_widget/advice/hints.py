"""A hint gives a move on a natural winning line, or the way back to a position that has one."""

import threading
from collections.abc import Hashable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from ..model.board import Board, canonical_key
from ..model.cards import Card
from ..model.english import counted
from ..model.line import Line
from ..model.move import Move
from ..solver.obstacle import Obstacle
from ..solver.result import Verdict
from ..solver.solve import solve
from .aims import Aim
from .losing_move import losing_move, verdicts_along
from .move_kinds import is_safe_move
from .plans import Stage, sentences, stages_of
from .verdicts import Judge
from .wording import action, instruction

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
        plan: what the move is for, as a sentence. It stays the same until that is reached, or
            until the player's own moves lead to a line that does not reach it.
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


class _Step(NamedTuple):
    move: Move
    stage: Stage
    reason: str


class Adviser:
    """An adviser gives the hints of one game.

    It keeps to a line once it has found one. Searching afresh at each move could go round in a
    circle, since its lines are not shortest ones.
    """

    def __init__(self) -> None:
        self._steps: dict[Board, _Step] = {}
        self._aim: Aim | None = None
        self._proofs: dict[Hashable, Verdict] = {}

    def hint(
        self, history: Sequence[Board], seconds: float, cancel: threading.Event | None
    ) -> Hint:
        """Advise on the last of `history`, which has the boards that Undo leads back through."""
        board = history[-1]
        if board.is_won:
            return Hint("won", "The game is won.")
        is_lost = self._proofs.get(canonical_key(board)) == Verdict.UNSOLVABLE
        if board not in self._steps and not is_lost:
            result = solve(board, goal="natural", seconds=seconds, cancel=cancel)
            seconds -= result.stats.seconds
            # A cancelled search may have only a long line, which must not become the plan.
            if result.verdict == Verdict.UNKNOWN or result.limit == "cancel":
                return Hint(
                    "unknown", "It is not known whether this can be won: the search ran out."
                )
            self._remember([board], [result.verdict])
            if result.solution:
                self._adopt(_without_loops(result.solution))
        if step := self._steps.get(board):
            self._aim = step.stage.aim
            return _move_hint(board, step)
        judge = Judge(None, cancel, seconds=max(seconds, LEAST_SECONDS), known=self._proofs)
        verdicts = verdicts_along(history, judge)
        self._remember(history, verdicts)
        return _way_back(verdicts, judge.obstacle(board))

    def line(self, board: Board) -> Line:
        """Return the line that hints follow from a board, as far as it is known."""
        start, moves = board, []
        while step := self._steps.get(board):
            moves.append(step.move)
            board = board.play(step.move)
        return Line(start, moves)

    def _adopt(self, line: Line) -> None:
        # A player who has found other moves keeps what is left of the aim, if this line reaches it.
        stages = stages_of(line, self._aim.rest(line.start) if self._aim else None)
        reasons = sentences(line, stages)
        self._steps |= {
            line.boards[at]: _Step(line.moves[at], stage, reasons[at])
            for stage in stages
            for at in range(stage.start, stage.stop)
        }

    def _remember(self, boards: Sequence[Board], verdicts: Sequence[Verdict]) -> None:
        for board, verdict in zip(boards, verdicts, strict=True):
            if verdict != Verdict.UNKNOWN:
                self._proofs[canonical_key(board)] = verdict


def _without_loops(line: Line) -> Line:
    """Hints skip what lies between two visits to a board, so they must promise none of it."""
    last, moves = {board: at for at, board in enumerate(line.boards)}, []
    at = last[line.start]
    while at < len(line.moves):
        moves.append(line.moves[at])
        at = last[line.boards[at + 1]]
    return Line(line.start, moves)


def _move_hint(board: Board, step: _Step) -> Hint:
    move, stage, reason = step
    plan = "Send the rest home." if stage.aim.kind == "win" else f"{stage.text}."
    if is_safe_move(board, move):
        reason = f"{action(board, move)}, which is safe."
    return Hint("move", instruction(board, move), move=move, plan=plan, reason=reason)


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
            f"search ran out.{why}",
            shut_in=cards,
        )
    undos = len(verdicts) - 1 - last_winnable
    text = (
        f"This position cannot be won.{why} {counted(undos, 'Undo')} will bring back one that can."
    )
    return Hint("undo", text, undo_count=undos, shut_in=cards)
