"""This module finds the eight columns in a picture, and the cards that lie outside them."""

from itertools import pairwise
from statistics import median
from typing import NamedTuple

from .edges import NARROWEST, Box, Edges
from .lanes import Pixels
from .piles import LONGEST, Pile, piles_in
from .rhythm import in_step, usual_step

COLUMNS = 8


class Layout(NamedTuple):
    """A layout says where everything is.

    Attributes:
        middles: the middle of each column, across the picture.
        columns: the pile in each column, or None.
        loose: the other piles, which may be cells or foundations.
        places: the boxes outside the columns, of which some are empty cells.
        cuts_columns: whether a column may go on past the picture's side or bottom.
        cuts_top: whether the picture has no room for cells above the columns.
    """

    width: float
    top: float
    middles: list[float]
    columns: list[Pile | None]
    loose: list[Pile]
    places: list[Box]
    cuts_columns: bool
    cuts_top: bool

    @property
    def centre(self) -> float:
        return (self.middles[0] + self.middles[-1]) / 2


def find_layout(rgb: Pixels) -> Layout | None:
    """Return None if the picture has no cards."""
    if min(rgb.shape[:2]) < 2 * NARROWEST or max(rgb.shape[:2]) > 40 * min(rgb.shape[:2]):
        return None
    edges = Edges(rgb)
    width = _card_width(rgb, edges)
    if width is None:
        return None
    boxes = edges.boxes(width, 44)
    piles = _piles_in_boxes(rgb, boxes)
    if not any(pile.size > 0.5 for pile in piles):
        return None
    row = _fullest_row(piles, width)
    top, width = median(pile.top for pile in row), median(pile.width for pile in row)
    middles = _column_middles(row, piles, boxes, width, rgb.shape[1])
    columns, below = [], []
    for middle in middles:
        found = _piles_in_column(rgb, middle, width, top, piles, boxes)
        starts = bool(found) and found[0].tops[0] < top + 0.6 * width
        columns.append(found[0] if starts else None)
        below += found[starts:]
    if step := usual_step([pile for pile in columns if pile]):
        columns = [pile and in_step(pile, step) for pile in columns]

    def is_outside(middle: float, y: float) -> bool:
        return y < top - 0.6 * width or all(abs(middle - x) > 0.7 * width for x in middles)

    loose = [pile for pile in piles if is_outside(pile.middle, pile.top)] + below
    places = [box for box in boxes if is_outside(box.left + box.width / 2, box.top)]
    # The cells may have faint edges, or be of another size.
    above = [Box(x - width / 2, top - 2.2 * width, width, top - 0.3 * width) for x in middles]
    for other in edges.widths(2, top - 0.1 * width) if top > width else []:
        if 0.55 < other / width < 1.45 and abs(other / width - 1) > 0.06:
            others = [box for box in edges.boxes(other, 40) if box.top < top - other][:10]
            above, places = above + others, places + others
    # Where the columns touch, the finder may take their pitch for the width of a card.
    beside = [
        box
        for other in edges.widths(1)
        if 0.06 < abs(other / width - 1) < 0.25
        for box in edges.boxes(other, 44)
        if not middles[0] - width < box.left + other / 2 < middles[-1] + width
    ]
    loose, places = _distinct(loose + _piles_in_boxes(rgb, beside[:12])), places + beside
    for pile in _piles_in_boxes(rgb, above if top > 0.7 * width else []):
        is_known = any(_overlap(pile, other) and max(other.odds) > 3 for other in loose)
        if pile.tops[-1] < top - 0.6 * pile.width and not is_known:
            loose = _distinct([*loose, pile])
    cuts_columns = _cuts_columns(rgb, width, middles, columns)
    has_cells = any(pile.size > 0.9 and 0 < pile.top < top - 0.6 * width for pile in loose)
    cuts_top = top < 1.15 * width and not has_cells
    return Layout(width, top, middles, columns, loose, places, cuts_columns, cuts_top)


def _cuts_columns(
    rgb: Pixels, width: float, middles: list[float], columns: list[Pile | None]
) -> bool:
    left, right = middles[0] / width, (rgb.shape[1] - middles[-1]) / width
    if min(left, right) < 0.4:
        return True
    # An empty column at one end may really be a lost one at the other.
    for near, far, end in (left, right, columns[-1]), (right, left, columns[0]):
        if near < 1.4 and far > near + 0.5 and not (end and end.size > 0.5):
            return True
    return any(len(rgb) - pile.tops[-1] < 1.1 * width for pile in columns if pile)


def _card_width(rgb: Pixels, edges: Edges) -> float | None:
    """Try the likely widths, and return that at which the finder sees most cards."""
    widths, best, most = edges.widths(5), 0.0, 0.0
    for width in widths:
        # Half of the boxes are gaps, if those are as wide as cards.
        boxes = [
            b._replace(bottom=min(b.bottom, b.top + 1.6 * width)) for b in edges.boxes(width, 14)
        ]
        piles = _piles_in_boxes(rgb, boxes)
        if (evidence := sum(min(o, 6) for pile in piles for o in pile.odds if o > 0)) > most:
            best, most = median(p.width for p in piles for o in p.odds if o > 0), evidence
    if not most:
        return None
    # The edges give a width more exactly than the finder, if they are the card's.
    nearest = min(widths, key=lambda width: abs(width - best))
    return nearest if abs(nearest / best - 1) < 0.08 else best


