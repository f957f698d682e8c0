"""Positions from all through real games come back the same, however they are written."""

import random
from functools import cache
from itertools import zip_longest

import pytest

import freecell_widget as fc

from ..positions import NAMED
from .writers import WRITERS, headings

pytestmark = pytest.mark.slow

RULES = [*NAMED, fc.Rules(cells=2), fc.Rules(columns=6, cells=6), fc.Rules(columns=10, cells=1)]


@cache
def positions(rules):
    lines = (fc.solve(fc.deal(number, rules=rules)).solution for number in range(1, 5))
    return [board for line in lines if line for board in line.boards]


def is_read(board, lines, rules):
    try:
        found = fc.read_board("\n".join(lines), rules=rules)
    except fc.InvalidBoardError:
        return False
    assert found == board, "\n".join(lines)
    return True


@pytest.mark.parametrize("form", WRITERS)
def test_a_position_comes_back_the_same_and_is_seldom_refused(form):
    rng = random.Random(form)
    cases = [(board, rules) for rules in RULES for board in positions(rules)[::2]]
    cases += [(board, None) for board in positions(fc.FREECELL)]
    read = [is_read(board, rng.choice(WRITERS[form])(board), rules) for board, rules in cases]
    assert len(read) > 1_000
    assert sum(read) > 0.97 * len(read)


@pytest.mark.parametrize("rules", [None, fc.FREECELL])
def test_rows_that_a_forum_has_closed_up_are_never_misread(rules):
    for board in positions(fc.FREECELL):
        rows = [" ".join(map(str, filter(None, row))) for row in zip_longest(*board.columns)]
        is_fresh_shape = list(map(len, rows)) == [23] * 6 + [11]
        if len(rows) > 1 and not is_fresh_shape:  # A single row may be a column, with no loss.
            is_read(board, headings(board) + rows, rules)
