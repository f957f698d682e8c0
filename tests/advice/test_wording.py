import pytest

import freecell_widget as fc
from freecell_widget.advice.wording import comment

from ..positions import layout

BOARD = layout("2C 9D 5S 4H", "6D", "AD 7C", "KH 8D", cells="7S")


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        ("12", "Put the 5♠–4♥ run on the 6♦ to uncover the 9♦."),
        ("3b", "Park the 7♣ to uncover the A♦, which can go home."),
        ("a4", "Put the 7♠ on the 8♦ to free a cell."),
        ("23", "Put the 6♦ on the 7♣ to empty column 2."),
        ("45", "Start column 5 with the 8♦ to uncover the K♥."),
    ],
)
def test_a_sentence_says_what_a_move_does_and_achieves(move, sentence):
    assert comment(BOARD, BOARD.resolve(move)) == sentence


def test_the_last_move_wins():
    assert comment(layout("KS"), fc.Move("1", "h")) == "Send the K♠ home to win."
