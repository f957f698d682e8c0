import textwrap
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell_widget as fc
from freecell_widget.formats import solutions
from freecell_widget.model.notation import notation

from ..positions import layout


def as_a_player_writes(number):
    """A solution without its safe moves home or its run counts."""
    line = fc.solve(number).solution
    return " ".join(
        notation(board, move).partition("v")[0]
        for board, move in zip(line.boards, line.moves, strict=False)
        if not (move.target == "h" and board.is_safe(board.piles[move.source][-1]))
    )


@pytest.mark.parametrize("number", [n for n in range(1, 30) if not fc.Game(n).collect()])
def test_a_catalog_solution_wins_whatever_counts_it_needs(number):
    assert fc.read_line(as_a_player_writes(number), number).end.is_won


def test_moves_from_a_program_with_keener_autoplay_win():
    board = fc.Board(
        ["3C 5S 4H", "3S 5H", "2D 5C", "6C 6D 6H 6S 5D 4S 4C 4D 3D"],
        foundations=(2, 1, 3, 2),
        rules=fc.Rules(columns=4, cells=2, ranks=6),
    )
    # The 4♥ is not safe while the black threes are out, but both black twos are home.
    text = "2a 1b 32"
    with pytest.raises(fc.IllegalMoveError):
        fc.read_line(text, board, dialect="catalog")
    line = fc.read_line(text, board)
    assert str(line).startswith("2a 1h 2h 1b 1h 32")
    assert line.end.is_won


@pytest.mark.parametrize("width", [2, 12, 30, 500])
@pytest.mark.parametrize("form", ["ours", "columns", "rows"])
def test_each_reader_takes_its_own_part_of_a_message(form, width):
    for line in (fc.solve(1).solution, fc.Line(fc.deal(1).play("6a 6b"), "6h 6h bh 1b")):
        start = line.start
        piles = start.columns if form == "columns" else zip_longest(*start.columns)
        bare = [" ".join(str(card or "-") for card in pile) for pile in piles]
        board = str(start) if form == "ours" else "\n".join(str(start).splitlines()[:2] + bare)
        moves = textwrap.fill(str(line), width, break_long_words=False)
        for text in (f"Hello,\n\n{board}\n\nMy moves:\n{moves}\n\nAda", f"{moves}\n\n{board}"):
            assert fc.read_board(text) == start
            assert fc.read_line(text, start) == line


def test_mistyped_moves_beside_a_board_are_not_passed_over():
    board = "\n".join(" ".join(map(str, column)) for column in fc.deal(1).columns)
    for text in (f"{board}\n\n1a 2b 6z\n3c 4d a1", "6a 6b\n6h 6s"):
        with pytest.raises(fc.InvalidMoveError, match=r"'6[zs]' is not a move"):
            fc.read_line(text, 1)


def test_a_move_to_an_empty_column_usually_takes_cells_plus_one():
    board = layout("2C 2D 2H 2S KS QH JS TH", "", "AC AD AH AS KC", rules=fc.Rules(cells=2))
    assert fc.read_line("12", board, dialect="catalog").moves[0].count == 3
    assert fc.read_line("12", board).moves[0].count == 1


def test_safe_cards_do_not_go_before_the_first_move():
    board = fc.deal(1).play("6a 6b")
    assert str(fc.read_line("6c", board, dialect="catalog")).startswith("6c ch")


def test_a_few_moves_after_a_catalog_win_are_passed_over():
    text = as_a_player_writes(1)
    assert fc.read_line(f"{text} 12", 1).end.is_won
    with pytest.raises(fc.IllegalMoveError):
        fc.read_line(f"{text} {text}", 1)


