"""These plots show a search, a solution, and searches compared."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from ..model.arguments import one_of
from ..model.errors import FreeCellError
from ..model.rules import HOME
from ..play.lines import LineSource, as_line
from ..solver.comparing import in_order_of_expansion
from ..solver.result import Result
from ..solver.trace import Trace
from ..textbook.compare import label_parts
from .colours import BLUE, GREEN, MUTED, ORANGE, SAND, SERIES
from .style import axes, ink, legend, legend_beside, plain, points
from .survey_plots import check_numbers
from .tree_layout import lay_out, names_of, trace_of

Searches = Result | Trace | Sequence[Result | Trace]
_THOUSANDS = StrMethodFormatter("{x:,.0f}")
_MEASURES = {
    "expanded": "States expanded",
    "stored": "States stored",
    "steps": "Single-card steps",
    "seconds": "Seconds",
    "peak_memory": "Peak memory, bytes",
}


def tree(data: Searches, *, ax: Axes | None = None) -> Axes:
    """Plot the search tree, from the root down, with the solution picked out.

    The trees of a list stand side by side, on one scale of depth.

    >>> ax = fc.plot.tree(fc.solve(617, goal="fast", trace=True))
    """
    traces = _traces(data)
    what = f"{len(traces[0]):,} nodes" if len(traces) == 1 else "Search trees"
    ax, handles, deepest = axes(ax, _title(what, traces), y="Depth", grid=""), {}, 0
    waiting = "Waiting" if _know_drops(traces) else "Not expanded"
    for at, trace in enumerate(traces):
        places = np.column_stack(lay_out(trace))
        places[:, 0] += 1.06 * at
        edges = np.stack([places[trace.parent[1:]], places[1:]], axis=1)
        width = float(np.clip(25 / len(trace) ** 0.45, 0.25, 1.3))
        deepest = max(deepest, places[:, 1].max())
        unexpanded = trace.checked & (trace.expanded < 0)
        for name, chosen, colour, thick in (
            ("Dropped", unexpanded & (trace.dropped >= 0), SAND + "b0", width),
            (waiting, unexpanded & (trace.dropped < 0), MUTED + "80", width),
            ("Expanded", trace.checked & (trace.expanded >= 0), BLUE, width),
            ("Unchecked", ~trace.checked, MUTED, width),
            ("Solution", trace.on_solution, ORANGE, 2.6),
        ):
            if chosen.any():
                dashes: Any = ":" if name == "Unchecked" else "-"
                lines = LineCollection(
                    list(edges[chosen[1:]]), colors=colour, linewidths=thick, linestyles=dashes
                )
                lines.set_rasterized(len(trace) > 5_000)
                ax.add_collection(lines)
                handles[name] = Line2D([], [], color=colour, lw=2.6, ls=dashes, label=name)
    ax.set(xlim=(-0.01, 1.06 * len(traces) - 0.05), ylim=(deepest + 0.5, -0.5), xticks=[])
    if len(traces) > 1:
        names = [f"{n}\n{len(t):,} nodes" for n, t in zip(_labels(traces), traces, strict=True)]
        ax.set_xticks(0.5 + 1.06 * np.arange(len(traces)), names)
        ax.tick_params(labeltop=True, labelbottom=False)
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.spines["bottom"].set_visible(False)
    legend(ax, list(handles.values()), 4)
    return ax


def heuristic(data: Searches, *, ax: Axes | None = None) -> Axes:
    """Plot h of each node as it was expanded, for a search or for a list of them.

    >>> ax = fc.plot.heuristic(fc.solve(617, goal="fast", trace=True))
    """
    traces = _traces(data)
    ax = _over_time(ax, _title("h over time", traces), "h of the expanded node")
    if all(np.isnan(trace.h[_in_order(trace)].astype(float)).all() for trace in traces):
        ax.text(0.5, 0.5, "This search uses no heuristic", ha="center", transform=ax.transAxes)
        return ax
    for trace, label, colour in zip(traces, _labels(traces), cycle(SERIES)):
        nodes = _in_order(trace)
        times, lowest = trace.expanded[nodes], np.fmin.accumulate(trace.h[nodes])
        if len(traces) == 1:
            _dots(ax, trace, nodes, trace.h)
            label = "Lowest so far"
        else:
            ax.scatter(times, trace.h[nodes], 8, colour, lw=0, alpha=0.4, rasterized=True)
            label += ", no h" if np.isnan(lowest.astype(float)).all() else ", lowest so far"
        ax.step(times, lowest, where="post", color=colour, lw=2, label=label)
    ax.legend(frameon=False, fontsize=points(10.5))
    return ax


def frontier(data: Searches, *, ax: Axes | None = None) -> Axes:
    """Plot the size of the frontier over time, for a search or for a list of them.

    A single search also gets the depth of each expanded node, on a second scale.

    >>> ax = fc.plot.frontier(fc.solve(617, goal="fast", trace=True))
    """
    traces = _traces(data)
    what = "Frontier and depth" if len(traces) == 1 else "The frontier over time"
    counted = "Nodes waiting" if _know_drops(traces) else "Nodes waiting, at most"
    ax = _over_time(ax, _title(what, traces), counted)
    for trace, label, colour in zip(traces, _labels(traces), cycle(SERIES)):
        ax.fill_between(range(len(trace.frontier)), trace.frontier, color=colour, alpha=0.15, lw=0)
        ax.plot(trace.frontier, color=colour, lw=2, label=label)
    ax.set_ylim(bottom=0)
    if len(traces) > 1:
        ax.legend(frameon=False, fontsize=points(10.5))
        return ax
    ax.yaxis.label.set_color(GREEN)
    deep = axes(ax.twinx(), "", y="Depth of the expanded node", grid="")
    deep.yaxis.label.set_color(BLUE)
    deep.yaxis.set_major_locator(MaxNLocator(integer=True))
    _dots(deep, traces[0], _in_order(traces[0]), lay_out(traces[0])[1])
    deep.set_ylim(bottom=0)
    return ax


def profile(data: LineSource | Sequence[LineSource], *, ax: Axes | None = None) -> Axes:
    """Plot cards home and free space along a line, a result, a game or a deal's short solution.

    For a list of these, it plots the cards home along each.

    >>> ax = fc.plot.profile(617)
    """
    sources = _as_list(data)
    ax = axes(ax, "The course of the game", "Moves made (a run is one, home is free)")
    for at, (source, colour) in enumerate(zip(sources, cycle(SERIES)), 1):
        line = as_line(source)
        moves = np.cumsum([0, *(move.target != HOME for move in line.moves)])
        home = [sum(board.foundations) for board in line.boards]
        name = f"{source.goal} ({at})" if isinstance(source, Result) else f"Line {at}"
        label = "Cards home" if len(sources) == 1 else plain(name)
        width = 2.2 if len(sources) == 1 else 1.2 + 3 * (1 - at / len(sources))  # None is hidden.
        ax.step(moves, home, where="post", color=colour, lw=width, label=label)
    if len(sources) == 1:
        room = [board.free_cells + board.empty_columns for board in line.boards]
        ax.fill_between(moves, home, step="post", color=GREEN, alpha=0.15, lw=0)
        ax.step(moves, room, where="post", color=BLUE, lw=2.2, label="Empty cells and columns")
    else:
        ax.set_ylabel("Cards home")
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.legend(frameon=False, fontsize=points(11), loc="upper left")
    return ax


def comparison(data: pd.DataFrame, *, ax: Axes | None = None, measure: str = "expanded") -> Axes:
    """Plot the frame of `fc.compare` or `fc.mark_submissions` as bars.

    `measure` is one of its columns of numbers. With "steps", a line marks each proved optimum.

    >>> ax = fc.plot.comparison(fc.compare(list(fc.SMALL_DEALS)[:2], ["bfs", "astar"]))
    """
    if isinstance(data, pd.DataFrame) and "search" not in data:
        data = data.rename(columns={"submission": "search"})
    columns = set(data) if isinstance(data, pd.DataFrame) and not data.empty else set()
    if not {"board", "search", "verdict"} <= columns:
        raise FreeCellError("Expected the DataFrame of fc.compare.")
    one_of(measure, "measure", [name for name in _MEASURES if name in columns])
    if data[measure].notna().any():
        check_numbers(data, measure)
    data = data.assign(board=data.board.map(str))
    boards, searches = list(data.board.unique()), list(data.search.unique())
    ax = axes(ax, f"{_MEASURES[measure]}, by search")
    width, handles = 0.82 / len(searches), list[Any]()
    for index, name in enumerate(searches):
        colour = SERIES[index % len(SERIES)]
        handles.append(Patch(color=colour, label=plain(name)))
        rows = data[data.search == name]
        for board, value, verdict in zip(rows.board, rows[measure], rows.verdict, strict=True):
            x, spent = boards.index(board) - 0.41 + (index + 0.5) * width, verdict == "unknown"
            if pd.isna(value):
                ax.plot(x, 0.03, "x", color=colour, mew=2, transform=ax.get_xaxis_transform())
                continue
            face, hatch = ("none", "////") if spent else (colour, "")
            ax.bar(x, value, width * 0.88, fc=face, ec=colour, hatch=hatch)
    if data[measure].isna().any():
        handles.append(Line2D([], [], color=MUTED, marker="x", mew=2, ls="", label="no result"))
    if ((data.verdict == "unknown") & data[measure].notna()).any():
        handles.append(Patch(fc="none", ec=MUTED, hatch="////", label="gave up"))
    if measure == "steps" and "is_optimal" in data and data.is_optimal.any():
        proved = data[data.is_optimal].groupby("board").steps.min()
        at = np.array([boards.index(board) for board in proved.index])
        style: dict[str, Any] = {"color": ink(), "lw": 1.4, "ls": "--", "label": "the optimum"}
        ax.hlines(proved.to_numpy(float), at - 0.45, at + 0.45, **style)
        handles.append(Line2D([], [], **style))
    if measure != "steps":
        ax.set_yscale("log")
        ax.set_ylabel("Log scale")
        ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.7g}"))
        ax.minorticks_off()
        least = data[measure][data[measure] > 0].min()
        ax.set_ylim(bottom=10 ** np.floor(np.log10(least / 2)) if least > 0 else None)
    ax.set_xticks(range(len(boards)), ["\n".join(label_parts(board)) for board in boards])
    legend_beside(ax, handles)
    return ax


def _as_list(data: Any) -> list[Any]:
    if isinstance(data, list | tuple) and not data:
        raise FreeCellError("The list is empty, so there is nothing to plot.")
    return list(data) if isinstance(data, list | tuple) else [data]


def _traces(data: Searches) -> list[Trace]:
    return list(map(trace_of, _as_list(data)))


def _know_drops(traces: list[Trace]) -> bool:
    return all(trace._knows_drops for trace in traces)


def _labels(traces: list[Trace]) -> list[str]:
    pairs = zip(names_of(traces), traces, strict=True)
    return [
        plain(name) + " (capped)" * trace.capped + " (partly unchecked)" * (not trace.checked.all())
        for name, trace in pairs
    ]


def _title(what: str, traces: list[Trace]) -> str:
    return f"{what}: {_labels(traces)[0]}" if len(traces) == 1 else what


def _over_time(ax: Axes | None, title: str, y: str) -> Axes:
    ax = axes(ax, title, "Expansions", y)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True))
        axis.set_major_formatter(_THOUSANDS)
    return ax


def _in_order(trace: Trace) -> Any:
    nodes = in_order_of_expansion(trace)
    return nodes[trace.expanded[nodes] < len(trace.frontier)]


def _dots(ax: Axes, trace: Trace, nodes: Any, values: Any) -> None:
    size = float(np.clip(900 / max(len(nodes), 1) ** 0.6, 2, 26))
    x, y, won = trace.expanded[nodes], values[nodes], trace.on_solution[nodes]
    ax.scatter(x, y, size, BLUE, lw=0, alpha=0.6, rasterized=True, label="Expanded")
    if won.any():
        ax.scatter(x[won], y[won], 26, ORANGE, lw=0, zorder=3, label="On the solution")
