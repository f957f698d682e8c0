import random

import pytest

import freecell_widget as fc
from freecell_widget.advice.mistakes import LESSON_OF
from freecell_widget.advice.move_kinds import move_kind
from freecell_widget.advice.wording import opening

from ..controllers.helpers import play_from, tell, wait_for_jobs
from ..positions import wander
from ..solver.plain import can_win

SMALL = fc.Rules(columns=4, cells=1, ranks=6)


@pytest.mark.slow
def test_every_claim_of_a_review_holds_in_a_plain_search():
    kinds = set()
    for number in range(1, 120):
        line = wander(fc.deal(number, rules=SMALL), 10, random.Random(number))
        review, won = fc.review(line), [can_win(board) for board in line.boards]
        assert [verdict == "solved" for verdict in review.verdicts] == won
        assert review.losing_move == (won.index(False) - 1 if won[0] and not won[-1] else None)
        for note in review.notes:
            board, move = line.boards[note.index], line.moves[note.index]
            kinds.add(note.kind)
            if note.kind == "losing":
                assert all(can_win(board.play(other)) for other in review.alternatives)
                assert review.alternatives
                assert note.lesson in (None, LESSON_OF.get(move_kind(board, move)))
            elif note.kind == "only":
                table = fc.judge(board)
                assert (table.verdict[table.distinct] == "winning").sum() == 1
            else:
                assert "The solver found" in note.text
                assert review.to_go[note.index + 1] + 1 - review.to_go[note.index] >= note.cost >= 2
    assert kinds == {"losing", "only", "detour"}


@pytest.mark.slow
def test_a_won_game_has_its_worst_detours_and_no_losing_move():
    review = fc.review(fc.read_line(str(fc.solve(1, goal="fast").solution), 1))
    assert review.losing_move is None
    assert 1 <= sum(note.kind == "detour" for note in review.notes) <= 3
    assert review.summary.startswith("Won in")


def test_what_is_not_proved_is_called_unknown():
    review = fc.review(fc.Line(617, "1a"), max_states=3)
    assert (review.losing_move, review.notes, set(review.verdicts)) == (None, (), {"unknown"})
    assert "not known" in review.summary
    assert "from the start" in fc.review(fc.Line(11982, "1a")).summary
    with pytest.raises(fc.FreeCellError, match="Expected a Game"):
        fc.review("1a 2b")


def test_the_table_reviews_and_goes_back_to_just_before_the_mistake():
    table = fc.Table(617)
    table.game.play("1a 2b 3c 5d")
    line, at = table.game.line, fc.review(table.game.line).losing_move
    tell(table, do="review", choice="review")
    wait_for_jobs()
    assert (table._frame["replay"]["line"]["review"]["first"], table.game.assisted) == (at, True)
    play_from(table, at)
    assert (table.game.board, table.game.can_redo) == (line.boards[at], True)


def test_the_coach_is_off_at_first_and_never_speaks_of_an_older_position():
    table, seen = fc.Table(617), []
    assert (table.coach, table._frame["coach"], table.game.assisted) == (False, None, False)
    table.observe(lambda change: seen.append((table.game.board, change.new["coach"])), "_frame")
    table.coach = True
    for move in ("1a", "2b", "3c", "5d"):
        table.game.play(move)
        if move in ("1a", "5d"):
            wait_for_jobs()
    advised = [(board, advice) for board, advice in seen if advice and advice["final"]]
    assert {advice["verdict"] for _, advice in advised} == {"winning", "losing"}
    for board, advice in advised:
        table_of_moves = fc.judge(board)
        grades = [grade for targets in advice["moves"].values() for grade in targets.values()]
        assert advice["chance"] == fc.win_chance(board)
        for grade, row in zip(grades, table_of_moves.itertuples(), strict=True):
            assert (grade == "losing") == (row.verdict == "losing")
            assert (grade in ("losing", "risky")) == bool(row.reason)
            assert grade != "best" or row.chance == table_of_moves.chance.max()
    assert table.game.assisted


def test_advice_can_be_followed_from_the_position_that_it_marks():
    board = fc.Line(1, "6a 6b").end
    assert (
        opening(fc.Line(board, "6h 6h 1c"))
        == "send home the A♣ and A♠, then move the 6♠ to a free cell"
    )


@pytest.mark.slow
def test_a_lesson_is_named_only_if_every_winning_move_heeds_it():
    named = 0
    for number in range(1, 80):
        line = wander(fc.deal(number), 12, random.Random(number))
        if fc.solve(line.end, goal="fast").solution:
            continue  # It has no losing move, and a review is slow.
        for note in (n for n in fc.review(line).notes if n.kind == "losing" and n.lesson):
            board, named = line.boards[note.index], named + 1
            kinds = fc.judge(board).query("distinct and verdict == 'winning'").kind
            assert note.lesson == LESSON_OF[move_kind(board, line.moves[note.index])]
            assert note.lesson not in map(LESSON_OF.get, kinds)
    assert named
