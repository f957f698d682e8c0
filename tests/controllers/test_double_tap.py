"""The obvious move, and the settings for hands."""

import pytest
from hypothesis import given

import freecell_widget as fc
from freecell_widget.controllers.positions import destinations, move_of

from ..positions import lines


def merit(board, move):
    """A lower number is a more obvious move. One that only swaps like places has none."""
    if move.target == "h":
        return 0
    if board.piles[move.target]:
        return 1
    if (
        move.count == len(board.piles[move.source])
        and move.source.isdigit() == move.target.isdigit()
    ):
        return None
    return 2 if move.target.isdigit() else 3


@given(lines())
def test_the_obvious_move_is_legal_and_of_the_first_kind_that_there_is(line):
    for board in line.boards[::5]:
        offered = destinations(board)
        for name, targets in offered["targets"].items():
            merits = {to: merit(board, move_of(board, fc.Card(name), to)) for to in targets}
            best = min((value for value in merits.values() if value is not None), default=None)
            target = offered["obvious"].get(name)
            assert (target is None) == (best is None)
            assert target is None or merits[target] == best


def test_of_two_cards_the_one_over_an_ace_is_spared():
    assert destinations(fc.deal(617))["obvious"]["QH"] == "3"


def test_the_settings_are_remembered_for_lessons_and_studies():
    table = fc.Table(1)
    assert (table.left_handed, table.double_tap) == (False, "touch")
    table.left_handed, table.double_tap = True, "home"
    for widget in (fc.Table(1), fc.Lesson(), fc.StudyBoard(1)):
        assert (widget.left_handed, widget.double_tap) == (True, "home")
    assert fc.Table(1, double_tap="obvious").double_tap == "obvious"
    with pytest.raises(fc.FreeCellError, match="double_tap"):
        table.double_tap = "twice"
