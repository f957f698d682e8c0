"""The CPU time that the coach, a hint and a review take, and how many losses have a cause."""

import random
import statistics
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

import freecell_widget as fc
from freecell_widget.advice.grader import Grader
from freecell_widget.advice.reviewer import Reviewer
from freecell_widget.advice.verdicts import Judge, _quick_plan, distinct_moves
from freecell_widget.controllers.coach import coach_frame
from freecell_widget.play.past_games import end_node
from freecell_widget.solver.chance import _simulate

T = TypeVar("T")


def milliseconds(work: Callable[[T], object], inputs: Iterable[T]) -> list[float]:
    times = []
    for item in inputs:
        _simulate.cache_clear()
        _quick_plan.cache_clear()
        start = time.process_time()
        work(item)
        times.append((time.process_time() - start) * 1e3)
    return times


def report(name: str, times: list[float], peer: float) -> None:
    marks = statistics.quantiles(times, n=20, method="inclusive")
    print(
        f"{name}, {len(times)}: median {marks[9]:.0f} ms ({marks[9] / peer:.1f} lines),",
        f"95% {marks[18]:.0f}, most {max(times):.0f}",
    )


def careless_loss(board: fc.Board) -> tuple[fc.Board, fc.Move] | None:
    """Play at random, with a liking for moves that use no cell, until a move is proved to lose."""
    rng, judge = random.Random(board.number), Judge()
    for _ in range(60 if judge(board) == "solved" else 0):
        if not (moves := list(distinct_moves(board))):
            break
        (move,) = rng.choices(
            moves, [1 if board.play(m).free_cells < board.free_cells else 4 for m in moves]
        )
        if judge(board.play(move)) != "solved":
            return (board, move) if judge(board.play(move)) == "unsolvable" else None
        board = board.play(move)
    return None


if __name__ == "__main__":
    fc.review(fc.Line(617, "1a 2b 3c 5d"))  # This loads the kernel.
    deals = range(1_001, 1_041)
    natural = milliseconds(lambda n: fc.solve(n, goal="natural"), deals)
    peer = statistics.median(natural)
    report("a natural line", natural, peer)
    report("the first hint", milliseconds(lambda n: fc.Game(n).hint(), deals), peer)
    wins = [fc.solve(n, goal="fast").solution for n in range(1, 1_500)]
    lines = [fc.Line(win.start, win.moves[:at]) for win in wins[:20] for at in range(0, 60, 10)]
    for stage, name in enumerate(["the coach's first marks", "its sharpened marks"]):
        times = milliseconds(lambda line, at=stage: coach_frame(line, "club", at, None), lines)
        report(name, times, peer)
    games = [end_node(win) for win in wins if 58 <= win.move_count <= 62][:20]
    verdicts = milliseconds(lambda end: Reviewer(end, "club").verdicts().summary, games)
    report("the verdicts of 60 moves", verdicts, peer)
    report("their review", milliseconds(lambda end: Reviewer(end, "club").review(), games), peer)
    for rules in (fc.FREECELL, fc.BAKERS_GAME, fc.EIGHT_OFF, fc.SEAHAVEN):
        deals = range(1, 401 if rules == fc.FREECELL else 61)
        losses = filter(None, (careless_loss(fc.deal(n, rules=rules)) for n in deals))
        causes = [Grader(board, Judge(), "club").cause(move) for board, move in losses]
        soon = sum(cause.at < 3 for cause in filter(None, causes))
        print(
            f"{rules.name}: {sum(map(bool, causes))} of {len(causes)} losing moves have a cause,",
            f"{soon} within three moves",
        )
