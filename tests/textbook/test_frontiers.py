"""The nodes that a trace calls waiting are those that the search has in its queue."""

import sys
from collections import Counter

import numpy as np
import pytest

import freecell_widget as fc
from freecell_widget.controllers.search import SearchController
from freecell_widget.model.board import canonical_key
from freecell_widget.solver.trace import all_boards
from freecell_widget.textbook import algorithms
from freecell_widget.textbook.problem import Problem

from .students import STYLES

BOARDS = list(fc.SMALL_DEALS)
SEARCHES = [
    *({"algorithm": name} for name in ("bfs", "dfs", "ucs", "greedy", "astar", "idastar")),
    {"algorithm": "astar", "heuristic": fc.heuristics.disorder, "weight": 3},
    *({"algorithm": "beam", "width": width} for width in (1, 3, 20)),
]


def queue_of(frame):
    """Read from an algorithm's own variables the nodes that it has yet to expand."""
    while frame.f_code.co_name not in ("bfs", "best_first", "idastar", "beam"):
        frame = frame.f_back
    held = frame.f_locals
    if frame.f_code.co_name == "beam":
        place = next(at for at, node in enumerate(held["level"]) if node is held["node"])
        return [*held["level"][place + 1 :], *held["children"].values()]
    queue = held.get("frontier", ())
    return [entry if isinstance(entry, algorithms.Node) else entry[-1] for entry in queue]


def waiting_at(trace, time):
    has_left = [(times >= 0) & (times <= time) for times in (trace.expanded, trace.dropped)]
    return np.flatnonzero((trace.made <= time) & ~has_left[0] & ~has_left[1])


@pytest.mark.slow
@pytest.mark.parametrize("options", SEARCHES, ids=lambda options: str([*options.values()]))
def test_the_waiting_nodes_are_the_queue_at_every_time(options, monkeypatch):
    queues, actions = [], Problem.actions

    def watched(problem, state):
        queue = [node.state for node in queue_of(sys._getframe())]
        queues.append(Counter(map(hash, [state, *queue])))
        keys.setdefault(hash(state), canonical_key(state))
        keys.update((hash(s), canonical_key(s)) for s in queue if hash(s) not in keys)
        return actions(problem, state)

    monkeypatch.setattr(Problem, "actions", watched)
    for board in [*BOARDS, fc.deal(1)]:
        queues.clear()
        keys = {}
        trace = fc.search(board, max_states=1_200, **options).trace
        hashes = {key: hashed for hashed, key in keys.items()}
        positions = [hashes.get(canonical_key(board)) for board in all_boards(trace)]
        assert len(queues) == len(trace.frontier) - 1
        for time, queue in enumerate(queues):
            drawn = Counter(positions[node] for node in waiting_at(trace, time))
            if options["algorithm"] == "idastar":  # It comes back to nodes that have left.
                assert drawn <= queue
                assert trace.frontier[time] <= 1
            else:
                assert (drawn, trace.frontier[time]) == (queue, queue.total())
        assert trace.frontier[-1] == len(waiting_at(trace, len(queues)))


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "greedy", "astar", "idastar", "beam"])
def test_nothing_waits_when_a_search_has_run_dry(algorithm):
    result = fc.search(fc.deal(1, rules=fc.Rules(cells=1)), algorithm=algorithm)
    trace = result.trace
    assert (result.solution, result.limit, trace.frontier[-1]) == (None, None, 0)
    assert ((trace.expanded > 0) | (trace.dropped > 0)).all()


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["fast", "short", "optimal"])
def test_the_solver_drops_only_positions_that_it_has_in_another_node(goal):
    drops = 0
    for board in (1, 2, 5, 617, *BOARDS):
        trace = fc.solve(board, goal=goal, effort=0.05, max_states=3_000, trace=True).trace
        for time in range(len(trace.frontier)):
            assert trace.frontier[time] == len(waiting_at(trace, time))
        for node in np.flatnonzero(trace.dropped >= 0):
            drops += 1
            others = [n for n in trace.find(trace.board(node)) if n != node]
            time = trace.dropped[node]
            if trace.algorithm == "A*":
                assert any(trace.g[n] < trace.g[node] and trace.made[n] == time for n in others)
            else:
                assert any(0 < trace.expanded[n] <= time for n in others)
    assert drops or goal == "short"  # The solver's beam records only what it keeps.


def legend(result):
    return [text.get_text() for text in fc.plot.tree(result).get_legend().get_texts()]


def test_a_dropped_node_is_called_so():
    result = fc.search(BOARDS[3], algorithm="beam", width=20)
    node = int(result.trace.dropped.argmax())
    fate = SearchController(result).trees[0].node_frame(0, node)["fate"]
    when = f"Dropped at time {result.trace.dropped[node]}, without being expanded."
    assert fate.startswith(f"{when} It was not among the best of its depth")
    assert legend(result) == ["Dropped", "Waiting", "Expanded", "Solution"]


@pytest.mark.parametrize(
    ("algorithm", "words", "is_better"),
    [
        ("greedy", "reached already", lambda trace, twin, node: twin < node),
        ("dfs", "reached already", lambda trace, twin, node: twin < node),
        ("astar", "cheaper way", lambda trace, twin, node: trace.g[twin] < trace.g[node]),
    ],
)
def test_the_reason_for_a_drop_is_true(algorithm, words, is_better):
    guides = {"greedy": lambda board: board.cards_left, "astar": fc.heuristics.disorder}
    options = {"heuristic": guides[algorithm]} if algorithm in guides else {}
    result = fc.search(fc.deal(3), algorithm=algorithm, max_states=6_000, **options)
    trace, tree = result.trace, SearchController(result).trees[0]
    dropped = [node for node, time in enumerate(trace.dropped) if time >= 0]
    nodes = [node for node in dropped[:20] if trace.board(node).legal_moves()]
    assert nodes
    for node in nodes:
        assert words in tree.node_frame(0, node)["fate"]
        assert any(is_better(trace, twin, node) for twin in trace.find(trace.board(node)))


@pytest.mark.parametrize("algorithm", STYLES[:2])
def test_no_node_of_a_students_search_is_said_to_wait(algorithm):
    result = fc.search(BOARDS[1], algorithm=algorithm)
    assert legend(result)[0] == "Not expanded"
    assert not SearchController(result).frames[0]["knowsDrops"]


def test_a_students_copy_of_our_beam_has_its_drops():
    ours, copy = (
        fc.search(BOARDS[1], algorithm=a, heuristic=fc.heuristics.disorder).trace
        for a in ("beam", algorithms.beam)
    )
    assert ours.frontier[:-1].tolist() == copy.frontier[:-1].tolist()
    assert (copy.dropped > 0).any()
