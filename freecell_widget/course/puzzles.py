"""This module finds puzzles, in deals and in a player's own games."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from ..advice.losing_move import losing_nodes
from ..advice.review import MAX_STATES
from ..advice.verdicts import Judge, distinct_moves
from ..formats import game_file
from ..grading import catalog
from ..grading.levels import PLAYABLE, Level, playable_level
from ..model.arguments import one_of, whole_number
from ..model.board import Board, origin
from ..model.dealing import as_board
from ..model.line import moves_home
from ..play.game import Game
from ..play.saved_games import restore
from ..solver.result import Verdict
from ..solver.solve import solve
from ..storage.games import save_texts
from ..storage.store import Store
from .task import Task

# At most this share of the moves may win.
SHARES = {Level.HARD: 1 / 5, Level.NORMAL: 1 / 3, Level.EASY: 1 / 2}
JUDGING_STATES = 30_000
FEWEST_CHOICES = 4
AIMLESS_MOVES, WALK_LENGTH = 1_500, 25  # Aimless play makes so many moves in all, and in one walk.


def generate(goal: str, level: str | None, seed: int | None, deal: Board | int | None) -> Task:
    """Return a puzzle from positions on the way to a win."""
    one_of(goal, "goal", ("keep", "empty"))
    level = None if level is None else playable_level(level)
    if seed is None and deal is not None:
        seed = 0
    rng = random.Random(None if seed is None else whole_number(seed, "seed", 0))
    if deal is not None:
        result = solve(deal, goal="fast", max_states=MAX_STATES, progress=False)
        if result.verdict != Verdict.SOLVED:
            raise ValueError(f"A puzzle needs a deal that is known to have a win. {result.summary}")
    tight = catalog.needing_all_cells()
    starts = [deal] if deal is not None else rng.sample(tight, len(tight))
    for start in map(as_board, starts):
        boards = list(dict.fromkeys(positions(start)))
        others = _aimless_positions(start, rng) if deal is not None else ()
        for board in chain(rng.sample(boards, len(boards)), others):
            task = _keep_task(board, level) if goal == "keep" else _empty_task(board, level)
            if task and level in (None, level_of(task)):
                return task
    raise ValueError("No such puzzle was found there. Try another deal, level or goal.")


def positions(start: Board) -> Iterator[Board]:
    """Yield the positions of a short and of a careless win at which there is something to
    decide.
    """
    for goal in ("fast", "short"):
        line = solve(start, goal=goal, max_states=MAX_STATES, progress=False).solution
        yield from filter(_has_real_choice, line.boards if line else ())


def _aimless_positions(start: Board, rng: random.Random) -> Iterator[Board]:
    """Yield the positions to which aimless play leads while it keeps the win.

    Most deals have no other tight ones.
    """
    judge, board, seen = Judge(JUDGING_STATES), start, set()
    for step in range(1, AIMLESS_MOVES + 1):
        options = list(distinct_moves(board).values())
        winning = (b for b in rng.sample(options, len(options)) if judge(b) == Verdict.SOLVED)
        board = next(winning, start) if step % WALK_LENGTH else start
        if board not in seen and _has_real_choice(board):
            seen.add(board)
            yield board


def _has_real_choice(board: Board) -> bool:
    return board.cards_left > 2 * board.rules.ranks and not any(moves_home(board))


def level_of(task: Task) -> Level:
    """Return the level, by the share of moves that win or by whether the task takes 2, 3 or 4
    moves.
    """
    if task.max_moves is not None:
        return PLAYABLE[max(task.solution.move_count - 2, 0)]
    share = _winning_share(task.board)
    if share is None or task.goal != "keep":
        return Level.UNKNOWN
    return next((level for level, most in SHARES.items() if share <= most), Level.EASY)


def _winning_share(board: Board, most: float = 1) -> float | None:
    """Return the share of moves that win, or None if it is above `most` or not known."""
    judge, options, winning = Judge(JUDGING_STATES), distinct_moves(board), 0
    for after in options.values():
        winning += judge(after) == Verdict.SOLVED
        if judge(after) == Verdict.UNKNOWN or winning / len(options) > most:
            return None
    return winning / len(options)


def _keep_task(board: Board, level: str | None) -> Task | None:
    most = SHARES[Level(level or Level.EASY)]
    if len(distinct_moves(board)) < FEWEST_CHOICES or not _winning_share(board, most):
        return None
    return Task(
        board=board, goal="keep", title="Keep the win", text="At least half of the moves here lose."
    )


def _empty_task(board: Board, level: str | None) -> Task | None:
    moves = 2 + PLAYABLE.index(Level(level or Level.NORMAL))
    if board.empty_columns or min(map(len, board.columns)) < moves or board.free_cells >= moves:
        return None  # Parking alone must not do it.
    with suppress(ValueError):
        task = Task(board=board, goal="empty", title="Empty a column", max_moves=moves)
        return task if task.solution.move_count == moves else None
    return None


def from_mistakes(store: Store) -> Iterator[Task]:
    """Yield the position before each losing move of the stored games, the latest game first.

    A move that was taken back counts too, since a game keeps its branches.
    """
    seen = set()
    for text in store.read(save_texts):
        try:
            game = restore(Game, game_file.loads(text))
        except (ValueError, TypeError):
            continue
        for node in losing_nodes(game.node, Judge(MAX_STATES)):
            if node.parent and node.parent.board not in seen:
                seen.add(node.parent.board)
                yield Task(
                    board=node.parent.board,
                    goal="keep",
                    title="Your own mistake",
                    text=f"You lost {origin(game.start)} with your next move.",
                )
