import numpy as np
import pandas as pd
import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure

import freecell_widget as fc
from freecell_widget.grading.features import LABELS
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
    assert ax.get_title("left")
    with pytest.raises(ValueError, match=r"grade=True|deal number"):
        plot(survey[["deal"]], ax=ax)


def test_levels_shows_the_counts(survey, ax):
    hard = (survey.cells >= 3).sum()
    assert texts(fc.plot.levels(survey, ax=ax))[2] == f"{hard / 200:.1%} ({hard})"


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


def test_text_grows_with_the_font_size(survey, ax):
    with rc_context({"font.size": 20}):
        assert fc.plot.levels(survey, ax=ax).texts[0].get_fontsize() == 24
