import numpy as np
import pandas as pd
import pytest
from matplotlib import rc_context
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import freecell_widget as fc
from freecell_widget.grading.features import LABELS
from freecell_widget.viz.colours import LEVEL_COLOURS
from freecell_widget.viz.survey_plots import wilson


@pytest.fixture(scope="module")
def survey():
    return fc.survey(range(1, 201), grade=True, workers=1)


@pytest.fixture
def ax():
    return Figure(layout="constrained").subplots()


def texts(ax):
    return [text.get_text() for text in ax.texts]


@pytest.mark.parametrize(
    "name", ["buried", "deal_map", "effort", "length", "levels", "predictors", "win_rate"]
)
def test_a_plot_draws_on_the_axes_given_and_names_bad_data(name, survey, ax):
    plot = getattr(fc.plot, name)
    assert plot(617 if name == "buried" else survey, ax=ax) is ax
    ax.figure.draw_without_rendering()
    with pytest.raises(fc.FreeCellError, match=r"grade=True|deal number"):
        plot(survey[["deal"]], ax=ax)


def test_levels_has_a_bar_and_a_count_for_each(survey, ax):
    counts = [(survey.cells <= 1).sum(), (survey.cells == 2).sum(), (survey.cells >= 3).sum()]
    assert texts(fc.plot.levels(survey, ax=ax)) == [f"{n / 200:.1%} ({n})" for n in counts]
    assert [bar.get_width() for bar in ax.patches] == [n / 200 for n in counts]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["Easy", "Normal", "Hard"]


@pytest.mark.parametrize(("name", "column"), [("length", "moves"), ("effort", "stored")])
def test_each_level_has_its_dots_its_middle_half_and_its_median(name, column, survey, ax):
    getattr(fc.plot, name)(survey, ax=ax)
    dots = [part for part in ax.collections if isinstance(part, PathCollection)]
    for at, level in enumerate(["easy", "normal", "hard"]):
        values, box = survey[column][survey.level == level], ax.patches[at]
        assert sorted(dots[at].get_offsets()[:, 1]) == sorted(values)
        assert (box.get_y(), box.get_y() + box.get_height()) == tuple(values.quantile([0.25, 0.75]))
        assert texts(ax)[at] == f"{values.median():,.0f}"


def test_buried_has_each_card_in_its_place_and_the_depth_of_the_low_ones(ax):
    board = fc.deal(617)
    fc.plot.buried(board, ax=ax)
    drawn = [(text.get_text(), *map(int, text.get_position())) for text in ax.texts]
    expected = []
    for x, column in enumerate(board.columns):
        for y, card in enumerate(column):
            expected.append((card.label, x, y))
            expected += [(str(board.depth(card)), x, y)] * (card.rank <= 2)
    assert drawn == expected
    # Column 2 begins with the A♦, so the 7♠ covers a lower card. In column 1 the 10♦ covers the 7♦.
    clear, over_its_suit, over_a_lower = (ax.patches[at].get_facecolor() for at in (0, 1, 8))
    legend = [patch.get_facecolor() for patch in ax.get_legend().get_patches()]
    assert legend == [clear, over_a_lower, over_its_suit]


def test_progress_has_a_dot_for_each_win(ax):
    fair, helped = fc.solve(2, goal="fast").solution, fc.solve(1).solution
    fc.Game(2, store=True).play(fair.moves)
    fc.Game(1, store=True).play(helped)
    fc.Game(3, store=True).play("1a")
    dots = {
        c.get_label(): c.get_offsets()[:, 1].tolist() for c in fc.plot.progress(ax=ax).collections
    }
    extra = fair.move_count - fc.solve(2).solution.move_count
    assert dots == {"Easy": [extra], "With help": [0]}


def test_progress_counts_wins_by_level_and_mistakes_in_every_branch():
    game = fc.Game(617, store=True)
    for moves in ("1a 1b 1c", "1a 2b 3c 5d"):
        game.restart()
        game.play(moves)
    fc.Game(1, store=True).play(fc.solve(1).solution.moves)
    wins, mistakes, _ = fc.plot.progress().figure.axes
    assert [text.get_text().strip() for text in wins.texts] == ["1 of 2"]
    assert sum(bar.get_width() for bar in mistakes.patches) == 2
    with pytest.raises(fc.FreeCellError, match="Expected the DataFrame"):
        fc.plot.progress(fc.records(by="game").drop(columns="line"))


def test_win_rates_are_cumulative_with_wilson_intervals(survey, ax):
    line = fc.plot.win_rate(survey, ax=ax).lines[0]
    assert list(line.get_ydata()) == [(survey.cells <= k).mean() for k in line.get_xdata()]
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_predictors_tell_a_perfect_feature_from_a_useless_one(ax):
    frame = pd.DataFrame(dict.fromkeys(LABELS, np.zeros(40)))
    frame["level"], frame["covering"] = ["easy"] * 20 + ["hard"] * 20, -np.arange(40)
    fc.plot.predictors(frame, ax=ax)
    assert texts(ax) == ["50%"] * 5 + ["100%"] * 2
    assert ax.get_yticklabels()[5].get_text() == "Fewer cards over a lower card"


def test_the_map_has_every_deal_and_marks_the_unsolvable_one(ax):
    fc.plot.deal_map(ax=ax)
    assert np.count_nonzero(ax.images[0].get_array()[..., 3]) == 32_000
    assert texts(ax) == ["11982"]
    colours = ax.images[0].get_array().reshape(-1, 4)[:, :3]
    for number in (1, 2, 3, 11982, 32_000):
        assert to_hex(colours[number - 1]) == LEVEL_COLOURS[fc.difficulty(number).level]


def test_text_grows_with_the_font_size(survey, ax):
    with rc_context({"font.size": 20}):
        assert fc.plot.levels(survey, ax=ax).texts[0].get_fontsize() == 24
