"""An aim is something to bring about on the table, which holds or does not hold on any board."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ..model.board import Board, cards_in, pile_name
from ..model.cards import Card
from ..model.english import counted, listed
from ..model.move import Move
from ..model.rules import CELL_NAMES, COLUMN_NAMES, HOME

Kind = Literal["free", "empty", "build", "clear", "uncover", "place", "win"]
SHORTEST_RUN = 3


@dataclass(frozen=True)
class Aim:
    """To "free" is to uncover cards that the foundations are waiting for.

    Attributes:
        cards: the cards that it is about. Those of "build" are a run, the highest first.
        piles: for "free" and "uncover" where each card lies, and otherwise the pile to act on.
    """

    kind: Kind
    cards: tuple[Card, ...] = ()
    piles: tuple[str, ...] = ()

    def holds(self, board: Board) -> bool:
        match self.kind:
            case "free" | "uncover":
                return all(is_uncovered(board, card) for card in self.cards)
            case "empty":
                return not cards_in(board, self.piles[0])
            case "build":
                pairs = set(pairwise(self.cards))
                return any(pairs <= set(pairwise(column)) for column in board.columns)
            case "clear":
                return not any(board.cells)
            case "place" if self.piles[0] == HOME:
                return board.is_home(self.cards[0])
            case "place":
                return self.cards[0] in cards_in(board, self.piles[0])
        return board.is_won

    def can_start(self, board: Board) -> bool:
        """Return whether this is still to be done, with its cards covered where it says."""
        if self.kind in ("free", "uncover"):
            places = zip(self.cards, self.piles, strict=True)
            return all(card in cards_in(board, pile)[:-1] for card, pile in places)
        if self.kind == "build":  # Its words name only the ends, which other cards may join.
            top, last, size = self.cards[0], self.cards[-1], len(self.cards)
            runs = (column[column.index(top) :][:size] for column in board.columns if top in column)
            return not any(
                run[-1] == last and all(board.rules.builds(b, a) for a, b in pairwise(run))
                for run in runs
            )
        return not self.holds(board)

    def rest(self, board: Board) -> "Aim":
        """Return the aim without the cards that are free by now."""
        if self.kind != "free" or self.holds(board):
            return self
        left = [at for at, card in enumerate(self.cards) if not is_uncovered(board, card)]
        return Aim(
            "free", tuple(self.cards[at] for at in left), tuple(self.piles[at] for at in left)
        )

    def clause(self, start: Board) -> str:
        """Return the aim as part of a sentence, for somebody who looks at `start`."""
        cards = listed(card.label for card in self.cards) if self.cards else ""
        match self.kind:
            case "free":
                piles = list(dict.fromkeys(self.piles))
                return f"free the {cards} from column{'s' * (len(piles) > 1)} {listed(piles)}"
            case "uncover":
                return f"uncover the {cards} in column {self.piles[0]}"
            case "empty":
                return f"empty column {self.piles[0]}"
            case "build":
                top, *rest = self.cards
                if all(card in start.cells for card in rest):
                    names = listed(card.label for card in rest)
                    return f"move the {names} from the cells onto the {top.label}"
                return f"build a run from the {top.label} down to the {rest[-1].label}"
            case "clear":
                return "clear the cells"
            case "place":
                pile = self.piles[0]
                return (
                    f"send the {cards} home"
                    if pile == HOME
                    else f"move the {cards} to {pile_name(pile)}"
                )
        return f"send the last {counted(start.cards_left, 'card')} home"


def is_uncovered(board: Board, card: Card) -> bool:
    return all(card not in column[:-1] for column in board.columns)


def aims_reached(before: Board, move: Move, moved: Board, after: Board) -> list[Aim]:
    """Return what a move brings about. It leads to `moved`, and cards go home until `after`."""
    card, aims = cards_in(before, move.source)[-move.count], []
    if move.source in COLUMN_NAMES:
        beneath = cards_in(moved, move.source)
        gone = [card for card in beneath if after.is_home(card)]
        if beneath:
            is_wanted = bool(gone) or after.is_next(beneath[-1])
            target = min(gone, default=beneath[-1])
            aims.append(Aim("free" if is_wanted else "uncover", (target,), (move.source,)))
        aims.append(Aim("empty", piles=(move.source,)))
    if move.target in COLUMN_NAMES:
        run = moved.run(move.target)
        sizes = range(max(SHORTEST_RUN, move.count + 1), len(run) + 1)
        aims += [Aim("build", run[-size:]) for size in sizes]
    if move.source in CELL_NAMES:
        aims.append(Aim("clear"))
    aims.append(Aim("place", (card,), (move.target,)))
    reached = [aim for aim in aims if aim.holds(after) and aim.can_start(before)]
    return reached or [Aim("place", (card,), (HOME,))]  # The card went home straight afterwards.
