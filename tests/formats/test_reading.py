import pytest

import freecell_widget as fc

TEXT = str(fc.deal(617))


@pytest.mark.parametrize("rules", [fc.FREECELL, fc.Rules(columns=6, cells=7, ranks=6)])
def test_the_shape_of_the_game_is_read_from_the_text(rules):
    board = fc.deal(5, rules=rules)
    assert fc.read_board(str(board)) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace("7D", "7H").replace("AD", "AS"), "doubled: AS 7H; missing: AD 7D"),
        (TEXT.replace("7S", "7X"), "Line 4: '7X' is not a card"),
        (TEXT.replace("H-0", "A-H"), "Line 1: 'A-H' is not a foundation"),
        (TEXT.replace("Freecells", "Frecells"), "Line 2: 'frecells' is not a heading"),
        ("", "4 to 10 columns"),
        ("x" * 100_001, "the limit is 100,000"),
        (617, "Expected text"),
    ],
    ids=range(7),
)
def test_a_wrong_board_is_refused_with_its_cause(text, cause):
    with pytest.raises(fc.InvalidBoardError, match=cause):
        fc.read_board(text)


def test_a_line_may_span_lines_and_have_comments():
    assert fc.read_line("6A 6b  # dig\r\n6h\n", 1) == fc.Line(1, "6a 6b 6h")
