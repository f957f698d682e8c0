"""These plots show a player's records."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import MaxNLocator

from ..play.records import records
from ..storage.games import GIVEN_UP, WON
from .colours import LEVEL_COLOURS, MUTED
from .style import axes, ink, legend_beside, points

WINDOW = 10


def progress(data: pd.DataFrame | None = None, *, ax: Axes | None = None) -> Axes:
    """Plot the length of each win over time, from `fc.records(by="game")`, by default your own.

    >>> ax = fc.plot.progress()
    """
    games = records(by="game") if data is None else data
    if not isinstance(games, pd.DataFrame) or "outcome" not in games:
        raise ValueError('Expected the DataFrame of fc.records(by="game").')
    wins, lost = games[games.outcome == WON], games[games.outcome == GIVEN_UP]
    title = f"{len(wins):,} won, {len(lost):,} given up"
    ax = axes(ax, title, y="Moves to win (a run is one, home is free)")
    if wins.empty:
        ax.text(0.5, 0.5, "No wins yet", ha="center", fontsize=points(13), transform=ax.transAxes)
        ax.set(xticks=[], yticks=[])
        return ax
    levels = wins.level.where(wins.level.isin(["easy", "normal", "hard"]), "other")
    for level in ("easy", "normal", "hard", "other"):
        fair, colour = wins[(levels == level) & ~wins.assisted], LEVEL_COLOURS.get(level, MUTED)
        if len(fair):
            ax.scatter(fair.ended, fair.moves, 36, colour, lw=0, label=level.capitalize())
    if len(helped := wins[wins.assisted]):
        ax.scatter(helped.ended, helped.moves, 30, "none", edgecolors=MUTED, label="With help")
    if len(fair := wins[~wins.assisted]) > WINDOW:
        mean = fair.moves.rolling(WINDOW).mean()
        ax.plot(fair.ended, mean, color=ink(), lw=2, label=f"Mean of {WINDOW}")
    locator = AutoDateLocator(minticks=3, maxticks=8)  # type: ignore[no-untyped-call]
    ax.xaxis.set_major_locator(locator)
    ax.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set_ylim(0, max(wins.moves.max() * 1.12, 1))
    margin = max((wins.ended.max() - wins.ended.min()) / 20, pd.Timedelta(minutes=30))
    ax.set_xlim(wins.ended.min() - margin, wins.ended.max() + margin)
    legend_beside(ax)
    return ax
