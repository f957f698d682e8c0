"""Plots for slides. Each takes its data and `ax=`, and returns the matplotlib Axes."""

from .layout_plots import buried, deal_map
from .record_plots import progress
from .survey_plots import effort, length, levels, predictors, win_rate

__all__ = ["buried", "deal_map", "effort", "length", "levels", "predictors", "progress", "win_rate"]


def __dir__() -> list[str]:
    return __all__
