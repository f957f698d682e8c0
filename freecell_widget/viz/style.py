"""All plots share this look."""

from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes

from ..model.arguments import shown
from ..model.errors import FreeCellError
from .colours import MUTED

SIZE = (8, 4.5)


def axes(ax: Axes | None, title: str, x: str = "", y: str = "", grid: str = "y") -> Axes:
    """Return `ax` or new axes, with quiet lines and text large enough for a slide."""
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.subplots(figsize=SIZE, layout="constrained")[1]
    elif not isinstance(ax, Axes):
        raise FreeCellError(f"ax must be a matplotlib Axes, not {shown(ax)}.")
    ax.set_title(title, loc="left", fontsize=points(14), fontweight="bold", pad=12)
    ax.set_xlabel(x, fontsize=points(12))
    ax.set_ylabel(y, fontsize=points(12))
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(MUTED)
    ax.tick_params(length=0, labelsize=points(11), pad=6, which="both")
    if grid:
        ax.grid(axis=grid, color=MUTED, alpha=0.25)  # type: ignore[arg-type]
    ax.set_axisbelow(True)
    return ax


def points(size: float) -> float:
    """Return a size of text, which grows with matplotlib's "font.size" from its default of 10."""
    return size * float(rcParams["font.size"]) / 10


def plain(text: object) -> str:
    """Return a user's text so that matplotlib shows it as it is, and not as a formula."""
    return str(text).replace("$", r"\$").lstrip("_")  # A legend hides what starts with "_".


def ink() -> Any:
    """Return the colour of text in the current matplotlib style."""
    return rcParams["text.color"]


def legend(ax: Axes, handles: list[Any], columns: int) -> None:
    """Add a legend under a picture that has no axis."""
    options: dict[str, Any] = {"handlelength": 1, "columnspacing": 1.2, "handletextpad": 0.5}
    ax.legend(
        handles=handles,
        ncols=columns,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        frameon=False,
        fontsize=points(11),
        **options,
    )


def legend_beside(ax: Axes, handles: list[Any] | None = None) -> None:
    """Add a legend to the right of the axes, where it covers no data."""
    ax.legend(
        handles=handles,
        frameon=False,
        fontsize=points(10.5),
        loc="upper left",
        bbox_to_anchor=(1, 1),
    )
