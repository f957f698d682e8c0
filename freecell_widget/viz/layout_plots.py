"""These plots are pictures: the map of all deals, and one deal's buried cards."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import FancyBboxPatch, Patch

from ..grading.levels import Level
from ..model.board import Board
from ..model.dealing import as_board
from ..model.errors import FreeCellError
from .cards import COLOURS, PAPER
from .colours import GREEN, LEVEL_COLOURS, MUTED
from .style import axes, ink, legend
from .survey_plots import Data, graded

MAX_MAP = 4_000_000
MOST_MARKED = 12
_BLOCKS, _COVERS = "#fac9a6", "#fcf0c4"
_BADGE: dict[str, Any] = {"color": "white", "fontweight": "bold", "ha": "center"}


def deal_map(data: Data = None, *, ax: Axes | None = None) -> Axes:
    """Plot a square for each deal, in rows, coloured by level. The default is deals 1 to 32,000.

    >>> ax = fc.plot.deal_map()
    """
    frame = graded(data, "deal", "level")
    first, last = int(frame.deal.min()), int(frame.deal.max())
    if last - first >= MAX_MAP:
        raise FreeCellError(
            f"A map spans at most {MAX_MAP:,} deal numbers, not {last - first + 1:,}."
        )
    ideal = 1.4 * math.sqrt(last - first + 1)
    widths = (step * 10**power for power in range(4) for step in (5, 10, 25))
    width = min(widths, key=lambda candidate: abs(math.log(candidate / ideal)))
    pixels = np.zeros(((last - first) // width + 1, width, 4))
    ax = axes(ax, f"Deals {first:,} to {last:,}, {width} to a row", grid="")
    handles = []
    for level in Level:
        numbers = frame.deal[frame.level == level].to_numpy()
        rows, columns = np.divmod(numbers - first, width)
        # Most deals are Normal, so they are the pale ground on which the others show.
        colour = to_rgba(LEVEL_COLOURS[level], 0.22 if level == Level.NORMAL else 1)
        pixels[rows, columns] = colour
        if len(numbers):
            handles.append(Patch(color=colour, lw=0, label=level.capitalize()))
        if level == Level.UNSOLVABLE and len(numbers) <= MOST_MARKED:
            ax.scatter(columns, rows, 130, facecolors="none", edgecolors=ink(), lw=2)
            for number, row, column in zip(numbers, rows, columns, strict=True):
                box = {"boxstyle": "round", "fc": colour, "lw": 0}
                at = column, row
                ax.annotate(
                    str(number), at, (0, 14), textcoords="offset points", bbox=box, **_BADGE
                )
    ax.imshow(pixels, interpolation="nearest")
    ticks = range(0, len(pixels), max(len(pixels) // 4, 1))
    ax.set_yticks(ticks, [f"{first + row * width:,}" for row in ticks])
    ax.set_xticks([])
    ax.spines["bottom"].set_visible(False)
    legend(ax, handles, len(handles))
    return ax


def buried(data: Board | int, *, ax: Axes | None = None) -> Axes:
    """Draw the columns of a board or deal, marking the low cards and all that is in their way.

    >>> ax = fc.plot.buried(11982)
    """
    board = as_board(data)
    ax = axes(
        ax, f"Buried cards of deal {board.number}" if board.number else "Buried cards", grid=""
    )
    for x, column in enumerate(board.columns):
        for y, card in enumerate(column):
            lower = [other for other in column[:y] if other.rank < card.rank]
            blocks = any(other.suit == card.suit for other in lower)
            soon = card.rank - board.foundations[card % 4] <= 2
            face = _BLOCKS if blocks else _COVERS if lower else PAPER
            edge, width = (GREEN, 3) if soon else (MUTED, 0.6)
            shape = "round,pad=0,rounding_size=0.08"
            ax.add_patch(
                FancyBboxPatch((x + 0.05, y + 0.08), 0.9, 0.84, shape, fc=face, ec=edge, lw=width)
            )
            colour = COLOURS[card.suit]
            ax.text(x + 0.12, y + 0.53, card.label, c=colour, va="center", size=13, weight="bold")
            if soon:
                above = str(len(column) - 1 - y)
                disc = {"boxstyle": "circle,pad=0.22", "fc": GREEN, "lw": 0}
                ax.text(x + 0.79, y + 0.52, above, va="center", size=10, bbox=disc, **_BADGE)
    ax.set(xlim=(0, len(board.columns)), ylim=(max(*map(len, board.columns), 5) + 0.05, 0))
    ax.set_axis_off()
    handles = [
        Patch(fc=PAPER, ec=GREEN, lw=2.5, label="Needed soon (with cards over it)"),
        Patch(fc=_COVERS, ec=MUTED, lw=0.6, label="Over a lower card"),
        Patch(fc=_BLOCKS, ec=MUTED, lw=0.6, label="Over one of its suit"),
    ]
    legend(ax, handles, 3)
    return ax
