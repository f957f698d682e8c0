import threading

import numpy as np
import pytest

import freecell_widget as fc
from freecell_widget.controllers.search import SearchController
from freecell_widget.model.board import canonical_key
from freecell_widget.solver.trace import all_boards

from ..textbook.students import recursive_dfs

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
    twins = controller.frames[0]["twin"]
    for node, twin in enumerate(np.frombuffer(twins, f"<i{twins[0]}", offset=1)):
        assert twin in (traces[1].find(traces[0].board(node)) or [-1])


def test_searches_of_two_boards_or_three_searches_are_refused():
    one, other = (fc.search(board) for board in list(fc.SMALL_DEALS)[:2])
    with pytest.raises(fc.FreeCellError, match="the same board"):
        fc.SearchExplorer([one, other])
    with pytest.raises(fc.FreeCellError, match="one search or two, not 3"):
        fc.SearchExplorer([one] * 3)


def test_a_position_is_found_by_its_board_or_by_moves():
    trace = fc.solve(617, goal="fast", trace=True).trace
    controller = SearchController(trace)
    for text in (trace.board(600), trace.line(600)):
        assert (0, 600) in controller.find(str(text))["nodes"]
    assert controller.find(str(fc.deal(1)))["text"].startswith("No node has that position. One")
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
    with pytest.raises(fc.FreeCellError, match="colour_by"):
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

    def names(*searches):
        return [frame["name"] for frame in SearchController(searches).frames]

    assert names(plain, informed) == ["A* with cards_left", "A* with blockers"]
    assert names(plain, plain) == ["A* (1)", "A* (2)"]


def test_a_board_on_one_line_is_found():
    deck = " ".join(
        str(column[row]) for row in range(7) for column in fc.deal(1).columns if row < len(column)
    )
    assert SearchController(fc.solve(1, goal="fast", trace=True)).find(deck)["nodes"][0] == (0, 0)


@pytest.mark.parametrize("mark", [" ", "/", " / ", "; ", " | ", ", "])
@pytest.mark.parametrize("start", [fc.deal(617), BOARD])
def test_a_board_is_found_whatever_stands_for_its_line_breaks(start, mark):
    trace = fc.search(start, algorithm="greedy", max_states=300).trace
    controller = SearchController(trace)
    columns = mark.join(" ".join(map(str, column)) for column in start.columns)
    assert (0, 0) in controller.find(columns)["nodes"]
    for node in range(0, len(trace), 20):
        assert (0, node) in controller.find(str(trace.board(node)).replace("\n", mark))["nodes"]


def test_a_wrong_board_on_one_line_is_not_taken_for_moves():
    columns = " / ".join(" ".join(map(str, column)) for column in BOARD.columns)
    assert "3C" in SearchController(fc.search(BOARD)).find(columns.replace("3C ", ""))["text"]


@pytest.mark.slow
def test_the_moves_that_find_suggests_lead_to_a_node():
    results = [fc.search(board, max_states=500) for board in (*fc.SMALL_DEALS, 1, 617)]
    results += [fc.solve(number, goal="fast", trace=True) for number in (*range(1, 20), 11982)]
    results += [fc.solve(number, effort=0.05, trace=True) for number in range(1, 5)]
    for controller in map(SearchController, results):
        example = controller.frames[0]["example"]
        assert " " in example
        assert controller.find(example)["nodes"]
    assert SearchController(fc.read_trace('{"deal": 1}\n{"id": 0}')).frames[0]["example"] == ""


def fates(result):
    tree = SearchController(result).trees[0]
    return [tree._fate(node, board) for node, board in enumerate(all_boards(tree.trace))]


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "astar", "idastar", "beam", recursive_dfs])
def test_every_move_from_a_dead_end_leads_to_a_known_position(algorithm):
    dead_ends = stops = 0
    for limit in range(1, 70):
        result = fc.search(BOARD, algorithm=algorithm, max_states=limit)
        boards = all_boards(result.trace)
        known = set(map(canonical_key, boards))
        for board, fate in zip(boards, fates(result), strict=True):
            stops += "without trying all its moves" in fate
            if "dead end" in fate:
                dead_ends += 1
                steps = [move for move in board.legal_moves() if move.count == 1]
                assert {canonical_key(board.play(move)) for move in steps} <= known
    assert dead_ends
    assert stops


def test_a_cancelled_search_stops_at_no_dead_end():
    cancel = threading.Event()
    cancel.set()
    assert fates(fc.search(1, cancel=cancel)) == [
        "Expanded at time 1, but the search ended without trying all its moves."
    ]


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["fast", "optimal"])
def test_a_limit_makes_no_dead_end_of_the_solvers(goal):
    whole = fc.solve(617, goal="fast", trace=True).trace
    parents = {canonical_key(whole.board(node)) for node in set(whole.parent[1:150])}
    stops = 0
    for limit in range(1, 60):
        result = fc.solve(617, goal=goal, max_states=limit, trace=True)
        for board, fate in zip(all_boards(result.trace), fates(result), strict=True):
            stops += "without trying all its moves" in fate
            if canonical_key(board) in parents:
                assert "dead end" not in fate
                assert "none of them" not in fate
    assert stops or goal == "optimal"


def test_a_node_that_the_beam_or_a_file_leaves_childless_is_no_dead_end():
    read = fc.read_trace('{"deal": 1}\n{"id": 0, "expanded": 1}')
    assert fates(read) == ["Expanded at time 1. The file gives it no children."]
    said = " ".join(fates(fc.solve(5, effort=0.1, trace=True)))
    assert "The beam kept none of its children." in said
    assert said.count("dead end") == said.count("no card can move")
