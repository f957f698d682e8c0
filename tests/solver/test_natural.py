import threading
from statistics import mean

import pytest

import freecell_widget as fc
from freecell_widget.solver.natural import LONGEST_TRY, best_try

from ..positions import NAMED, tight_boards


@pytest.mark.slow
def test_a_natural_line_keeps_room_and_is_not_long():
    lines = [fc.solve(number, goal="natural").solution for number in range(1, 41)]
    crowded = [
        after.free_cells <= 1
        for line in lines
        for move, after in zip(line.moves, line.boards[1:], strict=True)
        if move.target != "h"
    ]
    assert mean(crowded) <= 0.2
    assert mean(line.move_count for line in lines) <= 36


@pytest.mark.parametrize("rules", NAMED, ids=repr)
def test_there_is_a_natural_line_whenever_there_is_a_fast_one(rules):
    for board in [*tight_boards(rules, 60), *(fc.deal(n, rules=rules) for n in range(1, 6))]:
        result = fc.solve(board, goal="natural")
        assert result.verdict == fc.solve(board, goal="fast").verdict
        if result.solution:
            assert board.play(result.solution.moves).is_won
        else:
            assert fc.Line(board, best_try(board).moves).move_count <= LONGEST_TRY


def test_a_limit_leaves_the_first_win():
    stopped = threading.Event()
    stopped.set()
    for limit in ({"max_states": fc.solve(2, goal="fast").stats.stored + 50}, {"cancel": stopped}):
        result = fc.solve(2, goal="natural", **limit)
        assert result.solution.end.is_won
        assert result.limit in limit
        assert result.stats.stored <= 500
