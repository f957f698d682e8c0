import random
import threading

import pytest

import freecell_widget as fc

from ..positions import NAMED, wander


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize(
    "board", [1, 617, 1941, 98714, *(fc.deal(1, rules=rules) for rules in NAMED[2:])], ids=repr
)
def test_following_hints_wins_without_going_round_in_a_circle(board, autoplay):
    game = fc.Game(board, autoplay=autoplay)
    seen = {game.board}
    while (hint := game.hint()).kind == "move":
        game.play(hint.move)
        assert game.board not in seen
        seen.add(game.board)
    assert (hint.kind, game.board.is_won, game.assisted) == ("won", True, True)


@pytest.mark.parametrize("number", range(1, 26))
def test_no_card_is_hurried_home_unless_the_next_move_needs_it(number):
    line = fc.solve(number).solution
    for at, (board, move) in enumerate(zip(line.boards, line.moves, strict=False)):
        rest = line.moves[at + 1 :]
        ahead = next((n for n, later in enumerate(rest) if later.target != "h"), None)
        if move.target != "h" or ahead is None or board.is_safe(board.piles[move.source][-1]):
            continue
        with pytest.raises(fc.IllegalMoveError):
            same_cards_moved(board, rest[: ahead + 1], line.boards[at + 1 :])


def same_cards_moved(board, moves, originals):
    for move, original in zip(moves, originals, strict=False):
        for pile in {move.source, move.target} - {"h"}:
            if board.piles[pile] != original.piles[pile]:
                raise fc.IllegalMoveError
        board = board.play(move)


@pytest.mark.slow
def test_a_lost_position_gets_the_least_number_of_undos():
    counts = []
    for number in range(1, 25):
        game = fc.Game(number)
        line = wander(game.board, 25, random.Random(number))
        game.play(line)
        hint = game.hint()
        won = [fc.solve(board, goal="fast").verdict == "solved" for board in line.boards]
        assert (hint.undo_count or 0) == won.count(False)
        if hint.kind == "undo":
            game.undo(hint.undo_count)
            assert game.hint().kind == "move"
            counts.append(hint.undo_count)
    assert len(set(counts)) > 3


def test_11982_cannot_be_won_however_far_it_is_played():
    game = fc.Game(11982)
    game.play("1a 2b")
    hint = game.hint()
    assert (hint.kind, hint.move, hint.undo_count) == ("unwinnable", None, None)
    assert "cannot be won" in hint.text


def test_a_search_that_runs_out_does_not_guess():
    game = fc.Game(fc.deal(982, rules=fc.Rules(cells=2)))
    hint = game.hint(seconds=0.01)
    assert (hint.kind, hint.move, game.assisted) == ("unknown", None, False)
    assert "not known" in hint.text


def test_a_cancelled_hint_is_no_assistance():
    game, cancel = fc.Game(1), threading.Event()
    cancel.set()
    game.hint(cancel=cancel)
    assert not game.assisted
    assert game.hint() == fc.Game(1).hint()
