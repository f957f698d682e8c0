"""Cards that a text lacks are never taken to be home, but the error says how to put them there."""

import json
import re

import pytest

import freecell_widget as fc
from freecell_widget.formats.boards import UnsaidHomeError

from .writers import WRITERS

LINE = fc.solve(25904).solution
BOARDS = [board for board in LINE.boards[::6] if any(board.foundations) and not board.empty_columns]


def without_home(form, board):
    lines = WRITERS[form][0](board)
    if form == "json":
        return json.dumps({k: v for k, v in json.loads(lines[0]).items() if k != "foundations"})
    if form == "screen":
        return "\n".join([" ".join([*lines[0].split()[:4], *"----"]), *lines[1:]])
    return "\n".join(line for line in lines if not re.match(r"Foundations|F\d", line))


def as_advised(text, message):
    if match := re.search('the line "(.*)" at the top', message):
        if "in place of any such line" in message:
            text = re.sub("Foundations.*\n", "", text)
        return f"{match[1]}\n{text}"
    if match := re.search("with (.*) in the top row", message):
        places = [*match[1].split(), *"----"][:4]
        return text.replace("- - - -\n", " ".join(places) + "\n", 1)
    return "{" + re.search(r'"foundations": \[.*\]', message)[0] + ", " + text[1:]


@pytest.mark.parametrize("form", WRITERS)
def test_the_advice_in_the_error_gives_the_board(form):
    assert len(BOARDS) > 1
    for board in BOARDS:
        text = without_home(form, board)
        with pytest.raises(UnsaidHomeError, match="missing: A") as raised:
            fc.read_board(text)
        assert fc.read_board(as_advised(text, str(raised.value))) == board
        setup = raised.value.setup
        assert (setup.home, setup.rest_sent_home().board) == (frozenset(), board)


def test_the_advice_holds_for_a_text_that_gives_some_foundations():
    text = str(fc.deal(617)).replace("AD ", "")
    with pytest.raises(UnsaidHomeError) as raised:
        fc.read_board(text)
    assert fc.read_board(as_advised(text, str(raised.value))).foundations == (0, 1, 0, 0)


def test_a_card_that_is_twice_on_a_line_names_that_line():
    with pytest.raises(fc.InvalidBoardError, match=r"AD is twice on line 4\.$"):
        fc.read_board(str(fc.deal(617)).replace("AD", "AD AD"))


@pytest.mark.parametrize(("old", "new"), [("2S ", ""), ("AS", "KS")])
def test_cards_that_cannot_be_home_get_no_such_advice(old, new):
    with pytest.raises(fc.InvalidBoardError, match="missing") as raised:
        fc.read_board(str(fc.deal(617)).replace(old, new))
    assert "foundations" not in str(raised.value)


def test_the_constructor_names_its_own_option():
    with pytest.raises(fc.InvalidBoardError, match=r"foundations=\(13, 13, 11, 12\)"):
        fc.Board(["KS QH", "KH", "", ""], foundations=(13, 2, 0, 0), rules=fc.Rules(columns=4))
