"""The time that advice takes, and how natural and short lines compare."""

import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise

import freecell_widget as fc
from freecell_widget.solver.chance import _simulate


def timed(name: str, work: Callable[..., object], inputs: Iterable[object]) -> None:
    times = []
    for item in inputs:
        _simulate.cache_clear()
        start = time.perf_counter()
        work(item)
        times.append((time.perf_counter() - start) * 1e3)
    marks = statistics.quantiles(times, n=20, method="inclusive")
    print(
        f"{name}, {len(times)}: median {marks[9]:.0f} ms,",
        f"95% {marks[18]:.0f}, most {max(times):.0f}",
    )


def solution(number: int, goal: str) -> fc.Line:
    return fc.solve(number, goal=goal).solution


def describe(goal: str) -> None:
    lines = [solution(number, goal) for number in range(1_001, 1_201)]
    counted = [
        [(m, b) for m, b in zip(x.moves, x.boards[1:], strict=True) if m.target != "h"]
        for x in lines
    ]
    crowded = statistics.mean(board.free_cells <= 1 for line in counted for _, board in line)
    chance = statistics.mean(fc.win_chance(b) for line in counted for _, b in line[::2])
    sources = [[move.source for move, _ in line if move.source.isdigit()] for line in counted]
    switches = statistics.mean(a != b for line in sources for a, b in pairwise(line))
    print(
        f"{goal}: {statistics.mean(map(len, counted)):.1f} moves, {crowded:.1%} crowd the cells,",
        f"{switches:.0%} change column, mean chance {chance:.0%},",
        f"{statistics.mean(len(fc.explain(line)) for line in lines):.1f} stages",
    )


if __name__ == "__main__":
    fc.review(fc.Line(617, "1a 2b 3c 5d"))  # This compiles the kernel.
    fc.judge(1)
    for rules in (fc.FREECELL, fc.BAKERS_GAME, fc.EIGHT_OFF, fc.SEAHAVEN):
        timed(
            f"win chance, {rules.name}",
            fc.win_chance,
            (fc.deal(n, rules=rules) for n in range(1, 201)),
        )
    for goal in ("short", "natural"):
        timed(f"{goal} line", partial(solution, goal=goal), range(1_001, 1_201))
        describe(goal)
    timed("judge", fc.judge, [b for n in range(1, 21) for b in solution(n, "short").boards[:60:10]])
    games = [line for n in range(1, 1_500) if 58 <= (line := solution(n, "fast")).move_count <= 62]
    timed("review", partial(fc.review, progress=False), games[:10])
