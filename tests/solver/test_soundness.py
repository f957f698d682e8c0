from collections import Counter

import pytest

import freecell_widget as fc
from freecell_widget.solver import fast, optimal, paths
from freecell_widget.solver.budget import Budget, Stats
from freecell_widget.solver.limits import Limits
from freecell_widget.solver.weights import tuned

from ..positions import NAMED, tight_boards
from .plain import can_win, fewest_steps

pytestmark = pytest.mark.slow
FAMILIES = [*NAMED, fc.Rules(kings_only=True)]


@pytest.mark.parametrize("rules", FAMILIES, ids=repr)
def test_verdicts_agree_with_a_plain_search(rules):
    verdicts = Counter()
    for board in tight_boards(rules, 2_000):
        expected = "solved" if can_win(board) else "unsolvable"
        # The complete search alone, or the dive would hide a win that it loses.
        weights = tuned("exhaust", rules.by_suit)
        verdict, path = fast.run_exhaust(paths.encode(board), weights, Budget(Limits(), Stats()))
        assert verdict == fc.solve(board, goal="fast").verdict == expected, board
        if path and verdicts[expected] < 200:
            assert paths.decode(board, path).end.is_won, board
        verdicts[expected] += 1
    assert min(verdicts["solved"], verdicts["unsolvable"]) > 100


@pytest.mark.parametrize("rules", FAMILIES, ids=repr)
def test_optimal_lengths_agree_with_breadth_first_search(rules, monkeypatch):
    solved = 0
    for index, board in enumerate(tight_boards(rules, 400, ranks=(3, 4, 5))):
        if index == 100:  # from here on A* must find the line itself
            monkeypatch.setattr(optimal, "run_beam", lambda *args, **options: None)
        try:
            steps = fewest_steps(board, limit=1_500)
        except OverflowError:
            continue
        result = fc.solve(board, goal="optimal")
        assert result.lower_bound == steps, board
        if steps is not None:
            assert result.is_optimal
            assert result.solution.end.is_won
            assert len(result.solution.moves) == steps
            solved += 1
    assert solved > 30


@pytest.mark.parametrize(("number", "cells"), [(551, 1), (1941, 4), (98714, 4)])
@pytest.mark.parametrize("goal", ["fast", "short"])
def test_deals_that_careless_pruning_loses(number, cells, goal):
    result = fc.solve(fc.deal(number, rules=fc.Rules(cells=cells)), goal=goal)
    assert result.solution.end.is_won


@pytest.mark.parametrize("number", [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948])
def test_the_unsolvable_deals_of_the_first_million(number):
    result = fc.solve(number)
    assert (result.verdict, result.solution, result.limit) == ("unsolvable", None, None)


@pytest.mark.parametrize(("number", "steps"), [(2, 75), (3, 73), (6, 79), (7, 76), (8, 75)])
def test_optima_published_by_sukegawa_and_hoki(number, steps):
    result = fc.solve(number, goal="optimal")
    assert (result.solution.step_count, result.lower_bound, result.is_optimal) == (
        steps,
        steps,
        True,
    )
