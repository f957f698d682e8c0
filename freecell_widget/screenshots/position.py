"""This module puts what was seen together as a position, and decides what is in doubt."""

from collections import Counter
from itertools import islice, pairwise
from statistics import median_low

from ..model.cards import DECK, Card
from ..model.rules import CELL_NAMES, COLUMN_NAMES, FREECELL
from ..model.setup import Setup
from .assignment import Assignment, assign
from .cells import CELLS, find_cells
from .lanes import Pixels
from .layout import Layout, find_layout
from .priors import DEALT, with_deal, with_runs
from .reading import Fault, Reading
from .sightings import Sighting, sightings
from .twins import with_twins

_NOT_FREECELL = Reading(Setup(FREECELL), DECK, "not_freecell")
_MOST_STRIPS = 160
# A picture with more cards that are extra, missing or guessed is of something else.
_MOST_FLAWS = 8


def read_position(rgb: Pixels) -> Reading:
    layout = find_layout(rgb)
    if layout is None or not any(layout.columns):
        return _NOT_FREECELL
    piles = [pile for pile in (*layout.columns, *layout.loose) if pile]
    if sum(len(pile.tops) for pile in piles) > _MOST_STRIPS:
        return _NOT_FREECELL
    of_piles = iter(sightings(rgb, piles))
    columns = [next(of_piles) if pile else [] for pile in layout.columns]
    if not any(columns):
        return _NOT_FREECELL
    loose = [seen for pile in of_piles for seen in pile if seen.odds > 0]
    return _reading(rgb, layout, [with_runs(column) for column in with_deal(columns)], loose)


def _reading(
    rgb: Pixels, layout: Layout, of_columns: list[list[Sighting]], loose: list[Sighting]
) -> Reading:
    in_columns = [seen for column in of_columns for seen in column]
    cards, foundations, doubts = _assigned(rgb, layout, in_columns, loose)
    named = iter(cards)
    columns = [tuple(filter(None, islice(named, len(column)))) for column in of_columns]
    outside = {card: seen for card, seen in zip(named, loose, strict=True) if card}
    cells = find_cells(layout, outside, foundations)
    placed = dict(zip(COLUMN_NAMES, columns, strict=False))
    placed |= {name: (c,) for name, c in zip(CELL_NAMES[:CELLS], cells.cards, strict=False) if c}
    home = {card for card in DECK if card.rank <= foundations[card % 4]}.difference(cells.cards)
    setup = Setup(FREECELL, placed, frozenset(home))

    pairs = list(zip(cards, [*in_columns, *loose], strict=True))
    guessed = {card for card, seen in pairs if card and _is_guess(card, seen)}
    extra = [seen for card, seen in pairs[: len(in_columns)] if not card and seen.odds > 3]
    extra += [seen for card, seen in pairs[len(in_columns) :] if not card and _is_plain(seen)]
    unseen = {card for card in home if card.rank == foundations[card % 4]} - outside.keys()
    doubts |= {*cells.doubts, *unseen, *guessed, *setup.missing, *_out_of_place(columns)}
    doubts |= {DECK[seen.chances.argmax()] for seen in extra}

    flaws = len(setup.missing) + len(guessed) + len(extra)
    # Cards are taken to be home unseen only if most of the deck is in sight.
    is_thin = sum(card.rank for card in unseen) > len(DECK) - len(home)
    is_invented = any(card and seen.odds < -2 for card, seen in pairs)
    is_short = setup.missing or is_thin or is_invented or (unseen and guessed)
    # The foundations may have been cropped away on purpose, but not a part of the columns.
    is_cut = (layout.cuts_columns and (is_short or unseen or flaws > 2)) or (
        layout.cuts_top and is_short
    )
    fault: Fault | None = None
    # Where the lower cards of a suit are cut off, its foundation is taken for a cell.
    has_more_cells = len(cells.cards) > CELLS and not (is_cut and len(outside) <= 2 * CELLS)
    if has_more_cells or len(extra) > _MOST_FLAWS or sum(map(len, columns)) < len(guessed):
        fault = "not_freecell"
    elif is_cut:
        fault = "cut_off" if _are_faces(in_columns) else "not_freecell"
    elif is_thin or flaws > _MOST_FLAWS:
        fault = "not_freecell"
    elif setup.missing:
        fault = "incomplete"
    return Reading(setup, tuple(sorted(doubts)), fault)


def _assigned(
    rgb: Pixels, layout: Layout, in_columns: list[Sighting], loose: list[Sighting]
) -> Assignment:
    first = assign(in_columns, loose)
    step = median_low([gap for pile in layout.columns if pile for gap in pile.gaps] or [0])
    compared = with_twins(rgb, layout.width, step, [*in_columns, *loose], first)
    if compared is None:
        return first
    second = assign(compared[: len(in_columns)], compared[len(in_columns) :])
    return second._replace(doubts=first.doubts | second.doubts)


def _are_faces(strips: list[Sighting]) -> bool:
    """Return whether these are cards of one deck, and neither backs nor empty places."""
    looks = Counter(int(seen.chances.argmax()) for seen in strips if seen.odds > -2)
    return sum(seen.odds > 2 for seen in strips) > 2 and max(looks.values()) <= 4


def _is_guess(card: Card, seen: Sighting) -> bool:
    """Return whether a card is here only because it must be somewhere."""
    return bool(min(seen.odds, 0) + seen.chances[card] - seen.chances.max() < -4)


def _is_plain(seen: Sighting) -> bool:
    """Return whether this is clearly a card, and not the ace or king that marks an empty place."""
    return seen.odds > 4 and 1 < DECK[seen.chances.argmax()].rank < 13


def _out_of_place(columns: list[tuple[Card, ...]]) -> set[Card]:
    """Return the cards that can neither have been dealt nor played to where they lie."""
    pairs = (pair for column in columns for pair in pairwise(column[DEALT - 1 :]))
    return {card for pair in pairs if not FREECELL.builds(*pair[::-1]) for card in pair}
