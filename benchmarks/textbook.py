"""Time textbook search and the board's own moves, in CPU time, against another checkout.

Usage: python benchmarks/textbook.py PATH_OF_THE_OTHER_CHECKOUT
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROUNDS = 3


def measure() -> dict[str, float]:
    """Return the microseconds for each state or call, in whichever checkout is imported."""
    import freecell_widget as fc

    def mine(board: fc.Board) -> int:
        return board.cards_left + sum(board.depth(card) for card in board.next_cards)

    def searching(board: fc.Board, **options: object) -> Callable[[], object]:
        return lambda: fc.search(board, max_states=50_000, progress=False, **options).limit[0]

    def rollouts() -> None:
        rng, board = random.Random(1), fc.deal(1)
        for _ in range(50_000):
            moves = board.legal_moves()
            board = board.play(rng.choice(moves)) if moves and rng.random() < 0.98 else start

    start, small = fc.deal(1), fc.deal(1, rules=fc.Rules(ranks=4))
    jobs = {
        "A* with a student's heuristic, a full deal": searching(start, heuristic=mine),
        "A* with blockers, a full deal": searching(start),
        "breadth-first, 16 cards": searching(small, algorithm="bfs"),
        "legal_moves and play, in a rollout": rollouts,
    }
    times = {}
    for name, job in jobs.items():
        started = time.process_time()
        job()
        times[name] = (time.process_time() - started) / 50_000 * 1e6
    return times


def in_checkout(path: Path) -> dict[str, float]:
    output = subprocess.run(
        [sys.executable, __file__, "--measure", path], capture_output=True, check=True
    )
    return json.loads(output.stdout)


if __name__ == "__main__":
    if sys.argv[1] == "--measure":
        sys.path.insert(0, sys.argv[2])
        print(json.dumps(measure()))
    else:
        paths = Path(__file__).resolve().parent.parent, Path(sys.argv[1])
        rounds = [[in_checkout(path) for path in paths] for _ in range(ROUNDS)]
        for name in rounds[0][0]:
            ours, theirs = (min(pair[side][name] for pair in rounds) for side in (0, 1))
            print(f"{name}: {ours:.1f} µs against {theirs:.1f}, a ratio of {ours / theirs:.2f}")
