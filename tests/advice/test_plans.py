"""Each goal and each sentence is read back from its words, and checked against the boards."""

import random
import re
from itertools import pairwise
from statistics import mean

import pytest

import freecell_widget as fc
from freecell_widget.advice.plans import sentences

from ..positions import NAMED, wander

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"


def named(text):
    return [fc.Card(label) for label in re.findall(CARD, text)]


def holds(goal, board):
    cards, columns = named(goal), board.columns
    if goal.startswith(("Free", "Uncover")):
        return not any(card in column[:-1] for card in cards for column in columns)
    if goal.startswith("Empty column"):
        return not board.piles[goal.split()[-1]]
    if goal.startswith("Build a run"):
        runs = (c[c.index(cards[0]) : c.index(cards[1]) + 1] for c in columns if {*cards} <= {*c})
        return any(run and all(board.rules.builds(b, a) for a, b in pairwise(run)) for run in runs)
    if "from the cells onto" in goal:
        run = (cards[-1], *cards[:-1])
        return any(c[at : at + len(run)] == run for c in columns for at in range(len(c)))
    if goal == "Clear the cells":
        return not any(board.cells)
    if goal.startswith("Send"):  # "Send the last" names no card.
        return board.is_home(cards[0]) if cards else board.is_won
    assert goal.startswith("Move the"), goal
    return cards[0] in board.piles[goal.split()[-1]]


def lines_of(rules):
    for number in range(1, 9):
        board = fc.deal(number, rules=rules)
        yield wander(board, 40, random.Random(number))
        yield from filter(None, (fc.solve(board, goal=g).solution for g in ("fast", "natural")))


@pytest.mark.slow
@pytest.mark.parametrize("rules", NAMED, ids=repr)
def test_stages_cover_the_line_and_each_reaches_its_goal(rules):
    for line in lines_of(rules):
        stages = fc.explain(line)
        assert [0, *(s.stop for s in stages)] == [*(s.start for s in stages), len(line.moves)]
        for stage in stages:
            start, end = line.boards[stage.start], line.boards[stage.stop]
            assert holds(stage.text, end), stage
            assert not holds(stage.text, start), stage
            if stage.text.startswith(("Free", "Uncover")):
                piles = re.findall(r"\d+", stage.text.partition("column")[2])
                assert {p for p in start.piles if {*start.piles[p]} & {*named(stage.text)}} == {
                    *piles
                }


@pytest.mark.parametrize("rules", NAMED, ids=repr)
@pytest.mark.slow
def test_a_sentence_is_true_of_the_board_and_of_what_follows(rules):
    for line in lines_of(rules):
        for at, text in enumerate(sentences(line, fc.explain(line))):
            after, later = line.boards[at + 1], line.boards[at + 1 :]
            if found := re.search(rf"leaves (\d+) cards? on the ({CARD})", text):
                assert after.depth(found[2]) == int(found[1]), text
            if found := re.search(r"leaves (\d+) cards? in column (\d+)", text):
                assert len(after.piles[found[2]]) == int(found[1]), text
            if found := re.search(rf"to (?:free|uncover) the ({CARD})", text):
                assert after.depth(found[1]) == 0, text
            if found := re.search(r"to (?:empty|clear) column (\d+)", text):
                assert not after.piles[found[1]], text
            if found := re.search(rf"({CARD}), which will (take|go on) the ({CARD})", text):
                pair = tuple(named(found[0])[:: 1 if found[2] == "take" else -1])
                assert any(pair in pairwise(c) for board in later for c in board.columns), text


@pytest.mark.slow
def test_a_natural_line_has_a_handful_of_stages():
    counts = [len(fc.explain(fc.solve(number, goal="natural"))) for number in range(1, 21)]
    assert 4 <= mean(counts) <= 8


def test_an_empty_line_has_no_stages_and_anything_else_is_refused():
    assert fc.explain(fc.Line(1)) == []
    with pytest.raises(fc.FreeCellError, match="Expected a Line"):
        fc.explain("6a 6b")


@pytest.mark.parametrize("number", [1, 7, 617])
def test_the_goal_of_the_hints_stays_until_it_is_reached(number):
    game, plan = fc.Game(number), None
    while (hint := game.hint()).move:
        assert plan in (None, hint.plan) or holds(plan[:-1], game.board)
        assert not holds(hint.plan[:-1], game.board) or hint.move.target == "h"
        plan = hint.plan
        game.play(hint.move)
    assert game.board.is_won


def test_the_goal_outlasts_a_move_of_the_player_s_own():
    game = fc.Game(1)
    hint = game.hint()
    game.play("6d" if hint.move.source == "6" else "6a")
    assert game.hint().plan == hint.plan
