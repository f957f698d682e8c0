"""These plots show graded surveys."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from ..grading.features import LABELS, PLACES
from ..grading.levels import PLAYABLE, Level
from ..grading.survey import OWN_COLUMNS, catalog_frame
from ..model.arguments import shown
from ..model.errors import FreeCellError
from .colours import BLUE, LEVEL_COLOURS, MUTED, SERIES
from .style import axes, ink, legend_beside, plain, points

Data = pd.DataFrame | Sequence[pd.DataFrame] | None
_BARS: dict[str, Any] = {"lw": 2.2, "elinewidth": 1.3, "capsize": 4}


def graded(data: Data, *columns: str) -> pd.DataFrame:
    """Return one frame from a survey or from several. None stands for the catalog."""
    given = catalog_frame() if data is None else data
    frames: Any = given if isinstance(given, list | tuple) else [given]
    if not frames or not all(isinstance(frame, pd.DataFrame) for frame in frames):
        raise FreeCellError(
            f"Expected the DataFrame of fc.survey(…, grade=True), not {shown(data)}."
        )
    for frame in frames:
        if missing := [name for name in columns if name not in frame]:
            raise FreeCellError(f"The data has no {missing[0]!r}: use fc.survey(…, grade=True).")
    joined: pd.DataFrame = pd.concat(frames, ignore_index=True)
    if joined.empty:
        raise FreeCellError("The data has no deals.")
    for name in columns:
        if joined[name].isna().all():
            if name not in ("moves", "cells_high"):  # Lost deals have neither.
                raise FreeCellError(f"The data's column {name!r} is empty.")
        elif name not in ("level", "rules"):
            check_numbers(joined, name)
    return joined


def check_numbers(frame: pd.DataFrame, name: str) -> None:
    if not pd.api.types.is_numeric_dtype(frame[name].dropna().infer_objects()):
        raise FreeCellError(f"The data's column {name!r} must hold numbers.")


def features_of(frame: pd.DataFrame) -> dict[str, str]:
    """Return the label of each feature that a survey has: ours, and any other column of numbers."""
    numeric = frame.select_dtypes(["number", "bool"], exclude=["complex", "timedelta"])
    return {
        name: LABELS.get(name) or str(name).replace("_", " ")
        for name in numeric.columns
        if name not in OWN_COLUMNS
        and not str(name).startswith("Unnamed: ")  # This is the index of a CSV file.
        and np.isfinite(numbers_in(frame, name)).any()
    }


def numbers_in(frame: pd.DataFrame, name: str) -> Any:
    """Return a column as floats, with NaN for whatever is missing or infinite."""
    values = frame[name].to_numpy(float, na_value=np.nan)
    return np.where(np.isfinite(values), values, np.nan)


def levels(data: Data = None, *, ax: Axes | None = None) -> Axes:
    """Plot the share of each level in a graded survey, by default in deals 1 to 32,000.

    >>> ax = fc.plot.levels()
    """
    counts = graded(data, "level").level.value_counts()
    names = [level for level in Level if level in PLAYABLE or counts.get(level, 0)]
    sizes, total = np.array([counts.get(level, 0) for level in names]), counts.sum()
    ax = axes(ax, f"Levels of {total:,} deals", grid="")
    colours = [LEVEL_COLOURS[level] for level in names]
    bars = ax.barh([name.capitalize() for name in names], sizes / total, 0.68, color=colours)
    shares = [f"{n / total:.1%}" if n == 0 or n >= total / 1000 else "<0.1%" for n in sizes]
    texts = [f"{share} ({n:,})" for share, n in zip(shares, sizes, strict=True)]
    ax.bar_label(bars, texts, padding=6, fontsize=points(12))
    ax.set(xlim=(0, 1.55 * sizes.max() / total), xticks=[], ylim=(len(names) - 0.5, -0.5))
    ax.spines["bottom"].set_visible(False)
    return ax


def win_rate(data: Data = None, *, ax: Axes | None = None) -> Axes:
    """Plot the share of deals that can be won with each number of cells, a line for each rule set.

    Give one graded survey or a list. Bars are 95% Wilson intervals, widened by undecided deals.

    >>> ax = fc.plot.win_rate()
    """
    frame = graded(data, "rules", "cells_low", "cells_high")
    ax = axes(ax, "Deals that can be won, with 95% intervals", "Free cells")
    most = min(int(frame.cells_low.max()), 8)
    for index, (name, group) in enumerate(frame.groupby("rules", sort=False, observed=True)):
        cells = np.arange(min(group.cells_low.min(), most), most + 1)
        won = np.array([(group.cells_high <= k).sum() for k in cells]) / len(group)
        not_lost = np.array([(group.cells_low <= k).sum() for k in cells]) / len(group)
        errors = won - wilson(won, len(group))[0], wilson(not_lost, len(group))[1] - won
        colour, marker = SERIES[index % len(SERIES)], "osD^vPX*"[index % len(SERIES)]
        label = f"{name} ({len(group):,} deals)"
        ax.errorbar(cells, won, np.abs(errors), marker=marker, color=colour, label=label, **_BARS)
    ax.set_ylim(-0.03, 1.04)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    if frame.rules.nunique() > 1:
        legend_beside(ax)
    else:
        ax.legend(frameon=False, fontsize=points(10.5), loc="lower right")
    return ax


def wilson(share: Any, size: int, z: float = 1.96) -> tuple[Any, Any]:
    """Return the ends of Wilson's interval for a proportion."""
    centre, scale = share + z * z / (2 * size), 1 + z * z / size
    half = z * np.sqrt(share * (1 - share) / size + z * z / (4 * size * size))
    return (centre - half) / scale, (centre + half) / scale


