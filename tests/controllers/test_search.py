import pytest

import freecell_widget as fc
from freecell_widget.controllers.search import SearchController
from freecell_widget.model.board import canonical_key

BOARD = list(fc.SMALL_DEALS)[3]


def expansions(trace):
    nodes = sorted((t, node) for node, t in enumerate(trace.expanded) if t > 0)
    return [canonical_key(trace.board(node)) for _, node in nodes]


@pytest.mark.parametrize("other", ["greedy", "dfs", "beam", "astar"])
def test_what_is_said_of_two_searches_is_true(other):
    traces = [fc.search(BOARD, algorithm=name).trace for name in ("astar", other)]
    controller, (ours, theirs) = SearchController(traces), map(expansions, traces)
    summary, parting = controller.comparison.values()
    assert f"Both expanded {len(set(ours) & set(theirs))} positions" in summary
    assert f"and the second {len(set(theirs) - set(ours))} that the first" in summary
    shared = next((at for at, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), None)
    if shared is None:
        assert (parting, controller.frames[1]["name"]) == ([], "A* (2)")
    else:
        assert [t.expanded[n] for t, n in zip(traces, parting, strict=True)] == [shared + 1] * 2
    for node, twin in enumerate(memoryview(controller.frames[0]["twin"]).cast("i")):
        assert twin in (traces[1].find(traces[0].board(node)) or [-1])


def test_searches_of_two_boards_or_three_searches_are_refused():
    one, other = (fc.search(board) for board in list(fc.SMALL_DEALS)[:2])
    with pytest.raises(ValueError, match="the same board"):
        fc.SearchExplorer([one, other])
    with pytest.raises(ValueError, match="one search or two, not 3"):
        fc.SearchExplorer([one] * 3)


def test_a_position_is_found_by_its_board_or_by_moves():
    trace = fc.solve(617, goal="fast", trace=True).trace
    controller = SearchController(trace)
    for text in (trace.board(900), trace.line(900)):
        assert (0, 900) in controller.find(str(text))["nodes"]
    assert controller.find(str(fc.deal(1)))["text"] == "No node has that position."
    assert "already holds" in controller.find("1a 2a")["text"]


def test_a_failed_search_shows_its_obstacle_and_says_what_furthest_means():
    result = fc.solve(11982, trace=True)
    frame = SearchController(result).frames[0]
    home = sum(result.trace.board(frame["furthest"]).foundations)
    assert result.obstacle.text in frame["summary"]
    assert f"the most cards home at once: {home} of 52" in frame["summary"]
    assert frame["shutIn"] == ["AC", "AS", "3H"]


def test_the_selection_stays_within_the_active_search():
    explorer = fc.SearchExplorer([fc.search(BOARD, algorithm=name) for name in ("bfs", "astar")])
    explorer.selected = len(explorer.trace) - 1
    explorer.active = 1
    assert (explorer.selected, explorer._node["search"]) == (0, 1)
    explorer.set_state({"selected": 1_000, "active": 0})
    assert (explorer._node["id"], explorer._node["search"]) == (1_000, 0)
    with pytest.raises(ValueError, match="colour_by"):
        explorer.colour_by = "suit"


@pytest.mark.parametrize("plot", ["heuristic", "frontier", "profile"])
def test_a_plot_of_a_list_has_a_line_for_each(plot):
    results = [fc.search(BOARD, algorithm=name) for name in ("astar", "greedy", "astar")]
    ax = getattr(fc.plot, plot)(results)
    assert len(ax.lines) == len({text.get_text() for text in ax.get_legend().get_texts()}) == 3
    assert len(fc.plot.tree(results).get_xticks()) == 3


def test_a_comparison_of_steps_marks_the_optimum():
    ax = fc.plot.comparison(fc.compare([BOARD], ["dfs", "astar"]), measure="steps")
    assert ax.collections[0].get_segments()[0][0][1] == fc.SMALL_DEALS[BOARD]


def test_two_runs_of_one_algorithm_are_named_by_their_heuristics():
    board, heuristics = (
        next(iter(fc.SMALL_DEALS)),
        (fc.heuristics.cards_left, fc.heuristics.blockers),
    )
    plain, informed = (fc.search(board, algorithm="astar", heuristic=h) for h in heuristics)
    assert SearchController([plain, informed])._names == ["A* with cards_left", "A* with blockers"]
    assert SearchController([plain, plain])._names == ["A* (1)", "A* (2)"]


def test_a_board_on_one_line_is_found():
    deck = " ".join(
        str(column[row]) for row in range(7) for column in fc.deal(1).columns if row < len(column)
    )
    assert SearchController(fc.solve(1, goal="fast", trace=True)).find(deck)["nodes"][0] == (0, 0)
