"""In a browser without JSPI, a job is stopped at its checkpoints and called again."""

import random
import threading

import pytest

import freecell_widget as fc
from freecell_widget.advice import verdicts
from freecell_widget.controllers.coach import coach_frame
from freecell_widget.controllers.study.analysis import analyse
from freecell_widget.jobs import runner, turns
from freecell_widget.solver import chance, node_table


@pytest.fixture
def in_turns(monkeypatch):
    """Run a job in the shortest turns that there are. Return its result and how many it took."""
    waiting = []
    for name, value in {"IN_BROWSER": True, "TURN_SECONDS": -1, "_can_suspend": bool}.items():
        monkeypatch.setattr(turns, name, value)
    monkeypatch.setattr(runner, "IN_BROWSER", True)
    monkeypatch.setattr(turns, "start_soon", waiting.append)
    monkeypatch.setattr(turns, "start_again", waiting.append)

    def run(work, keeps_notes=True, cancels_after=None):
        chance._simulate.cache_clear()
        verdicts._quick_plan.cache_clear()
        results, count = [], 0
        jobs = runner.JobRunner(threading.RLock, pytest.fail)
        jobs.start("coach", work, results.append, keeps_notes=keeps_notes)
        while waiting:
            waiting.pop(0)()
            count += 1
            assert count < 2_000, "The job makes no progress."
            if count == cancels_after:
                jobs.cancel("coach")
        assert not jobs.is_busy
        return results, count

    return run


def careless_line(seed):
    chooser, line = random.Random(seed), fc.Line(900 + seed)
    while len(line.moves) <= seed and (moves := line.end.legal_moves()):
        line = fc.Line(line.start, [*line.moves, chooser.choice(list(moves))])
    return line


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_the_coach_and_the_analysis_say_the_same_in_turns(in_turns, seed):
    line = careless_line(seed)
    for work in (
        lambda cancel: coach_frame(line, "club", 2, cancel),
        lambda cancel: analyse(line.end, "club", cancel)[0],
    ):
        expected = work(threading.Event())
        results, count = in_turns(work)
        assert results == [expected]
        assert count > 2


def test_a_long_proof_goes_on_where_it_stopped(in_turns, monkeypatch):
    monkeypatch.setattr(node_table, "SLICE", 5_000)
    for limit in (None, 20_000):

        def work(cancel, limit=limit):
            result = fc.solve(11982, goal="fast", max_states=limit)
            return result.verdict, result.limit, result.stats.stored, result.stats.expanded

        results, count = in_turns(work)
        assert results == [work(None)]
        assert count > 2


def test_a_move_ends_the_job_and_one_without_notes_is_never_stopped(in_turns):
    def work(cancel):
        return coach_frame(fc.Line(617), "club", 0, cancel)

    assert in_turns(work, cancels_after=3) == ([], 4)
    assert in_turns(work, keeps_notes=False) == ([work(None)], 1)
