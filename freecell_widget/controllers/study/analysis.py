"""The analysis of a position has its verdict, its chance and its best few moves."""

import threading

from ...advice.candidates import Candidate, candidates
from ...advice.grader import Grader
from ...advice.reasons import consequence
from ...advice.verdicts import OUTLOOKS, Judge
from ...jobs import turns
from ...model.board import Board
from ...solver.players import PlayerName
from ...solver.result import Verdict
from ..positions import card_move
from .frames import AnalysisFrame

MAX_STATES = 200_000


def analyse(
    board: Board, player: PlayerName, cancel: threading.Event
) -> tuple[AnalysisFrame, list[Candidate]]:
    grader = turns.notes().setdefault("grader", Grader(board, Judge(MAX_STATES, cancel), player))
    judge, verdict = grader.judge, grader.judge(board)
    is_lost = verdict == Verdict.UNSOLVABLE
    found = [] if is_lost or board.is_won else candidates(grader)
    obstacle = judge.obstacle(board) if is_lost else None
    text = "The game is won." if board.is_won else consequence(obstacle) if obstacle else ""
    if verdict == Verdict.UNKNOWN and not found:
        text = "The search ran out before it found a win or a proof."
    frame: AnalysisFrame = {
        "verdict": "winning" if found else OUTLOOKS[verdict],
        "chance": grader.bar,
        "player": player,
        "text": text,
        "shutIn": list(map(str, obstacle.named if obstacle else ())),
        "candidates": [
            {
                "move": card_move(board, line.moves[0]),
                "line": str(line),
                "plan": plan,
                "chance": chance,
            }
            for line, plan, chance in found
        ],
    }
    return frame, found
