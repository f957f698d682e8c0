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

DEEPEST = 19  # Play makes no longer column than seven dealt cards, and a run on a king.


@dataclass(frozen=True)
class Setup:
    """`placed` has the cards of columns and cells, and `home` has the cards on the foundations.

    A card is one of these two kinds until a person puts it somewhere.

    Attributes:
        doubts: the cards that may have been misread from a picture.
        guessed: the cards that were laid out only to make the position whole.
    """

    rules: Rules
    placed: Mapping[str, Column] = field(default_factory=dict)
    home: frozenset[Card] = frozenset()
    doubts: frozenset[Card] = frozenset()
    guessed: frozenset[Card] = frozenset()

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
        home = frozenset(c for c in self.home if gone.isdisjoint(DECK[c % 4 : c + 1 : 4]))
        gone |= self.home - home
        return Setup(self.rules, placed, home, self.doubts - gone, self.guessed - gone)

    def with_pile(self, name: str, cards: object) -> Setup:
        """Make a pile exactly these cards, which are taken from wherever they are.

        The pile "h" is the four foundations, and a card there brings the lower ones of its suit.
        """
        listed = checked_cards(cards, self.rules)
        if name == HOME:
            home = frozenset(low for card in listed for low in DECK[card % 4 : card + 1 : 4])
            return replace(self.without(home | self.home), home=home)
        if name not in self.piles:
            raise FreeCellError(f"This game has no column or cell {shown(name)}.")
        if name in CELL_NAMES and len(listed) > 1:
            raise FreeCellError(f"{pile_name(name).capitalize()} holds only one card.")
        rest = self.without([*listed, *self.piles[name]])
        return replace(rest, placed=rest.piles | {name: listed})

    def moved(self, card: Card, name: str) -> Setup:
        """Put a card on a pile. To a column, the cards that lie on it go with it."""
        source = next((pile for pile in self.piles.values() if card in pile), (card,))
        cards = source[source.index(card) :] if name in COLUMN_NAMES else (card,)
        staying = self.home if name == HOME else self.without(cards).piles.get(name, ())
        moved = self.with_pile(name, [*staying, *cards])
        doubts, guessed = self.doubts.intersection(staying), self.guessed.intersection(staying)
        return replace(moved, doubts=moved.doubts | doubts, guessed=moved.guessed | guessed)

    def swapped(self, one: Card, other: Card) -> Setup:
        """Give each of two cards the other's place. One that cannot be home is then missing."""
        pair = checked_cards([one, other], self.rules)
        partner = {one: other, other: one}
        placed = {name: tuple(partner.get(c, c) for c in pile) for name, pile in self.piles.items()}
        rest = self.without(pair)
        arriving = {partner[card] for card in pair if card in self.home}
        return replace(rest, placed=placed, home=_foundations(rest.home | arriving))

    def place_of(self, card: Card) -> str | None:
        """Return the pile that a card is on, or None if it is missing."""
        piles = (name for name, cards in self.piles.items() if card in cards)
        return HOME if card in self.home else next(piles, None)

    def under(self, rules: Rules) -> Setup:
        """Change the rules. Cards that have no place under them are taken away."""
        return replace(self, rules=rules).without(DECK[4 * rules.ranks :])

    def fits(self, rules: Rules) -> bool:
        """Return whether a game has these columns, and a place for each of these cards."""
        has_shape = (rules.columns, rules.ranks) == (self.rules.columns, self.rules.ranks)
        return has_shape and self.under(rules).missing == self.missing

    def rest_sent_home(self) -> Setup:
        """Send home each missing card whose lower cards are all home or missing."""
        return replace(self, home=_foundations(self.home.union(self.missing)))

    def tucked(self) -> Setup:
        """Lay the missing cards, in order, beneath the column with the next lower card in play.

        There they hide no card and take no empty column, and go home once they are uncovered.
        """
        piles, columns = self.piles, COLUMN_NAMES[: self.rules.columns]
        longest = max(columns, key=lambda name: len(piles[name]))
        for card in self.missing:
            lower = DECK[card - 4] if card.rank > 1 else None
            name = next((name for name in columns if lower in piles[name]), longest)
            piles[name] = (card, *piles[name])
        return replace(self, placed=piles, guessed=self.guessed.union(self.missing))

    def filled(self, rng: random.Random) -> Setup:
        """Deal the missing cards beneath the shortest columns, so that exposed cards stay so.

        In a game under way, the empty columns stay empty too.
        """
        cards: Sequence[Card] = self.missing
        if len(cards) == 4 * self.rules.ranks:
            return Setup.of(deal(rng.randint(1, 10**9), rules=self.rules))
        piles, columns = self.piles, COLUMN_NAMES[: self.rules.columns]
        used = [name for name in columns if piles[name]]
        is_dealt = used == list(columns[: len(used)]) and not self.home
        is_dealt &= all(
            name in (*columns, *self.rules.dealt_cells) for name in piles if piles[name]
        )
        for card in rng.sample(cards, len(cards)):
            roomy = [] if is_dealt else [name for name in used if len(piles[name]) < DEEPEST]
            shortest = min(roomy or columns, key=lambda name: len(piles[name]))
            piles[shortest] = (card, *piles[shortest])
            used += [shortest] * (shortest not in used)
        return replace(self, placed=piles, guessed=self.guessed.union(cards))

    def reshuffled(self, rng: random.Random) -> Setup:
        """Return another guess: the same places, with the guessed cards in a random order."""
        cards = sorted(self.guessed)
        other = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
        placed = {name: tuple(other.get(c, c) for c in pile) for name, pile in self.piles.items()}
        return replace(self, placed=placed)


def _foundations(cards: frozenset[Card]) -> frozenset[Card]:
    """Return those of some cards that have all the lower ones of their suit among them."""
    return frozenset(card for card in cards if cards.issuperset(DECK[card % 4 : card : 4]))
