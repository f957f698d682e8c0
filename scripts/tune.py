"""Tune the solver's weights with CMA-ES, and write them to freecell_widget/solver/weights.json.

    python scripts/tune.py                     # every set
    python scripts/tune.py "dive colour"       # one set
    python scripts/tune.py --resume "beam suit"  # go on from the shipped weights

Costs are counts of states or moves, never times, and the deals come from a seeded generator above
1,000,000, where no benchmark, catalog or test looks. The simulated players use the sets "dive" and
"beam" too, so a change of those changes every chance.
"""

import argparse
import json
import math
import random
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, islice
from pathlib import Path

import cma
import numpy as np

import freecell_widget as fc
from freecell_widget.solver import fast, lookahead, paths, short, tries
from freecell_widget.solver.budget import Budget, Stats
from freecell_widget.solver.kernel.memory import FEATURES, WEIGHTS, Array
from freecell_widget.solver.limits import Limits
from freecell_widget.solver.weights import as_array

FILE = Path(fast.__file__).with_name("weights.json")
DEALS = range(2_000_000, 1_000_000_000)
POPULATION = 20
# Features that count ranks or depths take larger values than the others, so get smaller steps.
FINE = ("rank", "gap", "lower", "base", "depth", "left")
STEP = np.array([4.0 if any(word in name for word in FINE) else 20.0 for name in FEATURES])

# Plain guesses to start from: about 100 for each move that a feature will cost.
FEW_MOVES = {"break": 100, "break_covers": 100, "break_blocks": 100, "cell": 100, "left": 15}
FEW_MOVES |= {"next_depth": 15, "empty_0": 100, "empty_1": 50}
FEW_STEPS = FEW_MOVES | {"break": 20, "break_blocks": 0, "run_blocks": 150, "run_covers": 50}
FEW_STEPS |= {"visit": 250}
ANY_WIN = {"break": 160, "break_gap": 15, "run": 50, "next_depth": 45, "first_depth": 25}
ANY_WIN |= {"left": 40, "cell": 400, "cell_fits": -150, "head_fits": -100, "clean_base": 25}
ANY_WIN |= {"empty_0": 300, "empty_1": 100, "room_0": 400, "room_1": 150, "visit": 150}


@lru_cache(maxsize=1)
def diver(weights: bytes) -> fast.Diver:
    return fast.Diver(np.frombuffer(weights, WEIGHTS))


def dive_cost(board: bytes, weights: Array) -> float:
    budget = Budget(Limits(max_states=4_000), Stats())
    failed = not diver(weights.tobytes()).dive(board, budget)
    return budget.stats.stored + 2 * budget.stats.expanded + 3_000 * failed


def beam_cost(board: bytes, weights: Array) -> float:
    path = short.run_beam(board, weights, Budget(Limits(), Stats()), 24, 50)
    return paths.move_count(path) if path else 42


def steps_cost(board: bytes, weights: Array) -> float:
    path = short.run_beam(board, weights, Budget(Limits(), Stats()), 24, 70, longest=1)
    return paths.move_count(path) if path else 55


def exhaust_cost(board: bytes, weights: Array) -> float:
    budget = Budget(Limits(max_states=30_000), Stats())
    fast.run_exhaust(board, weights, budget)
    return math.sqrt(budget.stats.stored)


def player_cost(board: bytes, weights: Array) -> float:
    return 1 - float(lookahead.play(board, weights, tries.STYLES[1]).outcomes["won"][0])


@dataclass(frozen=True)
class Job:
    cost: Callable[[bytes, Array], float]
    start: dict[str, int]
    games: tuple[fc.Rules, ...]
    deals: int  # fresh ones in each generation
    generations: int
    step: float = 1.0
    hard: bool = False  # only deals that can be won, but not by the dive


BY_SUIT = (fc.BAKERS_GAME, fc.EIGHT_OFF, fc.SEAHAVEN)
TIGHT = (fc.Rules(cells=1), fc.Rules(cells=2), fc.Rules(cells=2), fc.Rules(cells=3))
JOBS = {
    "dive colour": Job(dive_cost, ANY_WIN, (fc.FREECELL,), 400, 200, 1.5),
    "beam colour": Job(beam_cost, FEW_MOVES, (fc.FREECELL,), 60, 200),
    "steps colour": Job(steps_cost, FEW_STEPS, (fc.FREECELL,), 40, 120),
    "exhaust colour": Job(exhaust_cost, ANY_WIN, TIGHT, 30, 80, 1.5, hard=True),
    "dive suit": Job(dive_cost, ANY_WIN, BY_SUIT, 120, 100, 1.5),
    "beam suit": Job(beam_cost, FEW_MOVES, BY_SUIT, 30, 80),
    "steps suit": Job(steps_cost, FEW_STEPS, BY_SUIT, 30, 60),
    "exhaust suit": Job(exhaust_cost, ANY_WIN, BY_SUIT, 30, 40, 1.5, hard=True),
    "player suit": Job(player_cost, ANY_WIN, BY_SUIT, 300, 150, 2.5),
}


def named(vector: Array) -> dict[str, int]:
    return dict(zip(FEATURES, np.round(vector * STEP).astype(int).tolist(), strict=True))


def draw(job: Job, rng: random.Random) -> Iterator[bytes]:
    for rules in cycle(job.games):
        board = paths.encode(fc.deal(rng.choice(DEALS), rules=rules))
        plain = as_array({feature: ANY_WIN.get(feature, 0) for feature in FEATURES})
        if not job.hard or (
            not diver(plain.tobytes()).dive(board, Budget(Limits(), Stats()))
            and fast.run_exhaust(board, plain, Budget(Limits(max_states=100_000), Stats()))[1]
        ):
            yield board


def tune(name: str, start: dict[str, int]) -> dict[str, int]:
    job = JOBS[name]
    deals = draw(job, random.Random(name))
    options = {"popsize": POPULATION, "seed": 1, "verbose": -9}
    guess = np.array([start.get(feature, 0) for feature in FEATURES]) / STEP
    strategy, means = cma.CMAEvolutionStrategy(guess, job.step, options), []
    for generation in range(job.generations):
        boards = list(islice(deals, job.deals))
        trials = strategy.ask()
        arrays = [as_array(named(trial)) for trial in trials]
        costs = [float(np.mean([job.cost(board, w) for board in boards])) for w in arrays]
        strategy.tell(trials, costs)
        means.append(strategy.mean.copy())
        if generation % 20 == 0:
            print(f"{name}: generation {generation}, cost {np.median(costs):.2f}", flush=True)
    # The costs are noisy, so the mean wanders: its average is better than its last value.
    return named(np.mean(means[-len(means) // 4 :], axis=0))


def save(sets: dict[str, dict[str, int]]) -> None:
    lines = (f'"{key}": {json.dumps(value)}' for key, value in sorted(sets.items()))
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=list(JOBS), help=", ".join(JOBS))
    parser.add_argument("--resume", action="store_true", help="start from the shipped weights")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    sets = json.loads(FILE.read_text("utf-8"))
    starts = [sets[name] if args.resume else JOBS[name].start for name in args.sets]
    with ProcessPoolExecutor(args.workers) as pool:
        for name, weights in zip(args.sets, pool.map(tune, args.sets, starts), strict=True):
            sets[name] = weights
            save(sets)


if __name__ == "__main__":
    main()
