"""These plots are made for slides. Each takes its data and `ax=`, and returns the matplotlib Axes.

>>> ax = fc.plot.levels()
>>> ax.get_title(loc="left")
'Levels of 32,000 deals'

Their text follows `plt.rcParams["font.size"]`. To keep one, call `ax.figure.savefig("levels.png")`.
"""

from .layout_plots import buried, deal_map
from .record_plots import progress
from .search_plots import comparison, frontier, heuristic, profile, tree
from .survey_plots import effort, length, levels, predictors, win_rate

__all__ = [
    "buried",
    "comparison",
    "deal_map",
    "effort",
    "frontier",
    "heuristic",
    "length",
    "levels",
    "predictors",
    "profile",
    "progress",
    "tree",
    "win_rate",
]


def __dir__() -> list[str]:
    return __all__
