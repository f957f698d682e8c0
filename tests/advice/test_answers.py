"""Whatever an answer says is true, and its plan can be followed in any app."""

import random
import re

import pytest

import freecell_widget as fc
from freecell_widget.advice import answers
from freecell_widget.advice.answer_wording import explanation, headline, turns_of, way_back_text
from freecell_widget.advice.answers import answer, way_back
from freecell_widget.model.setup import Setup

from ..positions import NAMED, tight_boards, wander
from ..solver.plain import can_win
from .claims import Position, claims
from .other_app import APPS, follow, stuck_game, undone
from .outcome_claims import consequence_faults
from .plain_table import Table

LOST = fc.Line(1206, "2a 2b 2c 1d").end


def answer_for(board, *known):
    return answer(Setup.of(board), known)


def check_plan(board):
    """Return whether the answer asks for an app's autoplay to be turned off."""
    found = answer_for(board)
    if found.plan is None:
        return None
    turns, warns = list(turns_of(found.plan)), "turn that off" in " ".join(explanation(found))
    texts = [f"{turn.text} {turn.aside}" for turn in turns]
    assert warns == any("Do not send" in text for text in texts)
    for name, app in APPS.items():
        if not (warns and name == "all"):
            *tables, end = follow(board, texts, app)
            assert not end.cards, (name, board)
            for turn, table in zip(turns, tables, strict=True):  # The picture is the app's too.
                shown = Table.of(found.plan.boards[turn.start])
                assert not turn.number or (table.columns, table.key) == (shown.columns, shown.key)
    positions = list(map(Position, found.plan.boards))
    for turn in turns:
        if turn.number:
            assert all(dict(claims(turn.text, positions[turn.start :])).values()), turn
    assert [t.number for t in turns if t.number] == list(range(1, found.plan.move_count + 1))
    return warns


@pytest.mark.slow
@pytest.mark.parametrize("rules", NAMED, ids=repr)
def test_a_plan_wins_whatever_the_app_sends_home(rules):
    numbers = range(1, 13 if rules == fc.FREECELL else 5)
    boards = [wander(fc.deal(n, rules=rules), n % 4 * 4, random.Random(n)).end for n in numbers]
    warnings = [check_plan(board) for board in boards]
    assert warnings.count(False) >= len(boards) / 2


@pytest.mark.slow
def test_tight_positions_get_the_true_verdict_and_a_true_reason():
    results = []
    for board in tight_boards(fc.FREECELL, 60):
        found = answer_for(board)
        assert headline(found).startswith("Yes" if can_win(board) else "No, your position")
        results.append(check_plan(board))
        if found.plan is None:
            first, why = explanation(found)[0].split(". ", 1)
            assert (first == "No move is left") == (not board.legal_moves())
            assert not consequence_faults(why, board)
    assert set(results) == {None, False}


def test_a_card_that_must_wait_is_named():
    columns = "5S TS 4C JD 7S,QC 8C QH TC 7H TD 9S 8D,2C 9H 3S KC 7D,AS 4D AC 7C JS 8H,3H QD KS 2H"
    columns += ",8S 5C QS JC JH 3D,5D 9D 4S 5H 6D,6H KD 6C 6S 4H 3C 2D"
    assert check_plan(fc.Board(columns.split(","), cells="KH TH 2S 9C", foundations=(0, 1, 1, 0)))


def test_only_a_fresh_deal_is_spoken_of_as_a_deal():
    typed = [fc.read_board(str(fc.deal(number))) for number in (11982, 25904)]
    assert [headline(answer_for(board)) for board in typed] == [
        "No, deal 11982 cannot be won.",
        "Yes, deal 25904 can be won.",
    ]
    found = answer_for(LOST)
    assert "deal" not in " ".join([headline(found), *explanation(found)])


def test_a_search_that_runs_out_claims_nothing(monkeypatch):
    monkeypatch.setattr(answers, "SECONDS", 1e-9)
    assert headline(answer_for(fc.deal(11982))).startswith("It is not known whether")


@pytest.mark.slow
def test_the_way_back_leads_to_a_position_that_can_be_won():
    games = [stuck_game(fc.deal(number), slips=0.7) for number in range(1, 13)]
    games = [game for game in games if fc.solve(game.end, goal="fast").verdict == "unsolvable"]
    reached = []
    for game in games:
        for earlier in (game.start, game.boards[len(game.moves) // 4]):
            back = way_back(earlier, game.end)
            advice = way_back_text(back)[0]
            assert back.verdict == fc.solve(earlier, goal="fast").verdict
            if back.verdict == "unsolvable":
                assert advice.endswith("cannot be won either.")
                continue
            _, tables = Table.of(back.route.start).read(" ".join(map(str, back.route)))
            assert (tables[0].key, tables[-1]) == (Table.of(earlier).key, Table.of(game.end))
            assert Table.of(back.board).key in [table.key for table in tables]
            assert fc.solve(back.board, goal="fast").verdict == "solved"
            assert fc.solve(back.route.boards[back.at + 1], goal="fast").verdict == "unsolvable"
            assert (back.at > 0) == advice.startswith("Undo until the")
            reached.append(fc.solve(undone(game, advice), goal="fast").verdict == "solved")
    assert len(reached) >= 10
    assert sum(reached) >= 0.8 * len(reached)


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        (fc.deal(1207), "did not come from deal 1207"),
        (LOST, "the same position"),
        (fc.deal(1206, rules=fc.BAKERS_GAME), "Baker's Game"),
    ],
)
def test_another_game_is_no_way_back(earlier, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        way_back(earlier, LOST)
    assert answer_for(LOST, earlier).way_back is None


def test_a_deal_that_cannot_be_won_has_no_way_back():
    back = way_back(fc.deal(11982), fc.deal(11982).play("1a"))
    assert way_back_text(back) == ["Deal 11982 cannot be won either.", "No Undo will help."]


def test_cards_that_were_filled_in_get_no_plain_verdict():
    setup = Setup(fc.Rules(columns=4, cells=1, ranks=5)).with_pile("1", "AS 5H").tucked()
    setup = setup.without(setup.guessed).filled(random.Random(1))
    found, rng = answer(setup), random.Random(0)
    wins = sum(can_win(s.board) for s in [setup, *(setup.reshuffled(rng) for _ in range(19))])
    assert headline(found) == "That depends on the cards that were filled in."
    assert re.search(f"Of 20 layouts that were tried, {wins} can be won", explanation(found)[0])
