"""A fresh deal of any width is read as itself or refused, and never as another board."""

import random
from itertools import zip_longest

import pytest

import freecell_widget as fc
from freecell_widget.model.cards import DECK


def dealt(width, seed, ranks=13):
    cards = random.Random(seed).sample(DECK[: 4 * ranks], 4 * ranks)
    return tuple(tuple(cards[first::width]) for first in range(width))


def text_of(columns, layout, between=" ", prefix="", pads=False):
    lines = columns if layout == "columns" else list(zip_longest(*columns))
    size = len(lines[0])
    written = (
        between.join(str(card or "") for card in [*line, *[None] * (size - len(line))])
        for line in lines
    )
    return "\n".join(prefix + (line if pads else line.rstrip(between)) for line in written)


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["rows", "columns"])
@pytest.mark.parametrize("width", range(4, 17))
def test_a_fresh_deal_is_never_another_board(width, layout):
    for seed, ranks in enumerate([13, 13, 13, 13, 12, 10, 9, 8]):
        columns = dealt(width, seed, ranks)
        for between, pads in ((" ", False), (",", False), (",", True), ("\t", True)):
            text = text_of(columns, layout, between, pads=pads)
            try:
                found = fc.read_board(text).columns
            except fc.InvalidBoardError as error:
                found = str(error)
            if width > 10:
                assert "a game has at most ten" in found, text
            elif found != columns:
                assert f'layout="{layout}"' in found, text
                assert (width, ranks) not in ((8, 13), (10, 13))
            if width <= 10:
                assert fc.read_board(text, layout=layout).columns == columns


@pytest.mark.parametrize("width", [5, 6])
def test_a_question_shows_both_boards_and_the_rules_answer_it(width):
    board = fc.deal(1, rules=fc.Rules(columns=width))
    text = text_of(board.columns, "rows")
    with pytest.raises(fc.InvalidBoardError, match="more than one board") as caught:
        fc.read_board(text)
    assert str(board) in str(caught.value)
    assert str(fc.read_board(text, layout="patsolve")) in str(caught.value)
    assert fc.read_board(text, rules=board.rules) == board


@pytest.mark.parametrize("width", [4, 5, 6, 9])
def test_rows_behind_colons_are_no_columns_that_play_could_not_reach(width):
    columns = dealt(width, 0)
    if width == 4:  # Its 13 lines are a deal too.
        with pytest.raises(fc.InvalidBoardError, match="13 columns"):
            fc.read_board(text_of(columns, "rows", prefix=": "))
    else:
        assert fc.read_board(text_of(columns, "rows", prefix=": ")).columns == columns
    assert fc.read_board(text_of(columns, "columns", prefix=": ")).columns == columns
