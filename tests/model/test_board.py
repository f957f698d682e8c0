import copy
import itertools

import pytest
from hypothesis import given

import freecell_widget as fc

from ..positions import boards, layout, lines

RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H"


@given(lines())
def test_every_card_is_always_there_once(line):
    for board in line.boards:
        out = [card for cards in board.piles.values() for card in cards]
        assert not any(map(board.is_home, out))
        assert len(set(out)) + sum(board.foundations) == 4 * board.rules.ranks
        assert len(out) == len(set(out))


@given(boards)
def test_legal_moves_are_exactly_those_without_a_reason_against(board):
    piles = list(board.piles)
    every = (fc.Move(*move) for move in itertools.product(piles, [*piles, "h"], range(1, 14)))
    assert {move for move in every if board.why_not(move) is None} == set(board.legal_moves())


@given(boards)
def test_each_run_move_expands_into_legal_single_moves(board):
    for move in board.legal_moves():
        line = fc.Line(board, [move])
        assert line.expand().end == line.end
        assert {step.count for step in line.expand()} == {1}


@given(lines())
def test_text_and_repr_round_trip(line):
    board = line.end
    assert fc.read_board(str(board), rules=board.rules) == board
    assert fc.read_line(str(line), line.start, dialect="explicit") == line
    guessed = fc.read_line(str(line), line.start)
    assert guessed == line or (guessed.end.is_won and not board.is_won)
    assert eval(repr(board), vars(fc)) == board == copy.deepcopy(board)
    assert eval(repr(line), vars(fc)) == line


@pytest.mark.parametrize(
    ("free", "empty", "onto_card", "to_empty"),
    [(0, 1, 2, 1), (2, 1, 6, 3), (1, 2, 8, 4), (0, 3, 8, 4), (3, 1, 8, 4), (4, 1, 10, 5)],
)
def test_the_run_limit_doubles_for_each_empty_column_but_the_destination(
    free, empty, onto_card, to_empty
):
    others = ["2C", "2D", "3C", "3D", "4C", "4D"][: 6 - empty]
    board = layout(RUN, *others, rules=fc.Rules(cells=free))
    assert (board.run_limit(), board.run_limit(to_empty=True)) == (onto_card, to_empty)
    counts = {
        move.count for move in board.legal_moves() if (move.source, move.target) == ("1", "7")
    }
    assert counts == set(range(1, to_empty + 1))


def test_a_long_run_is_carried_in_the_fewest_steps():
    board = layout("QH JS TH 9S 8H 7S 6H 5S", "KS", "2C", "2D", "3C", rules=fc.Rules(cells=1))
    line = fc.Line(board, "12")
    assert (line.moves[0].count, line.move_count, line.step_count) == (8, 1, 27)


def test_where_only_kings_fill_a_column_it_is_no_room_for_a_run():
    board = layout("9S 8S 7S", "TS", rules=fc.Rules(cells=1, by_suit=True, kings_only=True))
    assert board.why_not("12") == "Only 2 cards can move at once, not 3, with 1 empty cell."
    assert board.why_not("13") == "An empty column takes only a king, not the 7♠."


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("12", "The K♠ takes a red queen, not the J♦."),
        ("1h", "The foundation needs the A♦ next, not the J♦."),
        ("a1", "Cell a is empty."),
        ("1a 2a", "That cell already holds the J♦."),
        ("19", "This game has no column 9."),
        ("1e", "This game has no cell e."),
        ("11", "The J♦ is already in column 1."),
        ("12v2", "The 4♠ is covered by cards that are not in sequence with it."),
        ("83 3av2", "A cell holds only one card."),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(fc.IllegalMoveError) as caught:
        fc.deal(617).play(moves)
    assert str(caught.value) == reason


@pytest.mark.parametrize(
    "move", ["6", "h1", "1i", "12v0", "12vf", "0a", "\uff11a", 12, None, [None]]
)
def test_unreadable_moves_have_their_own_error(move):
    with pytest.raises(fc.InvalidMoveError):
        fc.deal(1).play(move)


def test_notation_counts_only_runs_to_empty_columns():
    board = layout(RUN, "7C", rules=fc.Rules(columns=10))
    assert str(fc.Line(board, "12 13v4 10a 39v2")) == "12 13v4 10a 39v2"
    assert [move.count for move in fc.Line(board, "12 13")] == [3, 1]


def test_a_line_names_the_move_that_is_wrong():
    with pytest.raises(fc.IllegalMoveError, match=r"Move 2 \(2a\): That cell"):
        fc.Line(617, "1a 2a")


def test_a_board_is_immutable_and_the_ace_of_clubs_is_a_card():
    board = fc.deal(1).play("6a 6b 6c")
    assert board.piles["c"] == (fc.Card("AC"),)
    assert fc.Card("AC")
    with pytest.raises(AttributeError):
        board.cells = ()


def test_a_card_formats_as_its_name_and_a_board_loses_no_part():
    assert f"{fc.Card('TD'):>3}" == " TD"
    with pytest.raises(AttributeError, match="never changes"):
        del fc.deal(1).number


@pytest.mark.parametrize("spell", [str, lambda card: card.label, lambda card: str(card).lower()])
def test_wherever_a_card_is_expected_its_text_works(spell):
    board = fc.deal(1).play("6a 6b 6h")
    cards = [card for pile in board.piles.values() for card in pile]
    for card in cards:
        for ask in (fc.Card, board.depth, board.is_home, board.is_next, board.is_safe):
            assert ask(spell(card)) == ask(card)
        for rules in (fc.FREECELL, fc.BAKERS_GAME):
            assert [rules.builds(spell(card), spell(on)) for on in cards] == [
                rules.builds(card, on) for on in cards
            ]
    columns = [" ".join(map(spell, column)) for column in board.columns]
    cells = [card and spell(card) for card in board.cells]
    assert fc.Board(columns, cells=cells, foundations=board.foundations) == board
    with pytest.raises(fc.FreeCellError, match="not a card"):
        fc.FREECELL.builds("AS", None)
