"""The difficulty explorer shows these plots of the deals that pass its filters."""

import io
from collections.abc import Callable

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from ..grading.features import LABELS
from ..grading.levels import Level
from . import style
from .colours import LEVEL_COLOURS
from .snapshots import Snapshot
from .survey_plots import levels, numbers_in

MOST_BARS = 80
_SHORT_LABELS = LABELS | {"blocking": "Cards over one of their suit"}
_PLOT_SIZE = 5.6, 2.9
_INK = "#010203"  # The notebook's text colour replaces this, so that the plots follow its theme.


def plots_as_svg(deals: pd.DataFrame, feature: str, span: tuple[float, float]) -> tuple[str, str]:
    """Return the share of each level and the spread of a feature, or nothing for no deals."""
    if deals.empty:
        return "", ""
    return _svg(lambda ax: levels(deals, ax=ax)), _svg(lambda ax: _spread(deals, feature, span, ax))


def plots_as_snapshot(deals: pd.DataFrame, feature: str, span: tuple[float, float]) -> Snapshot:
    """Return the same two plots as one picture."""
    figure, png = Figure((2 * _PLOT_SIZE[0], _PLOT_SIZE[1]), layout="constrained"), io.BytesIO()
    if not deals.empty:
        left, right = figure.subplots(1, 2)
        levels(deals, ax=left)
        _spread(deals, feature, span, right)
    figure.savefig(png, format="png")
    return Snapshot(png.getvalue(), 800, f"Levels and layouts of {len(deals):,} deals")


def _spread(deals: pd.DataFrame, feature: str, span: tuple[float, float], ax: Axes) -> None:
    label = _SHORT_LABELS.get(feature) or str(feature).replace("_", " ")
    style.axes(ax, style.plain(label), y="Deals")
    values, (low, high) = numbers_in(deals, feature), span
    is_counted = low == high or (isinstance(low, int) and high - low <= MOST_BARS)
    ax.hist(
        [values[(deals.level == level) & ~np.isnan(values)] for level in Level],
        list(np.arange(low - 0.5, high + 1) if is_counted else np.linspace(low, high, 31)),
        color=[LEVEL_COLOURS[level] for level in Level],
        stacked=True,
        rwidth=0.85,
    )
    ax.xaxis.set_major_locator(MaxNLocator(8, integer=isinstance(low, int)))
    ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def _svg(draw: Callable[[Axes], object]) -> str:
    inked = ("text.color", "axes.labelcolor", "xtick.color", "ytick.color")
    text = io.StringIO()
    with matplotlib.rc_context(dict.fromkeys(inked, _INK)):  # type: ignore[arg-type]
        figure = Figure(_PLOT_SIZE, layout="constrained")
        draw(figure.subplots())
        figure.savefig(text, format="svg", transparent=True)
    svg = text.getvalue()
    # Matplotlib's style element would apply to the whole page.
    svg = svg[svg.index("<svg") :].replace("*{stroke-linejoin: round; stroke-linecap: butt}", "")
    return svg.replace(_INK, "currentColor")
