import random

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

import freecell_widget as fc

GAMES = {
    "freecell": fc.FREECELL,
    "bakers_game": fc.BAKERS_GAME,
    "eight_off": fc.EIGHT_OFF,
    "seahaven_towers": fc.SEAHAVEN,
}
EDGES = [1, 617, 32_000, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**32 + 2**31, 2**33 - 1]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rules"), GAMES.items())
def test_deals_agree_with_pysol_cards(name, rules):
    for number in EDGES + random.Random(name).sample(range(1, 2**33), 200):
        text = Game(name, number, RandomBase.DEALS_MS).calc_layout_string(CardRenderer(True))
        assert fc.read_board(text, rules=rules) == fc.deal(number, rules=rules), number


@pytest.mark.parametrize("number", [0, -1, 2**33, 1.5, "617", None, True, 10**5000], ids=type)
def test_a_bad_deal_number_is_refused_with_the_range(number):
    with pytest.raises(fc.FreeCellError, match="from 1 to 8,589,934,591"):
        fc.deal(number)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": 3}, "columns must be a whole number from 4 to 10"),
        ({"cells": 11}, "cells must be a whole number from 0 to 10"),
        ({"ranks": 0}, "ranks must be a whole number from 1 to 13"),
        ({"by_suit": "yes"}, "by_suit must be True or False"),
        ({"cells": 2, "dealt_cells": "c"}, r"cells of this game \(a b\)"),
        ({"dealt_cells": "aa"}, "at most once"),
        ({"ranks": 1, "cells": 5, "dealt_cells": "abcde"}, "4 cards cannot fill 5 cells"),
    ],
)
def test_impossible_rules_are_refused(options, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.Rules(**options)