def length(data: Data, *, ax: Axes | None = None) -> Axes:
    """Plot solution length by level. Survey with `goal="short"` for lengths that mean something.

    >>> ax = fc.plot.length(fc.survey(range(1, 9), goal="short", grade=True, workers=1))
    """
    frame = graded(data, "level", "moves")
    ax = axes(ax, "Solution length by level", y="Moves (a run is one, home is free)")
    return _by_level(ax, frame, "moves")


def effort(data: Data, *, ax: Axes | None = None) -> Axes:
    """Plot states stored by the search, by level.

    Survey with `goal="fast"`: a beam's work is fixed.

    >>> ax = fc.plot.effort(fc.survey(range(1, 41), grade=True, workers=1))
    """
    frame = graded(data, "level", "stored")
    ax = axes(ax, "Search effort by level", y="States stored (log scale)")
    ax.set_yscale("log")
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return _by_level(ax, frame, "stored")


def _by_level(ax: Axes, frame: pd.DataFrame, column: str) -> Axes:
    rng = np.random.default_rng(0)
    for at, level in enumerate(PLAYABLE):
        values = frame[column][frame.level == level].dropna().to_numpy(float)
        if len(values) == 0:
            continue
        dots, colour = rng.permutation(values)[:400], LEVEL_COLOURS[level]
        ax.scatter(at + rng.uniform(-0.22, 0.22, len(dots)), dots, 14, colour, alpha=0.35, lw=0)
        low, middle, high = np.percentile(values, [25, 50, 75])
        ax.bar(at, high - low, 0.52, low, fill=False, edgecolor=colour, lw=1.6)
        ax.hlines(middle, at - 0.26, at + 0.26, ink(), lw=2.4)
        ax.text(
            at + 0.29, middle, f"{middle:,.0f}", va="center", fontsize=points(12), fontweight="bold"
        )
    ax.set_xticks(range(len(PLAYABLE)), [level.capitalize() for level in PLAYABLE])
    ax.set_xlim(-0.5, len(PLAYABLE) - 0.4)
    ax.set_xlabel(
        "Boxes hold the middle half of the deals; the figure is the median", fontsize=points(10)
    )
    return ax


def predictors(data: Data = None, *, ax: Axes | None = None) -> Axes:
    """Plot how often each feature of the layout tells which of an Easy and a Hard deal is the
    Hard one.

    "All together" is a linear fit, made on one half of the deals and judged on the other. Your
    own columns of numbers count as features. Where one has no value, its median stands in.

    >>> ax = fc.plot.predictors()
    """
    frame = graded(data, "level")
    frame = frame[frame.level.isin([Level.EASY, Level.HARD])]
    hard, features = (frame.level == Level.HARD).to_numpy(), features_of(frame)
    if min(hard.sum(), (~hard).sum()) < 10:
        raise FreeCellError("It takes at least 10 Easy and 10 Hard deals to judge the features.")
    if not features:
        raise FreeCellError("The data has no features: use fc.survey(…, grade=True).")
    table = np.column_stack([numbers_in(frame, name) for name in features])
    table, rows = np.where(np.isnan(table), np.nanmedian(table, axis=0), table), []
    for (name, label), values in zip(features.items(), table.T, strict=True):
        share = _ranks_hard_higher(values, hard)
        if name in PLACES:
            label = f"{'More' if share >= 0.5 else 'Fewer'} cards {PLACES[name]}"
        else:
            label = f"{'Higher' if share >= 0.5 else 'Lower'} {plain(label)} (yours)"
        rows.append((max(share, 1 - share), label, MUTED if name in PLACES else BLUE))
    fitted, design = np.zeros(len(hard)), np.column_stack([table, np.ones(len(hard))])
    even = np.where(hard, np.cumsum(hard), np.cumsum(~hard)) % 2 == 0
    for half in (even, ~even):
        fitted[~half] = design[~half] @ np.linalg.lstsq(design[half], hard[half], rcond=None)[0]
    rows = [
        *sorted(rows),
        (_ranks_hard_higher(fitted, hard), "All together", LEVEL_COLOURS[Level.HARD]),
    ]
    shares, names = np.array([row[0] for row in rows]), [row[1] for row in rows]
    x = "Hard deal picked out of an Easy–Hard pair\n(50% is a coin toss)"
    ax = axes(ax, "What gives a hard deal away", x, grid="x")
    bars = ax.barh(names, shares - 0.5, 0.66, left=0.5, color=[row[2] for row in rows])
    ax.bar_label(bars, [f"{share:.0%}" for share in shares], padding=5, fontsize=points(12))
    ax.set_xlim(min(0.5, shares.min()), 1)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return ax


def _ranks_hard_higher(values: Any, hard: Any) -> float:
    """Return the area under the ROC curve, by Mann and Whitney's rank sum."""
    ranks, count = pd.Series(values).rank().to_numpy(), hard.sum()
    return float((ranks[hard].sum() - count * (count + 1) / 2) / (count * (~hard).sum()))
