import pytest
from matplotlib.figure import Figure

import freecell_widget as fc

BOARD = list(fc.SMALL_DEALS)[2]


@pytest.fixture
def ax():
    axes = Figure(layout="constrained").subplots()
    yield axes
    axes.figure.draw_without_rendering()


@pytest.mark.parametrize("algorithm", ["astar", "dfs"])
def test_the_tree_has_an_edge_to_every_node_and_the_solution_on_top(algorithm, ax):
    result = fc.search(BOARD, algorithm=algorithm)
    *others, solution = (
        len(lines.get_segments()) for lines in fc.plot.tree(result, ax=ax).collections
    )
    assert (sum(others), solution) == (len(result.trace) - 1, len(result.solution.moves))


def test_h_falls_and_a_blind_search_says_that_it_has_none(ax):
    lowest = fc.plot.heuristic(fc.search(BOARD), ax=ax).lines[0].get_ydata()
    assert (lowest[0], lowest[-1]) == (fc.heuristics.blockers(BOARD), 1)
    assert (
        "no heuristic"
        in fc.plot.heuristic(fc.search(BOARD, algorithm="dfs"), ax=ax).texts[0].get_text()
    )


def test_the_frontier_is_the_traces(ax):
    result = fc.search(BOARD)
    assert (
        list(fc.plot.frontier(result, ax=ax).lines[0].get_ydata()) == result.trace.frontier.tolist()
    )


def test_a_profile_ends_with_every_card_home(ax):
    assert fc.plot.profile(1, ax=ax).lines[0].get_xydata()[-1].tolist() == [
        fc.solve(1).move_count,
        52,
    ]


def test_a_search_that_gave_up_is_hatched(ax):
    frame = fc.compare([BOARD], ["bfs", "astar"], max_states=900)
    bars = fc.plot.comparison(frame, ax=ax).patches
    assert [(bar.get_height(), bool(bar.get_hatch())) for bar in bars] == [
        (frame.expanded[0], True),
        (frame.expanded[1], False),
    ]
