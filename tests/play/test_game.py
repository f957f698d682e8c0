import copy
import gc
import pickle
import weakref

import pytest
from hypothesis import given

import freecell_widget as fc
from freecell_widget.play import clock

from ..positions import layout, lines


@pytest.fixture
def now(monkeypatch):
    time = [0.0]
    monkeypatch.setattr(clock, "monotonic", lambda: time[0])
    return time


@given(lines())
def test_undo_and_redo_restore_every_position_and_count(line):
    game = fc.Game(line.start)
    states = [(game.board, 0)]
    for move in line:
        game.play(move)
        states.append((game.board, game.move_count))
    assert (game.line, game.move_count) == (line, line.move_count)
    for state in states[-2::-1]:
        assert game.undo()
        assert (game.board, game.move_count) == state
    assert not game.undo()
    for state in states[1:]:
        assert game.redo()
        assert (game.board, game.move_count) == state
    assert not game.redo()


def test_autoplay_keeps_a_card_that_is_still_needed():
    game = fc.Game(layout("2C KC", "3H KS", "2S KH", "3D KD"), autoplay=True)
    game.play("2a")
    assert game.board.is_next(fc.Card("3H"))
    assert game.board.columns[1] == (fc.Card("3H"),)
    game.play("1b")
    assert game.board.columns[1] == (fc.Card("3H"),)
    game.play("3c")
    assert game.board.is_home(fc.Card("3H"))


def test_by_suit_every_playable_card_is_safe():
    game = fc.Game(layout("2C KC", "9H", rules=fc.BAKERS_GAME))
    game.collect()
    assert game.board.is_home(fc.Card("9H"))


def test_one_undo_gets_past_autoplay_and_does_not_set_it_off():
    game = fc.Game(1)
    game.play("6a 6b")
    waiting = game.board
    game.autoplay = True
    game.play("1c")
    assert sum(game.board.foundations) == 3
    game.undo()
    assert game.board == waiting


def test_an_illegal_move_changes_nothing():
    game = fc.Game(617)
    game.play("1a")
    game.undo()
    with pytest.raises(fc.IllegalMoveError, match=r"Move 2 \(2a\)"):
        game.play("1a 2a")
    assert (game.board, game.can_redo) == (fc.deal(617), True)


def test_collect_and_finish_are_one_action_each_and_count_no_moves():
    game = fc.Game(layout("QS KH", "KS", "QD KC", "KD"))
    assert game.collect() == 0
    assert not game.can_undo
    game.finish()
    assert (game.board.is_won, game.move_count, game.can_finish) == (True, 0, False)
    game.undo()
    assert game.board == game.start
    with pytest.raises(fc.IllegalMoveError, match="straight home"):
        fc.Game(1).finish()


def test_the_clock_runs_from_the_first_move_to_the_win(now):
    game = fc.Game(layout("QS KS"))
    now[0] = 100
    game.play("1a")
    now[0] = 130
    game.finish()
    now[0] = 500
    assert game.seconds == 30


def test_restart_resets_the_clock_but_loses_nothing(now):
    game = fc.Game(617)
    game.play("1a 2b")
    now[0] = 30
    game.restart()
    now[0] = 50
    assert (game.board, game.move_count, game.seconds) == (game.start, 0, 0)
    game.redo()
    game.redo()
    assert (str(game.line), game.seconds) == ("1a 2b", 30)
    game.restart()
    game.play("3a")
    assert (game.seconds, game.can_redo) == (0, False)


@pytest.mark.parametrize("number", range(1, 6))
def test_a_line_is_played_as_written_also_with_autoplay(number):
    game, line = fc.Game(number, autoplay=True), fc.solve(number).solution
    game.play(line)
    assert (game.line, game.assisted) == (line, True)


def test_autoplay_follows_a_line_and_a_line_must_start_here():
    game = fc.Game(1, autoplay=True)
    with pytest.raises(fc.IllegalMoveError, match="another position"):
        game.play(fc.Line(2, "1a"))
    game.play(fc.Line(1, "6a 6b"))
    assert str(game.line) == "6a 6b 6h 6h bh"


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_of_a_game_goes_its_own_way(duplicate):
    game = fc.Table(617).game
    game.play("1a")
    other = duplicate(game)
    other.play("2b")
    assert (str(game.line), str(other.line)) == ("1a", "1a 2b")
    assert fc.records(by="game").moves.tolist() == [1]


def test_a_move_after_undo_starts_a_branch_and_destroys_nothing():
    game = fc.Game(1, autoplay=True)
    game.play("6a 6b")
    tried = game.node
    game.undo()
    game.play("1b")
    assert [str(node.move) for node in game.node.parent.variations] == ["6b", "1b"]
    game.go_to(tried)
    assert (str(game.line), game.node) == ("6a 6b 6h 6h bh", tried)
    with pytest.raises(fc.FreeCellError, match="not in this game's tree"):
        game.go_to(fc.Node(1))


def test_going_into_an_action_splits_it_and_redo_makes_the_rest():
    game = fc.Game(1, autoplay=True)
    game.play("6a 6b")
    game.go_to(game.node.parent.parent)
    assert str(game.line) == "6a 6b 6h"
    assert (game.redo(), str(game.line)) == (True, "6a 6b 6h 6h bh")
    assert (game.undo(2), str(game.line)) == (True, "6a")


def test_listeners_hear_each_change_once_until_they_leave():
    game, heard = fc.Game(617), []
    leave = game.subscribe(lambda event: heard.append((event.kind, str(event.before.line))))
    game.play("1a 2b")
    game.undo(), game.redo(), game.redo(), game.restart(), game.undo()
    game.mark_assisted(), game.mark_assisted()
    game.autoplay = True
    leave()
    game.play("3a")
    assert heard == [
        ("play", ""),
        ("undo", "1a 2b"),
        ("redo", "1a"),
        ("restart", "1a 2b"),
        ("assisted", ""),
        ("autoplay", ""),
    ]


def test_a_game_that_is_hinted_and_saved_is_freed():
    game = fc.Game(1, store=True)
    game.play(game.hint().move)
    alive = weakref.ref(game)
    del game
    gc.collect()
    assert alive() is None
