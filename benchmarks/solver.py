"""Compare the solver with Freecell Solver (Debian: freecell-solver-bin), in one run on one core.

    python benchmarks/solver.py               # start, fast, survey, short, proof and hints
    python benchmarks/solver.py optimal effort memory rates threads

Times are CPU times. The solver was tuned on deals above 2,000,000, and none is used here.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from meters import child_seconds, peak_memory

import freecell_widget as fc

# Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience Games", JAIR.
PUBLISHED_RATES = {
    fc.BAKERS_GAME: 75.053,
    fc.EIGHT_OFF: 99.8805,
    fc.SEAHAVEN: 89.332,
    **{fc.Rules(cells=n): rate for n, rate in enumerate([0.2137, 19.348, 79.544, 99.3583])},
}


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    value = work()
    return time.process_time() - start, value


def seconds_of(command: list[str], **options: Any) -> float:
    before = child_seconds()
    subprocess.run(command, capture_output=True, **{"check": True} | options)
    return child_seconds() - before


def peer(command: str, text: str = "") -> float:
    return seconds_of(command.split(), input=text.encode(), check=False)


def race(
    name: str, ours: Callable[[], Any], theirs: Callable[[], float], count: int, rounds: int
) -> None:
    pairs = [(timed(ours)[0], theirs()) for _ in range(rounds)]
    mine, other = (statistics.median(times) / count * 1e3 for times in zip(*pairs, strict=True))
    ratios = sorted(a / b for a, b in pairs)
    print(
        f"{name}: {mine:.3g} ms against Freecell Solver's {other:.3g} ms, "
        f"ratio {statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )


def race_on_all_deals(name: str, verdicts_of: Callable[[range], Iterable[object]]) -> None:
    def ours() -> None:
        verdicts = Counter(verdicts_of(range(1, 32_001)))
        if verdicts != {"solved": 31_999, "unsolvable": 1}:
            sys.exit(f"Wrong verdicts: {verdicts}")

    command = "freecell-solver-range-parallel-solve 1 32000 32000 -l lg"
    race(f"{name}, a deal of 1-32,000", ours, lambda: peer(command), 32_000, 3)


def fast() -> None:
    race_on_all_deals("fast", lambda deals: (fc.solve(n, goal="fast").verdict for n in deals))


def survey() -> None:
    fc.survey([1])  # This imports pandas.
    race_on_all_deals("survey", lambda deals: fc.survey(deals, workers=1, progress=False).verdict)


def proof() -> None:
    command, text = "fc-solve -sel -to 01ABCDE -", str(fc.deal(11982)) + "\n"
    race("proof of 11982", lambda: fc.solve(11982), lambda: peer(command, text), 1, 9)


def short(effort: float = 1) -> None:
    seconds, lines = timed(lambda: [fc.solve(n, effort=effort).solution for n in range(1, 501)])
    moves = statistics.mean(line.move_count for line in lines)
    print(
        f"short, effort {effort}, deals 1-500: {moves:.2f} moves in {seconds * 2:.1f} ms, decoded"
    )


def effort() -> None:
    short(20)


def optimal() -> None:
    runs = [timed(lambda n=n: fc.solve(n, goal="optimal")) for n in range(1, 21)]
    print("optimal, deals 1-20:", *(r.lower_bound if r.is_optimal else "?" for _, r in runs))
    means = (statistics.mean(seconds for seconds, _ in runs[:count]) for count in (10, 20))
    print("  mean {:.2f} s on 1-10, {:.2f} s on 1-20".format(*means))


def hints() -> None:
    times = []
    for number in range(1, 41):
        line = fc.solve(number, goal="fast").solution
        for length in range(0, len(line.moves), 8):
            game = fc.Game(number)
            game.play(line.moves[:length])
            game.play(game.board.legal_moves()[-1:] if length % 16 else [])  # perhaps a blunder
            times.append(timed(game.hint)[0] * 1e3)
    marks = statistics.quantiles(times, n=20)
    print(f"hints, {len(times)} positions: median {marks[9]:.0f} ms, 95% {marks[18]:.0f} ms")


def start() -> None:
    """Time new processes. One without bytecode, of any package, is as after some installers."""
    programs = {
        "freecell solve 1 --goal fast": "from freecell_widget.cli import main\n"
        "main(['solve', '1', '--goal', 'fast'])",
        "the first hint": "import freecell_widget as fc; fc.Game(617).hint()",
        "the peer, an import of NumPy": "import numpy",
    }
    for name, program in programs.items():
        with tempfile.TemporaryDirectory() as bytecode:
            env = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
            first, *later = (seconds_of([sys.executable, "-c", program], env=env) for _ in range(8))
        print(f"{name}: {statistics.median(later):.2f} s, and {first:.2f} s without bytecode")


def memory() -> None:
    before = peak_memory()
    board = fc.deal(982, rules=fc.Rules(cells=2))
    stats = fc.solve(board, goal="fast", max_states=100_000_000, memory=4 << 30).stats
    grown = peak_memory() - before
    print(
        f"memory: {stats.stored:,} states in {stats.seconds:.0f} s; the process grew by "
        f"{grown / 2**30:.2f} GiB, {grown / stats.stored:.1f} bytes a state"
    )


def rates() -> None:
    for rules, published in PUBLISHED_RATES.items():
        deals = range(100_001, 104_001)
        counts = fc.survey(
            deals, rules=rules, max_states=2_000_000, progress=False
        ).verdict.value_counts()
        margin = 1.96 * (published * (100 - published) / len(deals)) ** 0.5
        print(
            f"{rules.name}: {counts.solved / len(deals):.2%} won, {counts.unknown} "
            f"undecided; published {published}%, sampling error {margin:.2f}"
        )


def threads() -> None:
    times = []
    for count in (1, 2):
        start = time.perf_counter()
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(fc.solve, range(1, 301)))
        times.append(time.perf_counter() - start)
    print(f"two threads against one, by the clock: {times[0] / times[1]:.2f} times as fast")


if __name__ == "__main__":
    usual, others = (
        (start, fast, survey, short, proof, hints),
        (optimal, effort, memory, rates, threads),
    )
    parts = {part.__name__: part for part in usual + others}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "parts", nargs="*", default=list(parts)[: len(usual)], help=", ".join(parts)
    )
    names = parser.parse_args().parts
    if unknown := set(names) - set(parts):
        parser.error(f"there is no part {min(unknown)!r}")
    fc.solve(1)  # This loads the kernel.
    for name in names:
        parts[name]()
