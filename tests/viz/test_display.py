from xml.etree import ElementTree

import pytest
from hypothesis import given
from IPython.lib.pretty import pretty

import freecell_widget as fc

from ..positions import lines


@given(lines())
def test_a_picture_shows_every_card_that_is_in_sight(line):
    for value, board in ((line.end, line.end), (line, line.start)):
        picture = ElementTree.fromstring(value._repr_svg_())
        drawn = {use.get("href")[4:] for use in picture.findall("{*}use[@color]")}
        for corner in picture.findall("{*}g[@color]"):  # A covered card has only its rank and suit.
            rank, suit = (use.get("href").rpartition("-")[2] for use in corner)
            drawn.add("A23456789TJQK"[int(rank) - 1] + suit)
        out = {str(card) for cards in board.piles.values() for card in cards}
        assert out <= drawn
        assert len(drawn - out) == sum(map(bool, board.foundations))


def test_a_terminal_shows_text():
    assert pretty(fc.deal(617)) == str(fc.deal(617))
    assert pretty(fc.Line(617, "1a 2b")).endswith("\n\n1a 2b")


@pytest.mark.parametrize(("number", "words"), [(617, "single-card steps"), (11982, "Unsolvable")])
def test_a_result_shows_its_verdict_and_cost(number, words):
    result = fc.solve(number)
    assert words in result._repr_html_()
    assert f"{result.stats.stored:,}" in result._repr_html_()
