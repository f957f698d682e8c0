"""This module describes a board to a view, and turns the view's card moves back into Moves."""

from collections import defaultdict

from ..model.board import Board, covered
from ..model.cards import DECK, RANK_NAMES, SUITS, Card
from ..model.errors import IllegalMoveError
from ..model.move import Move
from ..model.rules import HOME, Rules
from ..model.setup import Setup
from .frames import CardMove, Destinations, Piles


def piles(board: Board | Setup) -> Piles:
    """Return the cards of each pile, the foundations included."""
    named = {name: list(map(str, cards)) for name, cards in board.piles.items()}
    for index, (suit, rank) in enumerate(zip(SUITS, board.foundations, strict=True)):
        named[HOME + suit] = list(map(str, DECK[index : 4 * rank : 4]))
    return named


def card_move(board: Board, move: Move) -> CardMove:
    """Return a move as a view names it, by the deepest card that moves and by its destination."""
    return {"card": str(board.piles[move.source][-move.count]), "to": move.target}


def move_of(board: Board, card: Card, target: str) -> Move:
    """Return the move of a card, with whatever lies on it."""
    for source, cards in board.piles.items():
        if card in cards:
            if card not in board.run(source):
                raise IllegalMoveError(covered(card))
            return Move(source, target, len(cards) - cards.index(card))
    raise IllegalMoveError(_gone_home(card))


def destinations(board: Board) -> Destinations:
    """Return where each card that can be picked up may go, and the reason for all that is
    refused.
    """
    targets: dict[str, list[str]] = {}
    refusals: dict[str, dict[str, str]] = {}
    fixed = {str(card): _gone_home(card) for card in DECK if board.is_home(card)}
    fits: dict[str, dict[str, str]] = defaultdict(dict)
    obvious: dict[str, str] = {}
    names = [*board.piles, HOME]
    for source, cards in board.piles.items():
        run = board.run(source)
        for card in cards[: len(cards) - len(run)]:
            fixed[str(card)] = covered(card)
        for count, card in enumerate(reversed(run), 1):
            reasons = {name: board.why_not(Move(source, name, count)) for name in names}
            targets[str(card)] = [name for name, reason in reasons.items() if reason is None]
            refusals[str(card)] = {name: reason for name, reason in reasons.items() if reason}
            if target := _obvious_target(board, source, count, targets[str(card)]):
                obvious[str(card)] = target
        for name in names if len(run) > 1 else ():
            fits[source][name] = str(cards[-board.resolve(source + name).count])
    return {
        "targets": targets,
        "refusals": refusals,
        "fixed": fixed,
        "fits": dict(fits),
        "obvious": obvious,
    }


def _obvious_target(board: Board, source: str, count: int, legal: list[str]) -> str | None:
    """Return home, else a card, else an empty column or a cell, unless that changes nothing."""
    if HOME in legal:
        return HOME
    if on_cards := [name for name in legal if board.piles[name]]:
        # Of two cards, take the one under which no low card gets buried deeper.
        return max(on_cards, key=lambda name: min(card.rank for card in board.piles[name]))
    empties_source = count == len(board.piles[source])
    useful = [name for name in legal if not empties_source or name.isdigit() != source.isdigit()]
    return min(useful, key=lambda name: not name.isdigit(), default=None)


def help_text(rules: Rules) -> list[str]:
    """Return the rules in a few sentences."""
    top = RANK_NAMES[rules.ranks - 1]
    return [
        f"Send every card home: the foundations go up by suit, from ace to {top}.",
        f"Columns build down {'by suit' if rules.by_suit else 'in alternating colours'}. "
        + (f"Only {top}s" if rules.kings_only else "Any card")
        + " may fill an empty column. A free cell holds any one card.",
        "A run moves as one if there is room to carry it: one card more than there are empty cells"
        + ("." if rules.kings_only else ", doubled for each other empty column."),
    ]


def _gone_home(card: Card) -> str:
    return f"The {card.label} is home, and comes back only by Undo."
