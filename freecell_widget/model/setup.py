"""A setup is a position that is being laid out. Any card may lie anywhere, or not be there yet."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .arguments import shown
from .board import Board, Column, pile_name, trusted_board
from .cards import DECK, Card
from .dealing import deal
from .drawing import checked_cards
from .errors import FreeCellError
from .rules import CELL_NAMES, COLUMN_NAMES, HOME, Rules, pile_names


@dataclass(frozen=True)
class Setup:
    """`placed` has the cards of columns and cells, and `home` has the cards on the foundations."""

    rules: Rules
    placed: Mapping[str, Column] = field(default_factory=dict)
    home: frozenset[Card] = frozenset()

    @classmethod
    def of(cls, board: Board) -> Setup:
        return cls(board.rules, board.piles, frozenset(filter(board.is_home, DECK)))

    @property
    def piles(self) -> dict[str, Column]:
        return {name: self.placed.get(name, ()) for name in pile_names(self.rules)}

    @property
    def foundations(self) -> tuple[int, ...]:
        return tuple(sum(card % 4 == suit for card in self.home) for suit in range(4))

    @property
    def missing(self) -> list[Card]:
        """These cards of the deck are nowhere yet."""
        used = self.home.union(*self.piles.values())
        return [card for card in DECK[: 4 * self.rules.ranks] if card not in used]

    @property
    def board(self) -> Board | None:
        """This is the position, once no card is missing."""
        return None if self.missing else self.as_drawn()

    def as_drawn(self) -> Board:
        """Return a Board that may lack cards, and so is fit only for a picture."""
        piles = self.piles.items()
        columns = tuple(cards for name, cards in piles if name in COLUMN_NAMES)
        cells = tuple(cards[0] if cards else None for name, cards in piles if name in CELL_NAMES)
        return trusted_board(columns, cells, self.foundations, self.rules)

    def without(self, cards: Iterable[Card]) -> Setup:
        """Take cards away. One that is home takes the higher ones of its suit with it."""
        gone = set(cards)
        placed = {
            name: tuple(c for c in pile if c not in gone) for name, pile in self.piles.items()
        }
        home = (c for c in self.home if gone.isdisjoint(DECK[c % 4 : c + 1 : 4]))
        return Setup(self.rules, placed, frozenset(home))

    def with_pile(self, name: str, cards: object) -> Setup:
        """Make a pile exactly these cards, which are taken from wherever they are.

        The pile "h" is the four foundations, and a card there brings the lower ones of its suit.
        """
        listed = checked_cards(cards, self.rules)
        if name == HOME:
            home = frozenset(low for card in listed for low in DECK[card % 4 : card + 1 : 4])
            return replace(self.without(home), home=home)
        if name not in self.piles:
            raise FreeCellError(f"This game has no column or cell {shown(name)}.")
        if name in CELL_NAMES and len(listed) > 1:
            raise FreeCellError(f"{pile_name(name).capitalize()} holds only one card.")
        rest = self.without(listed)
        return replace(rest, placed=rest.piles | {name: listed})

    def moved(self, card: Card, name: str) -> Setup:
        """Put a card on a pile. To a column, the cards that lie on it go with it."""
        if name == HOME:
            return self.with_pile(HOME, [*self.home, card])
        source = next((pile for pile in self.piles.values() if card in pile), (card,))
        cards = source[source.index(card) :] if name in COLUMN_NAMES else (card,)
        return self.with_pile(name, self.without(cards).piles.get(name, ()) + cards)

    def under(self, rules: Rules) -> Setup:
        """Change the rules. Cards that have no place under them are taken away."""
        return replace(self, rules=rules).without(DECK[4 * rules.ranks :])

    def rest_sent_home(self) -> Setup:
        """Send home each missing card whose lower cards are all home or missing."""
        free = self.home.union(self.missing)
        home = (card for card in free if free.issuperset(DECK[card % 4 : card : 4]))
        return replace(self, home=frozenset(home))

    def filled(self, rng: random.Random) -> Setup:
        """Deal the missing cards beneath the shortest columns, so that exposed cards stay so."""
        cards: Sequence[Card] = self.missing
        if len(cards) == 4 * self.rules.ranks:
            return Setup.of(deal(rng.randint(1, 10**9), rules=self.rules))
        piles, columns = self.piles, COLUMN_NAMES[: self.rules.columns]
        for card in rng.sample(cards, len(cards)):
            shortest = min(columns, key=lambda name: len(piles[name]))
            piles[shortest] = (card, *piles[shortest])
        return replace(self, placed=piles)