def _piles_in_boxes(rgb: Pixels, boxes: list[Box]) -> list[Pile]:
    piles: list[Pile] = []
    for box in boxes:
        if not any(_is_within(box, pile) for pile in piles):
            piles += piles_in(rgb, box)
    return _distinct(piles)


def _distinct(piles: list[Pile]) -> list[Pile]:
    """Of two looks at one pile, keep that with more cards, or the surer one."""
    kept: list[Pile] = []
    for pile in sorted(piles, key=lambda pile: -pile.size):
        if not any(_overlap(pile, other) for other in kept):
            kept.append(pile)
    return kept


def _is_within(box: Box, pile: Pile) -> bool:
    return (
        pile.size > 0.95
        and abs(box.left - pile.left) < 0.8 * pile.width
        and pile.top - 0.3 * pile.width < box.top < box.bottom < pile.tops[-1] + 1.8 * pile.width
    )


def _overlap(one: Pile, other: Pile) -> bool:
    apart = max(one.tops[0] - other.tops[-1], other.tops[0] - one.tops[-1])
    return abs(one.middle - other.middle) < 0.6 * one.width and apart < 0.8 * one.width


def _fullest_row(piles: list[Pile], width: float) -> list[Pile]:
    """Return the piles that start at the height of the columns, from left to right."""
    piles = sorted((pile for pile in piles if pile.size > 0.5), key=lambda pile: pile.middle)
    rows = [[pile for pile in piles if abs(pile.top - one.top) < 0.5 * width] for one in piles]
    # Only columns overlap their cards. Failing that, they are beneath the cells.
    return max(rows, key=lambda row: (sum(round(pile.size) - 1 for pile in row), row[0].top))


def _column_middles(
    row: list[Pile], piles: list[Pile], boxes: list[Box], width: float, picture_width: int
) -> list[float]:
    """Fit eight columns to the piles of a row. Some may be empty, and cells may be beside them."""
    top = median(pile.top for pile in row)
    level = [box.left + box.width / 2 for box in boxes if abs(box.top - top) < 0.35 * width]
    above = [b.left + b.width / 2 for b in boxes if 0.9 < (top - b.top) / width < 3]
    centre = (min(above) + max(above)) / 2 if len(above) >= COLUMNS else picture_width / 2
    middles = [pile.middle for pile in row]
    pitch = _pitch(middles, level, width)
    grid = [middles[0] - pitch * step for step in range(COLUMNS - 1, 0, -1)]
    for here, there in pairwise(middles):
        steps = max(1, int((there - here) / pitch + 0.25))
        grid += [here + (there - here) * step / steps for step in range(steps)]
    grid += [middles[-1] + pitch * step for step in range(COLUMNS)]

    def worth(x: float) -> float:
        if not 0.3 * width < x < picture_width - 0.3 * width:
            return -1
        cards = sum(pile.size for pile in row if abs(pile.middle - x) < 1)
        beneath = [p for p in piles if abs(p.middle - x) < 0.3 * width and p.top > top + width]
        is_place = cards > 0 or any(abs(x - middle) < 0.2 * width for middle in level)
        return 2 * max(0, cards - 1) + is_place - 0.6 * (cards < 1.5 and bool(beneath))

    def fit(window: list[float]) -> float:
        gaps = [there - here for here, there in pairwise(window)]
        off_centre = abs((window[0] + window[-1]) / 2 - centre) / pitch
        uneven = (max(gaps) - min(gaps)) / pitch
        return sum(map(worth, window)) - 0.3 * min(off_centre, 3) - 2 * uneven

    return max((grid[at : at + COLUMNS] for at in range(len(grid) - COLUMNS + 1)), key=fit)


def _pitch(middles: list[float], places: list[float], width: float) -> float:
    """Return the distance from one column to the next."""
    gaps = [there - here for here, there in pairwise(middles)]
    if len(middles) < COLUMNS // 2:
        gaps += [abs(x - middles[0]) for x in places if abs(x - middles[0]) > 0.97 * width]
    if not gaps:
        return 1.15 * width
    least = median(gap for gap in gaps if gap < 1.3 * min(gaps))
    room = (middles[-1] - middles[0]) / (COLUMNS - 1)
    return least / max(1, int(least / max(0.98 * width, 0.95 * room)))


def _piles_in_column(
    rgb: Pixels, middle: float, width: float, top: float, piles: list[Pile], boxes: list[Box]
) -> list[Pile]:
    """Look again, since an edge may have been too faint to give a box, or too short a one."""
    ends = [pile.tops[-1] for pile in piles] + [box.bottom - width for box in boxes]
    bottom = max([top, *(end for end in ends if end < top + LONGEST * width)]) + 2 * width
    return piles_in(rgb, Box(middle - width / 2, top, width, bottom))
