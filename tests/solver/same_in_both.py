"""These searches are run on a desktop and under Pyodide. They import nothing else of the tests."""

import hashlib
import random

import freecell_widget as fc
from freecell_widget.solver import engine

RULES = [fc.FREECELL, fc.BAKERS_GAME, fc.EIGHT_OFF, fc.SEAHAVEN, fc.Rules(cells=1)]
RULES += [fc.Rules(columns=5, cells=2, ranks=6), fc.Rules(cells=0, ranks=7, kings_only=True)]
GOALS = ("fast", "short", "natural", "optimal")
PLAYERS = ("beginner", "club", "expert")
EACH = 12


def position(rules, rng):
    board = fc.deal(rng.randrange(1, 2**33), rules=rules)
    for _ in range(rng.randrange(6)):
        board = board.play(rng.choice(moves)) if (moves := board.legal_moves()) else board
    return board


def searches():
    """Yield all that each search found, and a digest of the trace of some."""
    rng = random.Random(0)
    for rules in RULES:
        for goal in GOALS:
            for number in range(EACH):
                board = position(rules, rng)
                limits = {"max_states": 40_000, "memory": 64 << 20, "effort": 0.3}
                result = fc.solve(board, goal=goal, trace=number == 0, **limits)
                found = [
                    goal,
                    result.verdict,
                    str(result.solution),
                    result.lower_bound,
                    result.limit,
                ]
                found += [result.stats.expanded, result.stats.stored]
                found += [fc.win_chance(board, player=PLAYERS[number % len(PLAYERS)])]
                found += [result.obstacle and result.obstacle.text]
                if trace := result.trace:
                    trace.save("search.jsonl")
                    with open("search.jsonl", "rb") as file:  # noqa: PTH123
                        found += [hashlib.sha256(file.read()).hexdigest()]
                yield found


def in_pyodide():
    huge = fc.solve(fc.deal(982, rules=fc.Rules(cells=2)), goal="fast")
    return {
        "searches": list(searches()),
        "kernels": sorted(engine._functions),
        "huge": [huge.verdict, huge.limit, huge.stats.peak_memory],
    }
