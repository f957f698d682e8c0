"""A trace agrees with the tables that a student's search keeps for itself."""

import numpy as np
import pytest

import freecell_widget as fc
from freecell_widget.model.board import canonical_key
from freecell_widget.solver.trace import all_boards

from .table_keepers import FORMS


def disagreements(form, board, max_states):
    """Return the result, and the expansions that only one of the search and its trace has."""
    noted = []

    def note(state, g, parent):
        noted.append((canonical_key(state), g, parent and canonical_key(parent)))

    result = fc.search(board, algorithm=lambda problem: form(problem, note), max_states=max_states)
    trace, first_times = result.trace, {}
    keys = [*map(canonical_key, all_boards(trace)), None]
    drawn = {
        (keys[node], trace.g[node], keys[trace.parent[node]]): trace.expanded[node]
        for node in np.flatnonzero(trace.expanded > 0)[::-1]
    }
    for time, expansion in enumerate(noted, 1):
        first_times.setdefault(expansion, time)
    return result, first_times.items() ^ drawn.items()


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMS)
def test_each_expansion_has_the_g_and_the_parent_that_the_search_gave_it(name):
    for board in fc.SMALL_DEALS:
        result, wrong = disagreements(FORMS[name], board, 800)
        assert not wrong
        if result.solution:
            assert result.trace.line(result.trace.on_solution.nonzero()[0][-1]) == result.solution


@pytest.mark.parametrize(("board", "optimum"), fc.SMALL_DEALS.items(), ids=range(6))
def test_astar_with_an_open_list_expands_nothing_above_the_optimum(board, optimum):
    result, wrong = disagreements(FORMS["open list"], board, None)
    trace = result.trace
    assert (wrong, result.solution.step_count) == (set(), optimum)
    assert np.nanmax((trace.g + trace.h)[trace.expanded > 0]) == optimum


@pytest.mark.parametrize("name", ["paths on the queue", "heap and table of paths"])
def test_an_old_entry_of_a_queue_is_expanded_as_the_search_reckons_it(name):
    assert not disagreements(FORMS[name], list(fc.SMALL_DEALS)[4], 12_000)[1]


def test_a_searchs_other_variables_do_no_harm():
    class Touchy:
        def __getattr__(self, name):
            raise KeyError(name)

    def search(problem):
        settings, values = Touchy(), {}

        def note(state, *_):
            values[state] = np.zeros(3)

        return FORMS["open list"](problem, note) if settings else None

    board, optimum = list(fc.SMALL_DEALS.items())[2]
    assert fc.search(board, algorithm=search).solution.step_count == optimum


@pytest.mark.parametrize("number", [9002, 1, 617])
def test_a_plan_may_be_moves_on_the_real_board(number):
    line = fc.solve(number).solution
    steps = line.expand()
    for plan in (list(steps.moves), list(line.moves), str(line).split(), line):
        result = fc.search(number, algorithm=lambda problem, plan=plan: plan)
        assert result.solution == steps
        assert result.trace.g.max() == len(steps.moves)
        assert result.trace.board(len(result.trace) - 1).is_won


def test_real_moves_may_start_with_cells_out_of_order_and_may_shuffle_them():
    start = fc.deal(1).play("6d 6b")
    plan = ["da", "ad", *fc.solve(start).solution.expand()]
    assert fc.search(start, algorithm=lambda problem: plan).solution == fc.Line(start, plan)


def test_a_bad_plan_is_faulted_in_the_reading_that_gets_further():
    moves = list(fc.solve(9002).solution.expand())
    with pytest.raises(fc.IllegalMoveError, match=f"Action {len(moves)} of .*Cell a is empty"):
        fc.search(9002, algorithm=lambda problem: [*moves[:-1], "ah"])
    with pytest.raises(fc.FreeCellError, match="do not win: 1 of the cards"):
        fc.search(9002, algorithm=lambda problem: moves[:-1])