@pytest.mark.parametrize(
    "text",
    [
        "6A 6b  # dig\r\n6h\n",
        "#1 A player\nSolution for deal 1\n1. 6a, 2. 6b, 3. 6h\n\nThanks for reading",
        '```\n"6a";"6b";"6h";;\n```',
        "Deal 12: 6a (to free the ace)\nMove 2: 6-b\n6h.",
        "3D to temp\n2c to temp\nAC out\n",
        "6a! {the 3 of diamonds: 1a is slower} 6b?! {a comment\nof two lines, # 2} 6h!!",
        "6a $7 6b$1 6h!!!",
        '# Saved\n```json\n{\n "wins": false,\n "solution": "6a 6b 6h"\n}\n```',
        "sep=;\rWins; Moves; Steps; Solution\r;;;\rFalse; 2; 3; 6a 6b 6h\r",
        "It wins, I hope, solution below\n6a 6b 6h",
        "F#1 A player\n6a 6b 6F",
        "1|6a|3D|f|\n2|6b|2C|f|\n3|6h|AC|h|\n",
        "3\nfreecell D3\nfreecell C2\nfoundation C1\n",
        "\n\n====\n".join(map(str, fc.Line(1, "6a 6b 6h").boards)),
        "Move a card from stack 5 to freecell 0\n\n====\nMove a card from stack 5 to freecell 1\n"
        "Move a card from stack 5 to the foundations",
    ],
)
def test_every_form_of_the_same_moves(text, tmp_path):
    path = tmp_path / "moves.txt"
    path.write_text(text, "utf-16")
    assert fc.read_line(text, 1) == fc.read_line(path, 1) == fc.Line(1, "6a 6b 6h")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6a 6b 1b 2b", r"Move 4 \(2b\): That cell already holds"),  # explicit fails at move 3
        ("6a\n6z 6h", "Line 2, move 2: '6z' is not a move"),
        ("6a\nand then\n6b", "Line 2, move 2: 'and' is not a move"),
        ("6a\n6b then the ace", "Line 2, move 3: 'then'"),
        ("First play 6a\n6b", "Line 1, move 1: 'first'"),
        ("6a 6b\n6 home", "Line 2, move 3: '6'"),
        ("3D to temp\nAC out", r"Move 2 \(AC out\): The A♣ is not exposed"),
        ("3D to temp\n2C to the moon", "Line 2, move 2: cannot read"),
        ("Move 2 cards from stack 0 to stack 1", "Move 1 .* covered"),
        ("I could not solve this game.", "no moves in this text"),
        ("1a a1 " * 5_001, "the limit is 10,000"),
        ("1a " * 700_000, "the limit is 2,000,000"),
        ("ab " * 600_000, "the limit is 10,000"),
        ("word\n" * 40_001, "the limit is 40,000"),
        (str(fc.deal(1)), "only a board"),
        (f"{fc.deal(2)}\n\n{fc.deal(2).play('1a')}", "starts from another position"),
        (f"{fc.deal(1)}\n\n{fc.deal(1).play('1a 2b')}", "No legal move leads to this board"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_line_is_refused_at_the_furthest_move(text, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.read_line(text, 1)


def test_the_search_over_readings_is_linear(monkeypatch):
    board = layout("KS QH JS TH 9S 8H 7S 6H", "", "", "", "", "AC AD AH AS 2C 2D KC")
    calls, meanings = [], solutions.meanings
    monkeypatch.setattr(solutions, "meanings", lambda *args: calls.append(1) or meanings(*args))
    assert fc.read_line("12 23 34 45 51 " * 40, board, dialect="catalog").move_count == 200
    assert 200 < len(calls) <= 200 * (solutions.MAX_READINGS + 13)


def test_zero_is_the_tenth_column_where_there_are_ten():
    board = fc.deal(1, rules=fc.SEAHAVEN)
    assert fc.read_line("0a", board) == fc.Line(board, "10a")


def test_f_is_a_cell_in_a_game_that_has_six():
    board = fc.deal(1, rules=fc.Rules(cells=6))
    assert fc.read_line("6f", board).end.cells[5] == fc.Card("3D")


PIECES = ["1a", "a1", "27v4", "10h", "6b", " ", " ", "\n", "3D to temp\n", "AC out\n", "0S out\n"]
PIECES += ["3D to XY\n", "Move 99 cards from stack 0 to freecell 77\n", "#", ":", "word", "1."]
PIECES += ["{", "}", "!", "1|6a|3D|f|\n", "stack H4 S5\n", f"{fc.deal(1)}\n", "H-0 C-0 D-0 S-0\n"]


@settings(max_examples=400)
@given(st.text() | st.binary() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_only_our_own_errors_come_out(text):
    with suppress(fc.InvalidMoveError, fc.IllegalMoveError):
        line = fc.read_line(text, 1)
        assert fc.read_line(str(line), 1, dialect="explicit") == line
