"""These plots show a search, a solution, and searches compared."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from ..model.arguments import one_of
from ..model.rules import HOME
from ..play.lines import LineSource, as_line
from ..solver.result import Result
from ..solver.trace import Trace
from .colours import BLUE, GREEN, MUTED, ORANGE, SERIES
from .style import axes, legend, legend_beside, points
from .tree_layout import lay_out, trace_of

_THOUSANDS = StrMethodFormatter("{x:,.0f}")
_MEASURES = {
    "expanded": "States expanded",
    "stored": "States stored",
    "steps": "Single-card steps",
    "seconds": "Seconds",
    "peak_memory": "Peak memory, bytes",
}


def tree(data: Result | Trace, *, ax: Axes | None = None) -> Axes:
    """Plot the search tree, from the root down, with the solution picked out.

    >>> ax = fc.plot.tree(fc.solve(617, goal="fast", trace=True))
    """
    trace = trace_of(data)
    ax = axes(ax, _title(f"{len(trace):,} nodes", trace), y="Depth", grid="")
    places = np.column_stack(lay_out(trace))
    edges = np.stack([places[trace.parent[1:]], places[1:]], axis=1)
    width, handles = float(np.clip(25 / len(trace) ** 0.45, 0.25, 1.3)), []
    for name, chosen, colour, thick in (
        ("Waiting", trace.expanded < 0, MUTED + "80", width),
        ("Expanded", trace.expanded >= 0, BLUE, width),
        ("Solution", trace.on_solution, ORANGE, 2.6),
    ):
        if chosen.any():
            lines = LineCollection(list(edges[chosen[1:]]), colors=colour, linewidths=thick)
            lines.set_rasterized(len(trace) > 5_000)
            ax.add_collection(lines)
            handles.append(Line2D([], [], color=colour, lw=2.6, label=name))
    ax.set(xlim=(-0.01, 1.01), ylim=(places[:, 1].max() + 0.5, -0.5), xticks=[])
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.spines["bottom"].set_visible(False)
    legend(ax, handles, 3)
    return ax


def heuristic(data: Result | Trace, *, ax: Axes | None = None) -> Axes:
    """Plot h of each node as it was expanded.

    >>> ax = fc.plot.heuristic(fc.solve(617, goal="fast", trace=True))
    """
    trace = trace_of(data)
    ax = _over_time(ax, _title("h over time", trace), "h of the expanded node")
    nodes = _in_order(trace)
    if np.isnan(trace.h[nodes].astype(float)).all():
        ax.text(0.5, 0.5, "This search uses no heuristic", ha="center", transform=ax.transAxes)
        return ax
    _dots(ax, trace, nodes, trace.h)
    lowest = np.fmin.accumulate(trace.h[nodes])
    ax.step(trace.expanded[nodes], lowest, where="post", color=GREEN, lw=2, label="Lowest so far")
    ax.legend(frameon=False, fontsize=points(10.5))
    return ax


def frontier(data: Result | Trace, *, ax: Axes | None = None) -> Axes:
    """Plot the size of the frontier over time, and on a second scale the depth of each expanded
    node.

    >>> ax = fc.plot.frontier(fc.solve(617, goal="fast", trace=True))
    """
    trace = trace_of(data)
    ax = _over_time(ax, _title("Frontier and depth", trace), "Nodes waiting")
    ax.fill_between(range(len(trace.frontier)), trace.frontier, color=GREEN, alpha=0.15, lw=0)
    ax.plot(trace.frontier, color=GREEN, lw=2)
    ax.set_ylim(bottom=0)
    ax.yaxis.label.set_color(GREEN)
    deep = axes(ax.twinx(), "", y="Depth of the expanded node", grid="")
    deep.yaxis.label.set_color(BLUE)
    deep.yaxis.set_major_locator(MaxNLocator(integer=True))
    _dots(deep, trace, _in_order(trace), lay_out(trace)[1])
    deep.set_ylim(bottom=0)
    return ax


def profile(data: LineSource, *, ax: Axes | None = None) -> Axes:
    """Plot cards home and free space along a line, a result, a game or a deal's short solution.

    >>> ax = fc.plot.profile(617)
    """
    line = as_line(data)
    ax = axes(ax, "The course of the game", "Moves made (a run is one, home is free)")
    moves = np.cumsum([0, *(move.target != HOME for move in line.moves)])
    home = [sum(board.foundations) for board in line.boards]
    room = [board.free_cells + board.empty_columns for board in line.boards]
    ax.fill_between(moves, home, step="post", color=GREEN, alpha=0.15, lw=0)
    ax.step(moves, home, where="post", color=GREEN, lw=2.2, label="Cards home")
    ax.step(moves, room, where="post", color=BLUE, lw=2.2, label="Empty cells and columns")
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.legend(frameon=False, fontsize=points(11), loc="upper left")
    return ax


def comparison(data: pd.DataFrame, *, ax: Axes | None = None, measure: str = "expanded") -> Axes:
    """Plot the frame of `fc.compare` as bars. `measure` is one of its columns of numbers.

    >>> ax = fc.plot.comparison(fc.compare(list(fc.SMALL_DEALS)[:2], ["bfs", "astar"]))
    """
    columns = set(data) if isinstance(data, pd.DataFrame) and not data.empty else set()
    if not {"board", "search", "verdict"} <= columns:
        raise ValueError("Expected the DataFrame of fc.compare.")
    one_of(measure, "measure", _MEASURES)
    boards, searches = list(data.board.unique()), list(data.search.unique())
    ax = axes(ax, f"{_MEASURES[measure]}, by search")
    width, handles = 0.82 / len(searches), []
    for index, name in enumerate(searches):
        colour = SERIES[index % len(SERIES)]
        handles.append(Patch(color=colour, label=name))
        rows = data[data.search == name].dropna(subset=measure)
        for board, value, verdict in zip(rows.board, rows[measure], rows.verdict, strict=True):
            x, spent = boards.index(board) - 0.41 + (index + 0.5) * width, verdict == "unknown"
            face, hatch = ("none", "////") if spent else (colour, "")
            ax.bar(x, value, width * 0.88, fc=face, ec=colour, hatch=hatch)
    if (data.verdict == "unknown").any():
        handles.append(Patch(fc="none", ec=MUTED, hatch="////", label="gave up"))
    if measure != "steps":
        ax.set_yscale("log")
        ax.set_ylabel("Log scale")
        ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.7g}"))
        ax.minorticks_off()
        least = data[measure][data[measure] > 0].min()
        ax.set_ylim(bottom=10 ** np.floor(np.log10(least / 2)) if least > 0 else None)
    ax.set_xticks(
        range(len(boards)), [board.split(": ")[-1].replace(", ", "\n") for board in boards]
    )
    legend_beside(ax, handles)
    return ax


def _title(what: str, trace: Trace) -> str:
    return f"{what}: {trace.algorithm}" + (" (capped)" if trace.capped else "")


def _over_time(ax: Axes | None, title: str, y: str) -> Axes:
    ax = axes(ax, title, "Expansions", y)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True))
        axis.set_major_formatter(_THOUSANDS)
    return ax


def _in_order(trace: Trace) -> Any:
    nodes = np.flatnonzero((trace.expanded >= 0) & (trace.expanded < len(trace.frontier)))
    return nodes[np.argsort(trace.expanded[nodes])]


def _dots(ax: Axes, trace: Trace, nodes: Any, values: Any) -> None:
    size = float(np.clip(900 / max(len(nodes), 1) ** 0.6, 2, 26))
    x, y, won = trace.expanded[nodes], values[nodes], trace.on_solution[nodes]
    ax.scatter(x, y, size, BLUE, lw=0, alpha=0.6, rasterized=True, label="Expanded")
    if won.any():
        ax.scatter(x[won], y[won], 26, ORANGE, lw=0, zorder=3, label="On the solution")
