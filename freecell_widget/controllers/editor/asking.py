"""This part of the editor answers whether its position can be won."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...advice.answer_wording import explanation, headline, turns_of, way_back_text
from ...advice.answers import Answer, answer, way_back, why_not_earlier
from ...advice.verdicts import OUTLOOKS
from ...model.board import Board, title
from ...model.errors import FreeCellError
from ...model.setup import Setup
from ...solver.result import Verdict
from ..base import STALE, Controller
from ..lines import line_frame
from ..positions import piles
from .frames import AnswerFrame, WayBackFrame

THINKING = "thinking"
MOST_KNOWN = 5


class Asker:
    """An asker remembers the positions that could be won, for when a later one is lost.

    Attributes:
        frame: the answer that is showing, or None.
    """

    def __init__(self, editor: Controller) -> None:
        self._editor = editor
        self.frame: AnswerFrame | None = None
        self._lost: Answer | None = None
        self._known: list[Board] = []
        self._count = 0

    @property
    def lost(self) -> Answer:
        """This is the latest answer that a position is lost, even if it has been closed."""
        if self._lost is None:
            raise FreeCellError(STALE)
        return self._lost

    def ask(self, setup: Setup) -> None:
        self._think(partial(answer, setup, tuple(self._known)))

    def look_back(self, earlier: Board) -> None:
        """Answer again for the lost position, with the way back towards an earlier one."""
        lost = self.lost
        if reason := why_not_earlier(earlier, lost.board):
            raise FreeCellError(reason)
        self._think(lambda cancel: replace(lost, way_back=way_back(earlier, lost.board, cancel)))

    def winnable(self, *, whole_way: bool) -> Board:
        """Return the position that the way back ends at, or the earlier one itself."""
        if (back := self.lost.way_back) is None or back.board is None:
            raise FreeCellError(STALE)
        return back.earlier if whole_way else back.board

    def close(self) -> None:
        self._editor.jobs.cancel(THINKING)
        self.frame = None

    def _think(self, find: Callable[[threading.Event], Answer]) -> None:
        self._count += 1
        number = self._count

        def work(cancel: threading.Event) -> tuple[Answer, AnswerFrame]:
            found = find(cancel)
            return found, answer_frame(found, number)

        def done(result: tuple[Answer, AnswerFrame]) -> None:
            found, self.frame = result
            self._remember(found)
            self._editor.changed.emit()

        self._editor.jobs.start(THINKING, work, done)
        self._editor.changed.emit()

    def _remember(self, found: Answer) -> None:
        if found.verdict == Verdict.UNSOLVABLE:
            self._lost = found
        back = found.way_back
        board = found.board if found.plan else back.earlier if back and back.board else None
        if board and not found.setup.guessed:
            self._known = list(dict.fromkeys([board, *self._known]))[:MOST_KNOWN]


def answer_frame(found: Answer, number: int) -> AnswerFrame:
    plan, obstacle = found.plan if found.board.cards_left else None, found.obstacle
    is_mixed = found.guesses[Verdict.SOLVED] and found.guesses[Verdict.UNSOLVABLE]
    is_lost = found.verdict == Verdict.UNSOLVABLE
    return {
        "id": number,
        "title": title(found.board),
        "outlook": "unknown" if is_mixed else OUTLOOKS[found.verdict],
        "headline": headline(found),
        "explanation": explanation(found),
        "piles": piles(found.board),
        "shutIn": list(map(str, obstacle.named if obstacle else ())),
        "plan": line_frame(plan) if plan else None,
        "turns": [
            {
                "start": t.start,
                "number": t.number,
                "stage": t.stage,
                "text": t.text,
                "aside": t.aside,
            }
            for t in (turns_of(plan) if plan else ())
        ],
        "canLookBack": is_lost and found.board.number is None and not found.setup.guessed,
        "wayBack": _way_back_frame(found),
    }


def _way_back_frame(found: Answer) -> WayBackFrame | None:
    if (back := found.way_back) is None:
        return None
    lit = []
    if back.route and back.at:
        move = back.route.moves[back.at]
        lit = [str(back.route.boards[back.at].piles[move.source][-move.count])]
    start = "the earlier position" if back.earlier.number is None else "the deal"
    return {
        "text": way_back_text(back),
        "piles": piles(back.board) if back.board else None,
        "lit": lit,
        "start": start if lit else "",
    }
