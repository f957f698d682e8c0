"""A reason is true of the bad move, and false of the good ones."""

import random
import re

import pytest

import freecell_widget as fc

from ..positions import wander

pytestmark = pytest.mark.slow

# Each visible fault, as a test of the boards before and after a move.
FAULTS = {
    "fills the last free cell": lambda a, b: a.free_cells > b.free_cells == 0,
    "fills the only empty column": lambda a, b: a.empty_columns > b.empty_columns == 0,
    "uses up a cell": lambda a, b: a.free_cells > b.free_cells,
    "Once it is home": lambda a, b: (
        not all(a.is_safe(card) for card in a.next_cards if b.is_home(card))
    ),
    "It puts a run of": lambda a, b: any(
        len(b.run(n)) > max(b.run_limit(), 2, len(a.run(n)))
        and len(b.run(n)) < len(b.piles[n])
        and min(b.piles[n][: -len(b.run(n))]).rank < b.run(n)[0].rank
        for n in "12345678"
    ),
    "It leaves the needed": lambda a, b: any(b.depth(c) > a.depth(c) for c in a.next_cards),
}


@pytest.fixture(scope="module")
def tables():
    boards = (wander(fc.deal(n), 3 + n % 9, random.Random(n)).end for n in range(1, 130))
    return [(board, fc.judge(board, max_states=50_000).query("distinct")) for board in boards]


def test_a_visible_fault_is_true_of_the_move_and_of_no_good_one(tables):
    checked = 0
    for board, table in tables:
        for bad in table[table.reason != ""].itertuples():
            good = table.verdict == "winning" if bad.verdict == "losing" else table.reason == ""
            for words, is_true in FAULTS.items():
                if words in bad.reason:
                    checked += 1
                    assert is_true(board, board.play(bad.move))
                    assert not any(is_true(board, board.play(m)) for m in table.move[good])
    assert checked > 20


def test_every_losing_move_is_told_by_what_it_shuts_in(tables):
    losing = [(b, row) for b, t in tables for row in t[t.verdict == "losing"].itertuples()]
    assert len(losing) > 20
    for board, row in losing:
        assert row.chance == 0
        if said := re.search(r"The ([^.]*) can never be uncovered", row.reason):
            shut = {card.label for card in fc.solve(board.play(row.move)).obstacle.cards}
            assert set(re.split(", | and ", said[1])) <= shut
        else:
            assert "No line" in row.reason


def test_the_best_move_has_no_reason_and_a_chance_is_that_after_the_move(tables):
    for board, table in tables:
        if table.chance.any():
            best = table.loc[table.chance.idxmax()]
            assert (best.reason, best.chance) == ("", fc.win_chance(board.play(best.move)))


def test_a_review_shows_where_a_won_game_was_nearly_lost():
    reviews = [fc.review(fc.solve(number, goal="fast").solution) for number in (7, 9)]
    assert sum(len(review.risks) for review in reviews) >= 2
    for review in reviews:
        assert review.chances[-1] == 1
        for note in review.risks:
            board = review.line.boards[note.index]
            before, after = review.chances[note.index : note.index + 2]
            assert before - after > 0.1
            assert f"simulated player's chance falls from {before:.0%} to {after:.0%}" in note.text
            assert all(fc.win_chance(board.play(move)) > after for move in note.better)


def test_a_losing_move_comes_with_its_cards_its_best_try_and_better_moves():
    review = fc.review(fc.Line(617, "83 1a 2b 3c 5d"))
    note, lost = review.notes[-1], review.line.end
    assert note.shut_in == fc.solve(lost).obstacle.cards != ()
    assert note.best_try.start == lost
    assert 0 < len(note.better) <= 3
    assert set(note.better) <= set(review.alternatives)


def test_a_safe_card_home_is_never_blamed_and_a_lost_game_says_that_it_is_lost():
    assert set(
        fc.judge(fc.deal(2, rules=fc.EIGHT_OFF)).query("kind == 'safe card home'").reason
    ) == {""}
    assert fc.judge(11982).reason.str.startswith("The game is lost already.").all()
