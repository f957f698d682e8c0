"""A snapshot shows a widget to viewers that run none. It is a PNG, which even untrusted
notebooks show.
"""

import textwrap
from collections.abc import Collection
from functools import cache
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from ..model.board import Board
from ..model.cards import Card
from .colours import BLUE, GOLD, MUTED, ORANGE
from .picture import MARGIN, SCALE, document, table

FONT_SIZE, LEADING, MOST_LINES = 24, 33, 12
SHARPNESS = 1.5
TREE_WIDTH = 900


class Snapshot(NamedTuple):
    png: bytes
    width: int
    alt: str


class Tree(NamedTuple):
    """For each node of a search, this has its parent, its place, and whether it was expanded or
    won.
    """

    parent: Any
    x: Any
    depth: Any
    expanded: Any
    on_solution: Any


def snapshot(
    board: Board,
    title: str,
    text: str,
    *,
    lit: Collection[Card] = (),
    tree: Tree | None = None,
    four_colour: bool = False,
) -> Snapshot:
    """Draw a board under a title and over a text, perhaps with a search tree beside it."""
    width, height, body = table(board, lit, four_colour)
    if tree is not None:
        height = max(height, 600)
        body += _tree(tree, width, height - 2 * MARGIN)
        width += TREE_WIDTH + MARGIN
    across = int((width - 2 * MARGIN) / (0.56 * FONT_SIZE))
    heading = _text(title, across * 4 // 5, 1, FONT_SIZE + MARGIN, GOLD, FONT_SIZE + 5)
    top = LEADING + MARGIN
    lines = _text(text, across, MOST_LINES, top + height + FONT_SIZE // 2, "#fff", FONT_SIZE)
    body = f'<g transform="translate(0 {top})">{body}</g>{"".join(heading + lines)}'
    svg = document(width, top + height + len(lines) * LEADING + MARGIN // 2, body, label="")
    shown = round(width * SCALE)
    pixels = round(shown * SHARPNESS) if tree is None else shown  # That one is twice as wide.
    return Snapshot(rasterise(svg, pixels), shown, f"{title}. {text}")


@cache
def font_path() -> str:
    """Return the file of matplotlib's default font, which has the signs of the suits."""
    # A table does without importing matplotlib, so the usual place is tried first.
    package = find_spec("matplotlib")
    usual = Path((package and package.origin) or "").parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    if usual.is_file():
        return str(usual)
    from matplotlib.font_manager import findfont

    return str(findfont("DejaVu Sans"))


def rasterise(svg: str, width: int, background: str | None = None) -> bytes:
    """Return the SVG as a PNG file, the same on every machine."""
    import resvg_py

    return resvg_py.svg_to_bytes(
        svg, background=background, width=width, skip_system_fonts=True, font_files=[font_path()]
    )


def _text(text: str, across: int, most: int, y: int, colour: str, size: int) -> list[str]:
    printable = "".join(c if c.isprintable() else " " for c in text)
    style = f'x="{MARGIN}" fill="{colour}" font-family="DejaVu Sans" font-size="{size}"'
    lines = textwrap.wrap(printable, across, max_lines=most, placeholder=" …")
    return [f'<text {style} y="{y + n * LEADING}">{escape(s)}</text>' for n, s in enumerate(lines)]


def _tree(tree: Tree, left: int, height: int) -> str:
    import numpy as np  # A table's snapshot does without it.

    # Ends are rounded, so that the edges of a large tree that would coincide are drawn once.
    grain = 1 if len(tree.parent) < 5_000 else 6
    x = left + 16 + (tree.x * (TREE_WIDTH - 32) / grain).round().astype(int) * grain
    y = MARGIN + 16 + tree.depth * (height - 32) // max(tree.depth.max(), 1)
    points = x.astype(np.int64) << 16 | y
    codes = points[tree.parent] << 32 | points
    is_edge = tree.parent >= 0
    edges = [
        _distinct(codes[chosen & is_edge])
        for chosen in (~tree.expanded, tree.expanded, tree.on_solution)
    ]
    edges[0] = edges[0][~np.isin(edges[0], edges[1], assume_unique=True)]
    parts = [
        f'<rect x="{left}" y="{MARGIN}" width="{TREE_WIDTH}" height="{height}" rx="9" fill="#fff"/>'
    ]
    for drawn, colour, thickness in zip(edges, (MUTED, BLUE, ORANGE), (1.2, 1.6, 4), strict=True):
        ends = drawn[:, None] >> np.array([48, 32, 16, 0]) & 0xFFFF
        course = "M%d %dL%d %d" * len(drawn) % tuple(ends.ravel().tolist())
        # Smoothing thousands of thin lines would take a third of the whole picture's time.
        is_rough = grain > 1 and colour != ORANGE
        style = 'fill="none"' + ' shape-rendering="crispEdges"' * is_rough
        parts.append(f'<path d="{course}" stroke="{colour}" stroke-width="{thickness}" {style}/>')
    return "".join(parts)


def _distinct(values: Any) -> Any:
    """NumPy's `unique` takes several times as long as this sort."""
    import numpy as np

    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=-1) != 0]
