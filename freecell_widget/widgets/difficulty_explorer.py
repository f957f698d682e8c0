"""Filtering deals by level and layout, and playing one."""

import io
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets as w
import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from ..grading.features import LABELS
from ..grading.levels import Level
from ..model.dealing import deal
from ..model.rules import NAMED, Rules, checked_rules
from ..play.game import LOCK
from ..storage.store import StoreOption
from ..viz import style
from ..viz.colours import LEVEL_COLOURS
from ..viz.snapshots import Snapshot
from ..viz.survey_plots import graded, levels
from .base import STYLES, asset, with_snapshot
from .table import Table

LISTED = 200
_PLOT_SIZE = 5.6, 2.9
_INK = "#010203"  # replaced by the notebook's text colour, so that the plots follow its theme


class _Heading(anywidget.AnyWidget):
    _esm = asset("difficulty.js")
    _css = STYLES


class DifficultyExplorer(w.VBox):  # type: ignore[misc]
    """Filter deals by level and by features of the layout, watch the plots follow, and play one.

    >>> explorer = DifficultyExplorer()
    >>> len(explorer.selection)
    32000

    Args:
        data: a survey made with `grade=True`. By default, deals 1 to 32,000.
        rules: the survey's Rules, if they are not one of the four named sets.
        store: where the table keeps its games, as for a Table.

    Attributes:
        selection: the rows that pass the filters.
        table: the Table on which the picked deal lies.
    """

    def __init__(
        self,
        data: pd.DataFrame | None = None,
        *,
        rules: Rules | None = None,
        store: StoreOption = True,
    ) -> None:
        self._data = frame = graded(data, "deal", "rules", "level", "cells", *LABELS)
        known = (*NAMED, checked_rules(rules)) if rules is not None else NAMED
        self._rules = {option.name: option for option in known}
        if unknown := set(frame.rules) - self._rules.keys():
            raise ValueError(f"Pass the rules of this survey, {min(unknown)}, as rules=.")
        self.table = Table(self._board(0), store=store)
        self._levels = {
            level: w.Checkbox(True, description=level.capitalize(), indent=False)
            for level in Level
            if (frame.level == level).any()
        }
        self._ranges = {name: _slider(label, frame[name]) for name, label in LABELS.items()}
        self._feature = "covering"
        self._count, self._shares, self._spread = w.HTML(), w.HTML(), w.HTML()
        self._deals = w.Dropdown(description="Play")
        solution = w.Button(description="Show solution")
        solution.on_click(self._solve)
        for name, control in (self._levels | self._ranges).items():
            control.observe(lambda _, name=name: self._filter(name), "value")
        self._deals.observe(self._pick, "value")
        self._filter("")
        rows = [
            _Heading(),
            _wrap(*self._levels.values()).add_class("fc-levels"),
            _wrap(*self._ranges.values()),
            _wrap(self._shares, self._spread),
            _wrap(self._count, w.HBox([self._deals, solution])),
        ]
        super().__init__([w.VBox(rows).add_class("fc-widget").add_class("fc-filters"), self.table])
        self.add_class("fc-explorer")

    def close(self) -> None:
        """Remove the explorer from the notebook, with its table and its controls."""
        for child in self.children:
            _close(child)
        if self.comm is not None:
            self.layout.close()
        super().close()

    __del__ = Table.__del__

    def _repr_mimebundle_(self, **options: Any) -> Any:
        figure, png = Figure((2 * _PLOT_SIZE[0], _PLOT_SIZE[1]), layout="constrained"), io.BytesIO()
        if len(self.selection):
            left, right = figure.subplots(1, 2)
            levels(self.selection, ax=left)
            self._histogram(right)
        figure.savefig(png, format="png")
        snapshot = Snapshot(
            png.getvalue(), 800, f"Levels and layouts of {len(self.selection):,} deals"
        )
        return with_snapshot(super()._repr_mimebundle_(**options), snapshot)

    def __repr__(self) -> str:
        return f"<DifficultyExplorer: {len(self.selection):,} of {len(self._data):,} deals>"

    def _board(self, row: int) -> Any:
        return deal(self._data.deal[row], rules=self._rules[self._data.rules[row]])

    def _filter(self, changed: str) -> None:
        frame = self._data
        passes = frame.level.isin([level for level, box in self._levels.items() if box.value])
        for name, slider in self._ranges.items():
            passes &= frame[name].between(*slider.value)
        self.selection = chosen = frame[passes]
        self._feature = changed if changed in LABELS else self._feature
        listed = f"; the first {LISTED} are listed" if len(chosen) > LISTED else ""
        self._count.value = f"<b>{len(chosen):,}</b> of {len(frame):,} deals match{listed}."
        self._shares.value = _svg(lambda ax: levels(chosen, ax=ax)) if len(chosen) else ""
        self._spread.value = _svg(self._histogram) if len(chosen) else ""
        options = [
            (f"Deal {row.deal} · {str(row.level).capitalize()}", row.Index)
            for row in chosen.head(LISTED).itertuples()
        ]
        # Nothing is picked, so that moving a slider never takes away the game being played.
        self._deals.options = [("Pick a deal…", -1), *options]
        self._deals.value = -1

    def _histogram(self, ax: Axes) -> None:
        values, chosen = self._data[self._feature], self.selection
        style.axes(ax, LABELS[self._feature].replace("a lower one", "one"), y="Deals")
        ax.hist(
            [chosen[self._feature][chosen.level == level] for level in self._levels],
            list(np.arange(values.min() - 0.5, values.max() + 1)),
            color=[LEVEL_COLOURS[level] for level in self._levels],
            stacked=True,
            rwidth=0.85,
        )
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))

    def _solve(self, _: object) -> None:
        with LOCK:
            self.table._solve()

    def _pick(self, change: Any) -> None:
        if change.new not in (None, -1):
            with LOCK:
                self.table._deal(self._board(change.new))


def _slider(label: str, values: "pd.Series[int]") -> Any:
    low, high = int(values.min()), int(values.max())
    return w.IntRangeSlider(
        value=(low, high), min=low, max=high, description=label, continuous_update=False
    )


def _close(widget: Any) -> None:
    """ipywidgets closes none of the widgets that a widget is made of."""
    parts = (
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    )
    for part in filter(None, parts):
        _close(part)
    widget.close()


def _wrap(*children: Any) -> Any:
    return w.Box(children).add_class("fc-wrap")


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
