"""The DifficultyExplorer filters deals by level and layout, and has a table to play one."""

from typing import Any

import ipywidgets as w
import pandas as pd

from ..controllers.difficulty import DifficultyController
from ..grading.features import LABELS
from ..model.rules import Rules
from ..storage.store import StoreOption
from ..viz.explorer_plots import plots_as_snapshot, plots_as_svg
from .base import with_snapshot
from .loader import LoadedWidget
from .releasing import Releasable
from .table import Table

NO_DEAL = -1


class _Heading(LoadedWidget):
    _script = "difficulty.js"


class DifficultyExplorer(Releasable, w.VBox):  # type: ignore[misc]
    """Filter deals by level and by features of the layout, watch the plots follow, and play one.

    >>> explorer = DifficultyExplorer()
    >>> len(explorer.selection)
    32000

    Args:
        data: a survey made with `grade=True`. By default, deals 1 to 32,000. Each column of numbers
            of your own gets a slider too.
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
        self._controller = controller = DifficultyController(data, rules)
        self.table = Table(controller.board(0), store=store)
        self._levels = {
            level: w.Checkbox(True, description=level.capitalize(), indent=False)
            for level in controller.levels
        }
        self._ranges = {
            name: _slider(controller.labels[name], *span)
            for name, span in controller.ranges.items()
        }
        own = [name for name in controller.labels if name not in LABELS]
        self._feature = next(n for n in (*own, "covering", *LABELS) if n in controller.labels)
        self._count, self._shares, self._spread = w.HTML(), w.HTML(), w.HTML()
        self._deals = w.Dropdown(description="Play")
        solution = w.Button(description="Show solution")
        solution.on_click(lambda _: self.table._controller.show_solution())
        for name, control in (self._levels | self._ranges).items():
            control.observe(lambda _, name=name: self._on_filter(name), "value")
        self._deals.observe(self._on_pick, "value")
        self._on_filter("")
        rows = [
            heading := _Heading(),
            _wrap(*self._levels.values()).add_class("fc-levels"),
            _wrap(*self._ranges.values()),
            _wrap(self._shares, self._spread),
            _wrap(self._count, w.HBox([self._deals, solution])),
        ]
        super().__init__([w.VBox(rows).add_class("fc-widget").add_class("fc-filters"), self.table])
        self.add_class("fc-explorer")
        self._controls = [self.layout, *_with_parts(self.children[0])]
        self._watch(heading)

    def close(self) -> None:
        """Remove the explorer from the notebook, with its table and its controls."""
        self._is_released = False
        for part in (self.table, *self._controls):
            part.close()
        super().close()

    def _parts(self) -> list[Any]:
        return [*self._controls, *self.table._parts(), self.table]

    __del__ = Table.__del__

    def _repr_mimebundle_(self, **options: Any) -> Any:
        self._on_display()
        span = self._controller.ranges[self._feature]
        picture = plots_as_snapshot(self.selection, self._feature, span)
        return with_snapshot(super()._repr_mimebundle_(**options), picture)

    def __repr__(self) -> str:
        total = len(self._controller.data)
        return f"<DifficultyExplorer: {len(self.selection):,} of {total:,} deals>"

    def _on_filter(self, changed: str) -> None:
        controller = self._controller
        controller.filter(
            [level for level, box in self._levels.items() if box.value],
            {name: slider.value for name, slider in self._ranges.items()},
        )
        self.selection = controller.selection
        self._feature = changed if changed in controller.labels else self._feature
        self._count.value = controller.summary
        span = controller.ranges[self._feature]
        self._shares.value, self._spread.value = plots_as_svg(self.selection, self._feature, span)
        # Nothing is picked, so that moving a slider never takes away the game being played.
        self._deals.options = [("Pick a deal…", NO_DEAL), *controller.listed]
        self._deals.value = NO_DEAL

    def _on_pick(self, change: Any) -> None:
        if change.new not in (None, NO_DEAL):
            self.table._controller.offer_deal(self._controller.board(change.new))


def _slider(label: str, low: float, high: float) -> Any:
    options = {"min": low, "max": high, "description": label, "continuous_update": False}
    if isinstance(low, int):
        return w.IntRangeSlider(value=(low, high), **options)
    step = (high - low) / 100 or 1
    return w.FloatRangeSlider(value=(low, high), step=step, readout_format=".3g", **options)


def _with_parts(widget: Any) -> list[Any]:
    """Return a widget after its parts, which ipywidgets does not close with it."""
    inner = [part for child in getattr(widget, "children", ()) for part in _with_parts(child)]
    return [*inner, *filter(None, [widget.layout, getattr(widget, "style", None)]), widget]


def _wrap(*children: Any) -> Any:
    return w.Box(children).add_class("fc-wrap")
