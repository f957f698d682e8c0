import subprocess
import sys

import pytest

import freecell_widget as fc
from freecell_widget.solver.chance import RUNS, Chance

from ..positions import NAMED, layout, tight_boards


@pytest.mark.parametrize("rules", NAMED, ids=repr)
def test_the_simulated_player_never_wins_a_lost_position_and_wins_most_others(rules):
    chances = {"solved": [], "unsolvable": []}
    for board in tight_boards(rules, 150):
        chances[fc.solve(board, goal="fast").verdict].append(fc.win_chance(board))
    assert set(chances["unsolvable"]) == {0}
    assert sum(chances["solved"]) > 0.7 * len(chances["solved"])


def test_a_won_position_and_a_plain_one_are_certain():
    assert fc.win_chance(fc.solve(1).solution.end) == fc.win_chance(layout("QS KS")) == 1


def test_the_chance_is_the_same_in_another_process_and_for_columns_in_another_order():
    code = "import freecell_widget as fc; print(fc.win_chance(7))"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert 0 < fc.win_chance(7) < 1
    assert fc.win_chance(7) == float(printed) == fc.win_chance(fc.Board(fc.deal(7).columns[::-1]))


def test_deals_that_need_more_cells_have_lower_chances():
    by_level = fc.survey(range(1, 101), grade=True, chance=True, workers=1)
    means = by_level.groupby("level", observed=True).chance.mean()
    assert means["easy"] > means["normal"] > means["hard"]
    assert by_level.chance[6] == fc.win_chance(7)


def test_only_a_fall_beyond_the_error_is_clear():
    half = Chance((1 << RUNS // 2) - 1)
    assert Chance(half.wins >> 10).is_clearly_below(half)  # It wins no game that the other loses.
    assert not Chance(half.wins >> 10 << RUNS // 2).is_clearly_below(half)
    assert not half.is_clearly_below(Chance(half.wins >> 10))


def test_bad_input_is_refused():
    with pytest.raises(fc.FreeCellError, match="deal"):
        fc.win_chance("one")
