"""This module puts what was seen together as a position, and decides what is in doubt."""

from itertools import islice, pairwise

from ..model.cards import DECK, Card
from ..model.rules import CELL_NAMES, COLUMN_NAMES, FREECELL
from ..model.setup import Setup
from .assignment import assign
from .cells import CELLS, find_cells
from .lanes import Pixels
from .layout import Layout, find_layout
from .piles import Sighting, sightings
from .priors import DEALT, with_deal, with_runs
from .reading import Fault, Reading

_NOT_FREECELL = Reading(Setup(FREECELL), DECK, "not_freecell")
_MOST_SIGHTINGS = 90


def read_position(rgb: Pixels) -> Reading:
    layout = find_layout(rgb)
    if layout is None:
        return _NOT_FREECELL
    piles = [pile for pile in (*layout.columns, *layout.loose) if pile]
    if not any(layout.columns) or sum(len(pile.tops) for pile in piles) > _MOST_SIGHTINGS:
        return _NOT_FREECELL
    seen = with_deal([sightings(rgb, pile) if pile else [] for pile in layout.columns])
    in_columns = [one for column in seen for one in with_runs(column)]
    loose = [one for pile in layout.loose for one in sightings(rgb, pile)]
    cards, foundations, doubts = assign(in_columns, loose)

    named = iter(cards)
    columns = [tuple(filter(None, islice(named, len(column)))) for column in seen]
    outside = {card: one for card, one in zip(named, loose, strict=True) if card}
    cells = find_cells(layout, outside, foundations)
    placed = dict(zip(COLUMN_NAMES, columns, strict=False))
    placed |= {
        name: (card,) for name, card in zip(CELL_NAMES[:CELLS], cells.cards, strict=False) if card
    }
    home = {card for card in DECK if card.rank <= foundations[card % 4]}.difference(cells.cards)
    setup = Setup(FREECELL, placed, frozenset(home))

    unseen = {card for card in home if card.rank == foundations[card % 4]} - outside.keys()
    extra = [s for s, card in zip(in_columns, cards, strict=False) if not card and s.odds > 2]
    extra += [
        s
        for s, card in zip(loose, cards[len(in_columns) :], strict=True)
        if not card and _is_plain(s)
    ]
    doubts |= cells.doubts | unseen | _out_of_place(columns) | set(setup.missing)
    doubts |= {DECK[one.chances.argmax()] for one in extra}
    is_cut = _is_cut(layout, rgb)
    fault: Fault | None = None
    if len(extra) > 6 or len(cells.cards) > CELLS:
        fault = "not_freecell"
    elif setup.missing or len(home) > 2 * sum(map(len, columns)) and len(unseen) > 2:
        fault = (
            "cut_off" if is_cut else "incomplete" if 0 < len(setup.missing) <= 6 else "not_freecell"
        )
    return Reading(setup, tuple(sorted(doubts)), fault)


def _is_plain(seen: Sighting) -> bool:
    """Return whether this is clearly a card, and not the ace or king that marks an empty place."""
    return seen.odds > 4 and 4 <= seen.chances.argmax() < 48


def _out_of_place(columns: list[tuple[Card, ...]]) -> set[Card]:
    """Return the cards that can neither have been dealt nor played to where they lie."""
    pairs = (pair for column in columns for pair in pairwise(column[DEALT - 1 :]))
    return {
        card for under, top in pairs if not FREECELL.builds(top, under) for card in (under, top)
    }


def _is_cut(layout: Layout, rgb: Pixels) -> bool:
    """Return whether the columns, or the cells above them, may go on past the picture."""
    height, width, _ = rgb.shape
    lowest = max(pile.tops[-1] for pile in layout.columns if pile)
    room = min(layout.middles[0], width - layout.middles[-1])
    return room < 0.4 * layout.width or min(layout.top, height - lowest) < 1.15 * layout.width
