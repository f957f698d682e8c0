import _thread
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import freecell_widget as fc
from freecell_widget.solver import budget

ENDLESS = fc.deal(982, rules=fc.Rules(cells=2))  # No search has reached its end.


@pytest.mark.parametrize("goal", ["fast", "short", "optimal"])
@pytest.mark.parametrize(
    ("limit", "value"),
    [("max_states", 1), ("max_states", 20_000), ("seconds", 0.01), ("memory", 2**20)],
)
def test_a_spent_budget_is_unknown(goal, limit, value):
    result = fc.solve(ENDLESS, goal=goal, **{limit: value})
    assert (result.verdict, result.solution, result.limit) == ("unknown", None, limit)
    assert not result.is_optimal
    spent = {"max_states": result.stats.stored, "memory": result.stats.peak_memory}
    assert spent.get(limit, 0) <= value


def test_optimal_out_of_budget_gives_a_line_and_a_bound_but_no_claim():
    result = fc.solve(1, goal="optimal", max_states=50_000)
    assert (result.verdict, result.limit, result.is_optimal) == ("solved", "max_states", False)
    assert 52 < result.lower_bound < 87 <= result.solution.step_count
    assert "fewest" not in result.summary


def test_short_has_a_line_whenever_fast_has():
    budgets = range(100, 12_000, 300)
    verdicts = [fc.solve(617, goal="fast", max_states=n).verdict for n in budgets]
    assert verdicts == [fc.solve(617, max_states=n).verdict for n in budgets]
    assert set(verdicts) == {"solved", "unknown"}


@pytest.mark.slow
def test_more_effort_buys_shorter_lines():
    totals = [sum(fc.solve(n, effort=e).move_count for n in range(1, 21)) for e in (0.02, 0.3, 5)]
    assert totals[0] > totals[1] > totals[2]


def test_a_long_proof_takes_at_most_32_bytes_a_state():
    # Just past a growth of the table, which is when it is emptiest.
    tracemalloc.start()
    stats = fc.solve(ENDLESS, goal="fast", memory=29 * 2_400_000, max_states=1_600_000).stats
    allocated = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert stats.stored > 1_590_000
    assert stats.peak_memory / stats.stored <= 32
    assert allocated <= 29 * 2_400_000 + 2**21


def test_results_are_the_same_from_any_thread():
    def outcome(number):
        result = fc.solve(number, effort=0.1)
        return result.solution, result.stats.expanded, result.stats.stored

    numbers = [*range(1, 30), 11982]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, numbers)) == list(map(outcome, numbers))


@pytest.mark.slow
def test_cancelled_solves_leave_no_memory_and_no_thread():
    class Soon:
        asked = 0

        def is_set(self):
            self.asked += 1
            return self.asked > 1

    assert fc.solve(ENDLESS, cancel=Soon()).limit == "cancel"
    threads = set(threading.enumerate())
    tracemalloc.start()
    limits = {fc.solve(ENDLESS, cancel=Soon()).limit for _ in range(200)}
    left = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert limits == {"cancel"}
    assert left < 200_000
    assert set(threading.enumerate()) <= threads


def test_ctrl_c_ends_a_search_and_harms_nothing():
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        fc.solve(ENDLESS, seconds=60)
    assert fc.solve(1).solution.end.is_won


def test_a_long_search_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(budget, "PROGRESS_DELAY", 0)
    fc.solve(11982, progress=True)
    assert "states" in capsys.readouterr().err
    fc.solve(11982, progress=False)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": "best"}, "goal must be"),
        ({"max_states": 0}, "max_states must be"),
        ({"seconds": float("nan")}, "seconds must be"),
        ({"memory": 4}, "memory, in bytes"),
        ({"effort": 1e9}, "effort can be at most"),
        ({"cancel": True}, "cancel must be"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.solve(1, **options)


def test_more_effort_cut_short_is_no_worse_than_the_default():
    result = fc.solve(1, effort=100, max_states=50_000)
    assert (result.limit, result.move_count) == ("max_states", fc.solve(1).move_count)
