"""This module makes a puzzle from a seed, by way of the bank, or finds one in a deal."""

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ..advice.review import MAX_STATES
from ..advice.verdicts import Judge, distinct_moves
from ..grading.levels import PLAYABLE, Level, playable_level
from ..model.arguments import one_of, whole_number
from ..model.board import Board, trusted_board
from ..model.errors import FreeCellError
from ..model.line import Line, moves_home
from ..model.move import Move
from ..model.rules import COLUMN_NAMES
from ..solver.result import Verdict
from ..solver.solve import solve
from . import bank
from .goal_search import GoalSearch, TooManyPositionsError
from .goals import Goal
from .task import Task, Teaching
from .tight import FEWEST_CHOICES, careless_positions, winning_share

# In a deal of one's own, at most this share of the moves may win.
SHARES = {Level.HARD: 1 / 5, Level.NORMAL: 1 / 3, Level.EASY: 1 / 2}
JUDGING_STATES = 30_000
CARELESS_MOVES = 1_500


def generate(goal: str, level: str | None, seed: int | None, deal: Board | int | None) -> Task:
    one_of(goal, "goal", ("keep", "empty"))
    level = None if level is None else playable_level(level)
    if seed is None:
        seed = 0 if deal is not None else random.SystemRandom().getrandbits(32)
    seed = whole_number(seed, "seed", 0)
    return (
        _from_the_bank(goal, level, seed) if deal is None else _in_a_deal(goal, level, seed, deal)
    )


def level_of(task: Task) -> Level:
    """Return the bank's level, or else one by the share of moves that win, or by their number."""
    if task.teaching.level:
        return Level(task.teaching.level)
    if task.max_moves is not None:
        return PLAYABLE[min(max(task.solution.move_count - 2, 0), len(PLAYABLE) - 1)]
    share = winning_share(task.board, Judge(JUDGING_STATES)) if task.goal == "keep" else None
    if share is None:
        return Level.UNKNOWN
    return next((level for level, most in SHARES.items() if share <= most), Level.EASY)


def _from_the_bank(goal: str, level: str | None, seed: int) -> Task:
    """Seeds go through the puzzles in turn, and then again with the columns in another order."""
    entries = bank.matching("escape" if goal == "keep" else "column", level)
    turn, at = divmod(seed, len(entries))
    task, names = entries[at].task(), list(COLUMN_NAMES[:8])
    order = [names.pop(turn // math.factorial(left - 1) % left) for left in range(8, 0, -1)]
    old, renamed = task.board, dict(zip(order, COLUMN_NAMES, strict=False))
    board = trusted_board(tuple(old.piles[n] for n in order), old.cells, old.foundations, old.rules)
    if goal == "keep":
        return replace(_keep_task(board), teaching=Teaching(level=task.teaching.level))
    moves = [
        Move(
            renamed.get(move.source, move.source), renamed.get(move.target, move.target), move.count
        )
        for move in task.solution
    ]
    teaching = task.teaching._replace(solution=Line(board, moves))
    return replace(task, board=board, title="Empty a column", keep_win=False, teaching=teaching)


def _in_a_deal(goal: str, level: str | None, seed: int, deal: Board | int) -> Task:
    result = solve(deal, goal="fast", max_states=MAX_STATES, progress=False)
    if result.verdict != Verdict.SOLVED or result.solution is None:
        raise FreeCellError(f"A puzzle needs a deal that is known to have a win. {result.summary}")
    rng, judge = random.Random(seed), Judge(JUDGING_STATES)
    for board in _positions(result.solution, rng, judge):
        task = _tight_task(board, level, judge) if goal == "keep" else _empty_task(board, level)
        if task and level in (None, task.teaching.level):
            return task
    raise FreeCellError("No such puzzle was found there. Try another deal, level or goal.")


def _positions(win: Line, rng: random.Random, judge: Judge) -> Iterator[Board]:
    yield from careless_positions(win.start, rng, judge, CARELESS_MOVES)
    boards = [board for board in dict.fromkeys(win.boards) if not any(moves_home(board))]
    yield from rng.sample(boards, len(boards))


def _keep_task(board: Board) -> Task:
    text = "At least half of the moves here lose."
    return Task(board=board, goal="keep", title="Keep the win", text=text)


def _tight_task(board: Board, level: str | None, judge: Judge) -> Task | None:
    if len(distinct_moves(board)) < FEWEST_CHOICES:
        return None
    if not (share := winning_share(board, judge, SHARES[Level(level or Level.EASY)])):
        return None
    found = next(level for level, most in SHARES.items() if share <= most)
    return replace(_keep_task(board), teaching=Teaching(level=found))


def _empty_task(board: Board, level: str | None) -> Task | None:
    level = Level(level or Level.NORMAL)
    moves = 2 + PLAYABLE.index(level)
    if board.empty_columns or min(map(len, board.columns)) < moves or board.free_cells >= moves:
        return None  # Parking alone must not do it.
    with suppress(TooManyPositionsError):
        way = GoalSearch(Goal.of("empty", board), positions=300).shortest_way(board, moves)
        if way and way.move_count == moves:
            teaching = Teaching(level=level)
            return Task(
                board=board,
                goal="empty",
                title="Empty a column",
                max_moves=moves,
                teaching=teaching,
            )
    return None
