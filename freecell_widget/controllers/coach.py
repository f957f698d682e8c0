"""The coach judges the position and every move from it, in the background."""

import threading
from collections.abc import Callable
from functools import cache, partial

from ..advice.grader import CUT_OFF, Grade, Grader
from ..advice.losing_move import losing_move, verdicts_along
from ..advice.mistakes import Mistake
from ..advice.move_kinds import is_safe_move
from ..advice.notes import verdict_on
from ..advice.verdicts import MAX_STATES, OUTLOOKS, QUICK_STATES, Judge
from ..jobs import turns
from ..model.board import Board, canonical_key
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.tree import Node, path_to
from ..solver.chance import FIRST_RUNS, RUNS
from ..solver.players import PlayerName
from ..solver.result import Verdict
from .base import STALE
from .frames import CoachFrame, CoachNote
from .game import GameController
from .mistakes import mistake_frame
from .positions import card_move

# Each stage has a budget and a number of games. Its result shows while the next one works.
STAGES = ((QUICK_STATES, FIRST_RUNS), (QUICK_STATES, RUNS), (MAX_STATES, RUNS))


class Coach:
    """A coach follows a game controller. Its `frame` is None until it has judged this position."""

    def __init__(self, table: GameController) -> None:
        self._table = table
        self.frame: CoachFrame | None = None
        self._before_mistake: Node | None = None
        table.position_changed.subscribe(self._start_over)
        table.changed.subscribe(self._follow_settings)
        self._start_over()

    def take_back(self) -> None:
        """Go back to just before the mistake that the frame tells of."""
        if self._before_mistake is None:
            raise FreeCellError(STALE)
        self._table.game.go_to(self._before_mistake)

    @property
    def _wanted(self) -> PlayerName | None:
        return self._table.player if self._table.settings["coach"] else None

    def _follow_settings(self) -> None:
        if self._wanted != self._player:
            self._start_over()

    def _start_over(self) -> None:
        self._table.jobs.cancel("coach")
        self.frame, self._before_mistake, self._player = None, None, self._wanted
        if self._player and not self._table.game.board.is_won:
            self._start_stage(0, self._player)

    def _start_stage(self, stage: int, player: PlayerName) -> None:
        game = self._table.game

        def done(found: tuple[CoachFrame, int | None]) -> None:
            self.frame, at = found
            self._before_mistake = None if at is None else path_to(game.node)[at]
            if not self.frame["final"]:
                self._start_stage(stage + 1, player)
            game.mark_assisted()
            self._table.changed.emit()

        work = partial(coach_frame, game.line, player, stage)
        self._table.jobs.start("coach", work, done, keeps_notes=True)


def coach_frame(
    line: Line, player: PlayerName, stage: int, cancel: threading.Event | None
) -> tuple[CoachFrame, int | None]:
    """Return the frame for the end of a line, and the index of the mistake that led there."""
    (states, runs), board = STAGES[stage], line.end
    # Graders remember their work, so a job that is called again goes on where it stopped.
    new = cache(partial(Grader, judge=Judge(states, cancel), player=player, runs=runs))
    grader_of: Callable[[Board], Grader] = turns.notes().setdefault("graders", new)
    grader = grader_of(board)
    moves: dict[str, dict[str, Grade]] = {}
    notes: dict[object, CoachNote] = {}
    for move in grader.verdicts:
        card, grade = card_move(board, move)["card"], grader.grade(move)
        moves.setdefault(card, {})[move.target] = grade
        key = card, canonical_key(board.play(move))
        if grade in ("risky", "losing") and key not in notes and (mistake := grader.mistake(move)):
            notes[key] = _note(mistake, player)
    verdicts = grader.verdicts.values()
    verdict = Verdict.SOLVED if Verdict.SOLVED in verdicts else grader.judge(board)
    is_settled = runs == RUNS and Verdict.UNKNOWN not in (verdict, *verdicts)
    last = _last_mistake(line, grader_of) if runs == RUNS else None
    frame: CoachFrame = {
        "verdict": OUTLOOKS[verdict],
        "chance": grader.bar,
        "moves": moves,
        "notes": sorted(notes.values(), key=lambda note: note["kind"] != "losing"),
        "last": last and _note(last[1], player),
        "final": is_settled or stage + 1 == len(STAGES),
    }
    return frame, last and last[0]


def _last_mistake(line: Line, grader_of: Callable[[Board], Grader]) -> tuple[int, Mistake] | None:
    """Return the move that lost the game, or else the last move if it was risky."""
    judge = grader_of(line.end).judge
    if judge(line.end) == Verdict.UNSOLVABLE:
        at = losing_move(verdicts_along(line.boards, judge))
        if at is None or not (found := grader_of(line.boards[at]).mistake(line.moves[at])):
            return None
        return at, found._replace(obstacle=judge.obstacle(line.boards[at + 1]))
    at = len(line.moves) - 1
    while at >= 0 and is_safe_move(line.boards[at], line.moves[at]):
        at -= 1
    if at < 0 or grader_of(line.end).bar >= 1 - CUT_OFF:
        return None
    grader, move = grader_of(line.boards[at]), line.moves[at]
    mistake = grader.mistake(move) if grader.grade(move) == "risky" else None
    return mistake and (at, mistake)


def _note(mistake: Mistake, player: PlayerName) -> CoachNote:
    return {
        "kind": "risky" if mistake.chances else "losing",
        "verdict": verdict_on(mistake, player),
        "mistake": mistake_frame(mistake),
    }
