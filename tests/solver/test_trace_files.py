import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import freecell_widget as fc
from freecell_widget.model.board import canonical_key
from freecell_widget.solver.trace import all_boards

from ..textbook.students import hill_climbing

SAMPLE = Path(__file__).with_name("trace-1.jsonl")
SMALL = list(fc.SMALL_DEALS)[1]
AUTOPLAYS = fc.deal(1).play("6a 6b")  # The solver's root has sent cards home.
SEARCHES = {
    "dive": lambda: fc.solve(AUTOPLAYS, goal="fast", trace=True),
    "beam": lambda: fc.solve(AUTOPLAYS, effort=1, trace=True),
    "proof": lambda: fc.solve(fc.deal(1, rules=fc.Rules(cells=1)), trace=True),
    "optimal": lambda: fc.solve(list(fc.SMALL_DEALS)[4], goal="optimal", trace=True),
    "textbook": lambda: fc.search(SMALL, algorithm="greedy"),
    "textbook beam": lambda: fc.search(SMALL, algorithm="beam", width=3),
    "own": lambda: fc.search(SMALL, algorithm=hill_climbing),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SEARCHES)
def test_a_saved_trace_reads_back_whole(name, tmp_path):
    trace = SEARCHES[name]().trace
    trace.save(tmp_path / "t.jsonl")
    read = fc.read_trace(tmp_path / "t.jsonl")
    times = "made", "expanded", "dropped", "frontier", "duplicates"
    for array in ("parent", "g", "h", "on_solution", "_knows_drops", *times):
        np.testing.assert_array_equal(getattr(read, array), getattr(trace, array), array)
    assert (read.start, read.algorithm, read.unit) == (trace.start, trace.algorithm, trace.unit)
    assert all_boards(read) == all_boards(trace)
    assert read.line(len(read) - 1) == trace.line(len(trace) - 1)
    assert set(read.to_networkx().edges) == set(trace.to_networkx().edges)
    assert sum(trace.terms(len(trace) // 2).values()) == trace.h[len(trace) // 2]


def test_the_sample_of_version_1_opens():
    trace = fc.read_trace(SAMPLE)
    assert trace.board(3) == fc.deal(1).play("6a 1b")
    assert (trace.expanded.tolist(), trace.h[1]) == ([1, 2, 3, -1], 51.5)
    assert trace.find(fc.deal(1).play("1a 6b")) == [3]
    assert trace.to_networkx().edges[2, 3] == {"duplicate": True}
    assert (trace.dropped.tolist(), trace._knows_drops) == ([-1] * 4, False)


def test_the_sample_of_version_2_opens():
    trace = fc.read_trace(SAMPLE.with_name("trace-2.jsonl"))
    assert (trace.dropped.tolist(), trace._knows_drops) == ([-1, -1, 1, -1], True)
    assert trace.frontier.tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"1b"', '"1a"', "Line 5: That cell already holds"),
        ('"parent": "a"', '"parent": "z"', "Line 5: .parent. must be the id of an earlier"),
        ('"id": "b"', '"id": "a"', "Line 4: A node needs an .id. of its own"),
        ("51.5}", "51.5", "Line 3: This is not JSON"),
        ('"1b"', '"1b", "dropped": 1', "Node 3, .* is not waiting"),
        ('"1a"', '"1a", "dropped": 3', "Node 2, .* is not waiting"),
        ("51.5", '"low"', "Line 3: .h. must be a number"),
        ('"6b"', '"5b"', "Line 6: These moves do not lead"),
        ('"h": 52', f'"board": {json.dumps(str(fc.deal(2)))}', "Line 2: The root's board"),
        ('"version": 1', '"version": 3', "newer release"),
        ('"h": 52', '"solution": true', "Line 2: .* not won"),
    ],
)
def test_a_bad_line_is_named(old, new, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.read_trace(SAMPLE.read_text().replace(old, new))


@pytest.mark.slow
@pytest.mark.parametrize("search", [lambda: fc.search(SMALL, algorithm="bfs"), SEARCHES["proof"]])
def test_the_graph_has_the_edges_to_duplicates(search):
    trace = search().trace
    graph, boards = trace.to_networkx(), all_boards(trace)
    again = [(a, b) for a, b, is_duplicate in graph.edges(data="duplicate") if is_duplicate]
    assert len(graph.edges) - len(again) == len(trace) - 1
    assert 0 < len(again) <= trace.duplicates[-1]
    for parent, node in again if trace.unit == "steps" else ():
        reached = (boards[parent].play(move) for move in boards[parent].legal_moves())
        assert canonical_key(boards[node]) in map(canonical_key, reached)


@pytest.mark.external
@pytest.mark.parametrize("options", ["", "-to 01ABCDE", "--method a-star -pi", "-l lg -pi"])
def test_freecell_solvers_iterations_read_as_a_tree_of_legal_lines(options):
    command = f"fc-solve -i -s -p -t -mi 300 {options}".split()
    output = subprocess.run(command, input=str(fc.deal(24)), capture_output=True, text=True).stdout
    trace = fc.read_trace(output)
    assert canonical_key(trace.start) == canonical_key(fc.deal(24))  # It sorts the columns.
    assert 20 < len(trace) <= len(re.findall("^Iteration:", output, re.M))
    assert trace.checked.all()
    for node in range(0, len(trace), 23):
        assert canonical_key(trace.line(node).end) == canonical_key(trace.board(node))
    explorer = fc.SearchExplorer(trace)
    explorer.selected = 10
    assert len(explorer._node["path"]) == trace.g[10] + 1


def boards_only(start, boards):
    nodes = [{"id": n + 1, "parent": n, "board": str(board)} for n, board in enumerate(boards)]
    nodes[-1]["solution"] = boards[-1].is_won
    return "\n".join(map(json.dumps, [{"deal": start}, {"id": 0}, *nodes]))


def test_two_boards_do_not_solve_a_lost_deal(tmp_path):
    claimed = fc.read_trace(boards_only(11982, [fc.solve(1).solution.end]))
    claimed.save(tmp_path / "t.jsonl")
    for trace in (claimed, fc.read_trace(tmp_path / "t.jsonl")):
        assert (trace.checked.tolist(), trace.on_solution.any()) == ([True, False], False)
    assert "1 unchecked" in repr(trace)
    assert trace.to_frame().checked.tolist() == [True, False]
    assert trace.to_networkx().edges[0, 1]["checked"] is False
    explorer = fc.SearchExplorer(trace)
    explorer.selected = 1
    assert "an unchecked claim of a win" in explorer._trees[0]["summary"]
    assert "at once: 0 of 52" in explorer._trees[0]["summary"]
    assert explorer._node["fate"].startswith("Unchecked")
    assert "Unchecked" in [text.get_text() for text in fc.plot.tree(trace).get_legend().get_texts()]
    for plot in (fc.plot.tree, fc.plot.heuristic, fc.plot.frontier):
        ax = plot(trace)
        assert "unchecked" in ax.get_title() + ax.get_title("left")


def test_boards_some_moves_apart_are_checked_as_far_as_a_false_one():
    boards = list(fc.solve(1).solution.boards[::-4][::-1])
    trace = fc.read_trace(boards_only(1, boards))
    assert trace.checked.all()
    assert trace.on_solution.all()
    assert trace.line(len(boards)).end.is_won
    boards[10] = fc.deal(2)
    trace = fc.read_trace(boards_only(1, boards))
    assert trace.checked.tolist() == [node <= 10 for node in range(len(trace))]
    assert not trace.on_solution.any()


def test_moves_after_a_board_are_those_of_that_boards_columns():
    board = fc.deal(1).play("6a")
    mirrored = fc.Board(board.columns[::-1], cells=board.cells)
    trace = fc.read_trace(boards_only(1, [mirrored]) + '\n{"id": 2, "parent": 1, "moves": "3b"}')
    assert canonical_key(trace.line(2).end) == canonical_key(board.play("6b"))


def test_a_duplicate_that_no_moves_reach_is_unchecked():
    text = SAMPLE.read_text() + '{"parent": "c", "duplicate": "root"}'
    assert fc.read_trace(text).to_networkx().edges[3, 0] == {"duplicate": True, "checked": False}
