import pytest
from hypothesis import given
from hypothesis import strategies as st

import freecell_widget as fc
from freecell_widget.formats.links import read_link, write_link

from ..positions import lines


@given(lines(), st.integers(0, 40))
def test_a_link_brings_back_its_position_and_moves(line, skipped):
    skipped = min(skipped, len(line.moves))
    line = fc.Line(line.boards[skipped], line.moves[skipped:])
    read = read_link(write_link(line.start, line))
    assert (read.boards, read.start.number) == (line.boards, line.start.number)


def test_links_that_people_have_go_on_working():
    assert read_link("deal=617&moves=83+53&utm_source=chat") == fc.Line(617, "83 53")
    link = "board=Foundations:+H-0+C-0+D-0+S-0/Freecells:+-/:+AC/:+AD/:+AH/:+AS"
    board = read_link(f"{link}&rules=FreeCell,+4+columns,+1+cell,+4+cards").start
    assert board == fc.Board(
        [["AC"], ["AD"], ["AH"], ["AS"]], rules=fc.Rules(columns=4, cells=1, ranks=1)
    )


@pytest.mark.parametrize("end", [".", ",", ").", "!", "?", "…", "%22", ".%20"])
def test_the_punctuation_after_a_link_is_no_part_of_it(end):
    position = fc.Line(fc.deal(1, rules=fc.EIGHT_OFF).play("1b"), "")
    for line in (fc.Line(617, ""), fc.Line(617, "83 53"), position):
        assert read_link(write_link(line.start, line) + end) == line


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("moves=83", 'one "deal" or one "board"'),
        ("deal=1&deal=2", 'one "deal" or one "board"'),
        ("deal=1&board=AS", 'one "deal" or one "board"'),
        ("deal=0", "A deal number"),
        ("deal=<b>", "one whole number"),
        ("deal=1&moves=6a+6a", "Move 2"),
        ("deal=1&rules=chess", "not a game"),
        ("board=%FF%00", "board|text"),
        ("deal=1&moves=" + "6a+a6+" * 2_000, "at most 8,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        read_link(link)
