"""The coach: verdicts on the position and on every move, worked out behind the play."""

import threading
from collections.abc import Callable

from ..advice.verdicts import MAX_STATES, WORDS, Judge
from ..model.board import Board
from ..solver.result import Verdict
from . import frames
from .errands import Errand
from .frames import Json

# Nearly all is settled by the first budget, and is shown while the second works on the rest.
BUDGETS = (MAX_STATES // 25, MAX_STATES)


class Coach:
    """`advice` is for the board last given to `look_at`, and None until there is some."""

    def __init__(self, changed: Callable[[], None], failed: Callable[[str], None]) -> None:
        self.advice: Json | None = None
        self._errand, self._changed, self._failed = Errand(), changed, failed

    def look_at(self, board: Board | None, stage: int = 0) -> None:
        """Drop all that was for an earlier board, and start on this one."""
        self._errand.cancel()
        self.advice = self.advice if stage else None
        if board is None or board.is_won:
            return

        def work(cancel: threading.Event) -> Json:
            judge = Judge(BUDGETS[stage], cancel)
            moves: dict[str, dict[str, str]] = {}
            verdicts = judge.moves(board)
            for move, verdict in verdicts.items():
                moves.setdefault(frames.step(board, move)["card"], {})[move.target] = WORDS[verdict]
            verdict = Verdict.SOLVED if Verdict.SOLVED in verdicts.values() else judge(board)
            settled = Verdict.UNKNOWN not in (verdict, *verdicts.values())
            final = settled or stage + 1 == len(BUDGETS)
            return {"verdict": WORDS[verdict], "moves": moves, "final": final}

        def done(advice: Json) -> None:
            self.advice = advice
            if not advice["final"]:
                self.look_at(board, stage + 1)
            self._changed()

        self._errand.start(work, done, self._failed)
