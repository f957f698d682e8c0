import random

import pytest

import freecell_widget as fc
from freecell_widget.advice.grader import Grader
from freecell_widget.advice.verdicts import QUICK_STATES, Judge
from freecell_widget.model.board import canonical_key
from freecell_widget.viz.animation import script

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
            board = line.boards[note.index]
            kinds.add(note.kind)
            if note.kind == "losing":
                assert all(can_win(board.play(other)) for other in review.alternatives)
                assert review.alternatives
                assert note.mistake.line.end.is_won
            elif note.kind == "only":
                table = fc.judge(board)
                assert (table.verdict[table.distinct] == "winning").sum() == 1
            else:
                better, later = note.mistake.line, list(map(canonical_key, line.boards))
                stop = len(later) - 1 - later[::-1].index(canonical_key(better.end))
                played = fc.Line(board, line.moves[note.index : stop])
                assert played.move_count - better.move_count >= note.cost >= 1
                assert can_win(better.end)
    assert kinds == {"losing", "only", "detour"}


@pytest.mark.slow
def test_a_won_game_has_its_worst_detours_and_no_losing_move():
    long_win = (
        "56 35 7a 87 8b 8c 8d 8h 6h b8 d8 72 7b 76 74 57 5d 5h 6h b4 52 52 c4 28 a5 2h 2h 2a "
        "72 13 37v2 13 28 1b 1c 1h 17 c7 4h 1h bh 41v3 6b 6c 64 6h 54 c5 63 67 23 2c 27 42v2 "
        "d6 24 17 41v3 4d 45 42 4h 4h ch bh ah 8h 6h dh 7h 8h 3h 8h 7h 8h 7h 3h 3h 7h 7h 3h "
        "3h 3a 3b 3h 3h 8h 8h 5h 5h 8h 7h 1h 2h 7h 8h ah 8h 1h 7h 1h bh 7h 8h "
    )
    review = fc.review(fc.read_line(long_win, 9), player="beginner")
    assert review.losing_move is None
    assert 1 <= sum(note.kind == "detour" for note in review.notes) <= 3
    assert review.summary.startswith("Won in")
    assert review.to_go[-1] == 0 < review.to_go[0] < review.line.move_count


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


@pytest.mark.slow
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
            assert grade == row.grade
    assert table.game.assisted


@pytest.fixture(scope="module")
def taken_back():
    game = fc.Game(1206)
    game.play("2a 2b 2c 3d")
    game.undo(2)
    while hint := game.hint().move:
        game.play(hint)
    return game


@pytest.mark.slow
def test_a_review_opens_on_a_loss_that_was_taken_back(taken_back):
    review = fc.review(taken_back)
    assert review.summary.startswith("You lost the game at move 3, and took it back. Won in")
    assert review.losing_move is None
    (row,) = review.mistakes.itertuples(index=False)
    assert row[:5] == (3, "2c", "??", "32", "place")
    assert (row.lesson, row.undone) == ("places", True)
    moves = taken_back.move_count + 1
    assert review.accuracy == pytest.approx(100 * moves / (moves + 20))
    stepper = fc.Stepper(review)
    shown = stepper._frame["line"]["review"]
    assert (stepper.index, shown["notes"][shown["opensOn"]]["undone"]) == (2, 0)
    assert "(2c??" in str(review.to_study())


@pytest.mark.slow
def test_a_loss_deep_in_a_branch_is_told_once_and_can_be_tried_again():
    table = fc.Table(1206)
    for moves in ("2a 2b 2c", "2a 2b 2d", "8a"):
        table.game.restart()
        table.game.play(moves)
    assert fc.review(table.game).mistakes.query("mark == '??'").number.tolist() == [3]
    tell(table, do="review", choice="review")
    wait_for_jobs()
    replay = table._frame["replay"]
    (note,) = (n for n in replay["line"]["review"]["notes"] if n["kind"] == "losing")
    tell(table, do="follow", replay=replay["id"], index=0, step=0, undone=note["undone"])
    assert str(table.game.line) == "2a 2b"


@pytest.mark.slow
@pytest.mark.parametrize("number", [3, 303, 617, 2024])
def test_a_game_played_by_hints_has_no_marks(number):
    game = fc.Game(number, autoplay=number % 2 == 0)
    while hint := game.hint().move:
        game.play(hint)
    review = fc.review(game)
    assert (review.notes, review.risks, review.accuracy) == ((), (), 100)
    assert review.mistakes.empty


@pytest.mark.slow
def test_risky_moves_and_slides_are_falls_of_the_chance_with_a_better_move():
    kinds = set()
    for number in range(21, 31, 2):
        opening = fc.solve(number, goal="fast").solution.moves[:35]
        review = fc.review(fc.Line(number, opening), player="beginner")
        for note in review.risks:
            kinds.add(note.kind)
            board, move = review.line.boards[note.index], review.line.moves[note.index]
            better = fc.win_chance(board.play(note.mistake.better), player="beginner")
            assert review.chances[note.index + 1] < min(review.chances[note.index], better)
            grade = Grader(board, Judge(QUICK_STATES), "beginner").grade(move)
            assert grade == "risky" or note.kind == "slide"
            if note.slide:
                first, last, high, low = note.slide
                assert (review.chances[first], review.chances[last]) == (high, low)
                assert first <= note.index < last
                assert high - low >= 0.3
    assert kinds == {"risky", "slide"}


def test_no_caption_of_a_bad_move_or_of_a_lost_game_reads_like_advice():
    line = fc.Stepper(fc.review(fc.Line(1206, "2a 2b 2c 3d")))._frame["line"]
    assert [move["text"] for move in line["moves"][2:]] == [
        "The Q♥ goes to a free cell.",
        "The J♠ goes to a free cell.",
    ]
    assert line["stages"][-1] == {"start": 2, "text": "The game is lost"}


def test_a_gif_of_a_review_has_its_verdicts():
    review = fc.review(fc.Line(1206, "2a 2b 2c 3d"))
    for unfolded in (False, True):
        texts = [shot.text for shot in script(review.line, review, unfolded)]
        assert texts[2].startswith("2c?? This loses. The Q♥ goes to a cell, but the J♠")
        assert texts[-1] == review.summary


@pytest.mark.slow
def test_a_gif_shows_a_mistake_that_was_taken_back(taken_back):
    review = fc.review(taken_back)
    shots = script(review.line, review, False)
    assert (shots[2].text[:16], len(shots[2].lit)) == ("2c?? This loses.", 3)
    assert [shot.board for shot in shots[3:5]] == [shots[2].board.play("2c"), shots[2].board]
    assert len(shots) == len(review.line.boards) + 2


def test_the_table_shows_the_verdicts_before_the_chances():
    table, seen = fc.Table(1206), []
    table.game.play("2a 2b 2c")
    table.observe(lambda change: seen.append(change.new["replay"]), "_frame")
    tell(table, do="review", choice="review")
    wait_for_jobs()
    first, *_, last = (replay["line"]["review"] for replay in seen if replay)
    assert (first["chances"], first["accuracy"], first["notes"][0]["kind"]) == ([], None, "losing")
    assert (len(last["chances"]), last["summary"]) == (4, first["summary"])
