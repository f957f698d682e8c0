"""The search for goals is held to a plain one, with no bound and no card sent home for it."""

import random

import pytest

import freecell_widget as fc
from freecell_widget.course.goal_search import GoalSearch
from freecell_widget.course.goals import Goal
from freecell_widget.model.cards import DECK

from ..positions import wander


def fewest_moves(board, goal, most):
    level, seen = [board], {board}
    for count in range(most + 1):
        for position in level:  # The list grows with what sending cards home leads to.
            if goal.is_met(position):
                return count
            homes = (position.play(m) for m in position.legal_moves() if m.target == "h")
            level += [b for b in homes if b not in seen and not seen.add(b)]
        afters = (position.play(m) for position in level for m in position.legal_moves())
        level = [b for b in afters if b not in seen and not seen.add(b)]
    return None


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"by_suit": True}, {"kings_only": True}])
def test_the_shortest_way_is_as_short_as_a_plain_search_finds(options):
    rng, found = random.Random(1), set()
    for number in range(1, 70):
        start = fc.deal(number, rules=fc.Rules(columns=4, cells=2, ranks=4, **options))
        board = wander(start, rng.randrange(8), rng).end
        kind = rng.choice(["home", "all", "empty", "cells", "win"])
        goal = Goal.of(kind, board, rng.sample(DECK[:12], 2), rng.randrange(3))
        way = GoalSearch(goal).shortest_way(board, 3)
        assert (way and way.move_count) == fewest_moves(board, goal, 3)
        found.add(way and way.move_count)
    assert found == {None, 0, 1, 2, 3}
