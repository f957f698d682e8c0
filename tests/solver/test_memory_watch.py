import pytest

import freecell_widget as fc
from freecell_widget.marking.jobs import Jobs
from freecell_widget.solver import memory_watch

ENDLESS = fc.deal(982, rules=fc.Rules(cells=2))
STATES = 700_000  # Their table is large enough to be watched.


@pytest.fixture
def full(monkeypatch):
    """Nothing is free. The list has an entry for each look."""
    looks = []
    monkeypatch.setattr(memory_watch, "free_memory", lambda: looks.append(1) or 0)
    return looks


@pytest.mark.parametrize("goal", ["fast", "short", "natural"])
def test_an_ordinary_search_never_looks(full, goal):
    assert [fc.solve(n, goal=goal).verdict for n in (1, 11982)] == ["solved", "unsolvable"]
    assert full == []


def test_a_search_without_room_is_unknown(full):
    result = fc.solve(ENDLESS, goal="fast", max_states=STATES)
    assert (result.verdict, result.limit) == ("unknown", "memory")


def test_a_beam_without_room_leaves_the_line_so_far(full):
    result = fc.solve(1, effort=100)
    assert (result.move_count, result.limit) == (fc.solve(1).move_count, "memory")


def test_a_limit_that_is_given_is_obeyed(full):
    assert fc.solve(ENDLESS, goal="fast", max_states=STATES, memory=2**30).limit == "max_states"


def test_marking_does_not_depend_on_what_is_free(full):
    def limit(job, cancel):
        return {"limit": fc.solve(ENDLESS, goal="fast", max_states=STATES).limit}

    assert Jobs().do(limit, [{}], "") == [{"limit": "max_states"}]


def test_a_search_notices_that_a_neighbour_has_grown(monkeypatch):
    free = iter([2**40, 2**40, 0])
    monkeypatch.setattr(memory_watch, "free_memory", lambda: next(free))
    assert fc.solve(ENDLESS, goal="fast", max_states=3_000_000).limit == "memory"


def test_room_is_left_for_the_other_searches(monkeypatch):
    monkeypatch.setattr(memory_watch, "free_memory", lambda: 150 << 20)
    assert not memory_watch.MemoryWatch().is_short(20 << 20)
    with memory_watch.sharing(8) as shared:
        assert memory_watch.MemoryWatch().is_short(20 << 20)
    assert shared.fell_short
