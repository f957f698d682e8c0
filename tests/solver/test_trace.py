import numpy as np
import pytest

import freecell_widget as fc
from freecell_widget.solver import trace as trace_module

TIGHT = fc.deal(551, rules=fc.Rules(cells=1))
SMALL = list(fc.SMALL_DEALS)[2]
SEARCHES = {
    "the dive": lambda **o: fc.solve(5, goal="fast", **o),
    "the beam": lambda **o: fc.solve(5, effort=0.1, **o),
    "the complete search": lambda **o: fc.solve(TIGHT, goal="fast", **o),
    "A*": lambda **o: fc.solve(2, goal="optimal", **o),
    "breadth-first": lambda **o: fc.search(SMALL, algorithm="bfs"),
    "IDA*": lambda **o: fc.search(SMALL, algorithm="idastar"),
}


# The dive is too small ever to reach the cap.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "cap"),
    [*((name, 200_000) for name in SEARCHES), *((name, 300) for name in list(SEARCHES)[1:])],
)
def test_a_trace_is_a_true_account_of_the_search(name, cap, monkeypatch):
    monkeypatch.setattr(trace_module, "CAP", cap)
    result, plain = SEARCHES[name](trace=True), SEARCHES[name]()
    trace, nodes = result.trace, np.arange(1, len(result.trace))
    assert (result.solution, result.stats.expanded) == (plain.solution, plain.stats.expanded)
    assert trace.algorithm == name
    assert (trace.parent[nodes] < nodes).all()
    assert (trace.made[nodes] >= trace.made[trace.parent[nodes]]).all()
    assert ((trace.expanded < 0) | (trace.expanded >= trace.made)).all()
    assert (trace.frontier >= 0).all()
    assert (np.diff(trace.duplicates) >= 0).all()
    assert len(trace) <= cap + trace.on_solution.sum()
    assert trace.capped or len(trace) <= cap
    assert not trace.capped or (cap == 300 and "capped" in repr(trace))
    for node in np.linspace(0, len(trace) - 1, 12, dtype=int):
        line = trace.line(node)
        assert trace.g[node] == (line.move_count if trace.unit == "moves" else len(line.moves))
        assert sum(trace.terms(node).values()) == np.nan_to_num(trace.h[node])
    if name != "A*":  # which here only proves that the beam's line is a shortest one
        goal = np.flatnonzero(trace.on_solution)[-1]
        assert trace.path(goal) == np.flatnonzero(trace.on_solution).tolist()
        assert trace.board(goal).is_won
        assert trace.line(goal).move_count == result.move_count


def test_a_proof_expands_every_node_once_and_drains_the_frontier():
    trace = fc.solve(11982, trace=True).trace
    assert sorted(trace.expanded) == list(range(1, len(trace) + 1))
    assert (trace.frontier[0], trace.frontier[-1], trace.on_solution.any()) == (1, 0, False)
    frame = trace.to_frame()
    assert (len(frame), frame.move[0], frame.attrs["capped"]) == (len(trace), "start", False)


def test_there_is_no_trace_unless_asked_for():
    assert fc.solve(1).trace is None
    with pytest.raises(fc.FreeCellError, match="trace=True"):
        fc.SearchExplorer(fc.solve(1))


@pytest.mark.parametrize("goal", ["fast", "short", "optimal"])
def test_a_search_that_barely_began_has_a_trace_too(goal):
    won = fc.solve(1).solution.end
    for result in (
        fc.solve(won, goal=goal, trace=True),
        fc.solve(1, goal=goal, max_states=1, trace=True),
    ):
        assert fc.SearchExplorer(result).trace.board(0) == result.board
