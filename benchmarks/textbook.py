"""Time textbook search in CPU time, against a plain search on Board in the same run."""

import time
from collections import deque
from collections.abc import Callable

import freecell_widget as fc

ROUNDS, STATES = 3, 50_000


def plain_search(start: fc.Board) -> None:
    """This is the baseline: the search that a student would write with `legal_moves` and `play`."""
    seen, waiting = {start}, deque([start])
    while len(seen) < STATES:
        board = waiting.popleft()
        for move in board.legal_moves():
            if (after := board.play(move)) not in seen:
                seen.add(after)
                waiting.append(after)


def students_heuristic(board: fc.Board) -> int:
    return board.cards_left + sum(board.depth(card) for card in board.next_cards)


def searching(board: fc.Board, **options: object) -> Callable[[], object]:
    return lambda: fc.search(board, max_states=STATES, progress=False, **options).limit[0]


def microseconds(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return (time.process_time() - started) / STATES * 1e6


if __name__ == "__main__":
    full, small = fc.deal(1), fc.deal(1, rules=fc.Rules(ranks=4))
    jobs = {
        "The baseline, on a full deal": lambda: plain_search(full),
        "A* with a student's heuristic, a full deal": searching(full, heuristic=students_heuristic),
        "A* with blockers, a full deal": searching(full),
        "Breadth-first, 16 cards": searching(small, algorithm="bfs"),
    }
    rounds = [list(map(microseconds, jobs.values())) for _ in range(ROUNDS)]
    best = list(map(min, zip(*rounds, strict=True)))
    for name, cost in zip(jobs, best, strict=True):
        print(f"{name}: {cost:.1f} µs a state, {cost / best[0]:.2f} × the baseline")
