"""The coach judges the position and every move from it, in the background."""

import threading
from functools import partial

from ..advice.move_grades import Grade, grade_moves
from ..advice.verdicts import MAX_STATES, OUTLOOKS, Judge
from ..model.board import Board
from ..solver.chance import win_chance
from ..solver.result import Verdict
from .frames import CoachFrame
from .game import GameController
from .positions import card_move

# The first budget settles nearly all, and its result shows while the second works on the rest.
BUDGETS = (MAX_STATES // 25, MAX_STATES)


class Coach:
    """A coach follows a game controller. Its `frame` is None until it has judged this position."""

    def __init__(self, table: GameController) -> None:
        self._table = table
        self.frame: CoachFrame | None = None
        table.position_changed.subscribe(self._start_over)
        table.changed.subscribe(self._follow_setting)
        self._start_over()

    def _follow_setting(self) -> None:
        if self._table.settings["coach"] != self._is_on:
            self._start_over()

    def _start_over(self) -> None:
        self._table.jobs.cancel("coach")
        self.frame, self._is_on = None, self._table.settings["coach"]
        if self._is_on and not self._table.game.board.is_won:
            self._start_stage(0)

    def _start_stage(self, stage: int) -> None:
        def done(frame: CoachFrame) -> None:
            self.frame = frame
            if not frame["final"]:
                self._start_stage(stage + 1)
            self._table.game.mark_assisted()
            self._table.changed.emit()

        self._table.jobs.start("coach", partial(_judge, self._table.game.board, stage), done)


def _judge(board: Board, stage: int, cancel: threading.Event) -> CoachFrame:
    judge = Judge(BUDGETS[stage], cancel)
    graded = grade_moves(board, judge)
    verdicts = {move: entry.verdict for move, entry in graded.items()}
    moves: dict[str, dict[str, Grade]] = {}
    for move, entry in graded.items():
        moves.setdefault(card_move(board, move)["card"], {})[move.target] = entry.grade
    verdict = Verdict.SOLVED if Verdict.SOLVED in verdicts.values() else judge(board)
    is_settled = Verdict.UNKNOWN not in (verdict, *verdicts.values())
    is_last = stage + 1 == len(BUDGETS)
    return {
        "verdict": OUTLOOKS[verdict],
        "chance": win_chance(board),
        "moves": moves,
        "final": is_settled or is_last,
    }
