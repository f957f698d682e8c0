import pytest

import freecell_widget as fc
from freecell_widget.screenshots import microsoft_number


@pytest.mark.parametrize("number", [1, 617, 11982, 1_000_000, 987_654_321, 2**31 - 1])
def test_a_fresh_deal_has_its_number(number):
    assert microsoft_number(fc.Board(fc.deal(number).columns)) == number


@pytest.mark.parametrize("rules", [fc.BAKERS_GAME, fc.SEAHAVEN, fc.EIGHT_OFF, fc.Rules(columns=6)])
def test_so_has_one_of_another_game(rules):
    assert microsoft_number(fc.deal(24, rules=rules)) == 24


def test_no_other_position_has_one():
    columns = [list(column) for column in fc.deal(617).columns]
    columns[0][-1], columns[1][-1] = columns[1][-1], columns[0][-1]
    assert microsoft_number(fc.Board(columns)) is None
    assert microsoft_number(fc.deal(617).play("1a")) is None
    assert microsoft_number(fc.Board([""] * 8, foundations=[13] * 4)) is None
    assert microsoft_number(fc.deal(1, rules=fc.Rules(ranks=5))) is None
