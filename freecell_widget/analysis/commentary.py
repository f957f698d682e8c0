"""What a move does and achieves, read from the position."""

from ..model.board import Board, pile_name
from ..model.move import Move
from ..model.rules import CELL_NAMES, HOME


def comment(board: Board, move: Move) -> str:
    """A sentence on a legal move.

    >>> comment(fc.deal(1), Move("6", "a"))
    'Park the 3♦ to uncover the 2♣, on the way to the A♣.'
    """
    piles = board.piles
    cards, onto = piles[move.source][-move.count :], piles.get(move.target)
    first, last = cards[0].label, cards[-1].label
    what = f"the {first}" if move.count == 1 else f"the {first}–{last} run"
    if move.target == HOME:
        does = f"Send {what} home"
    elif move.target in CELL_NAMES:
        does = f"Park {what}"
    elif onto:
        does = f"Put {what} on the {onto[-1].label}"
    else:
        does = f"Start {pile_name(move.target)} with {what}"
    return f"{does}{_achieves(board.play(move), move)}."


def _achieves(after: Board, move: Move) -> str:
    if after.is_won:
        return " to win"
    if move.source in CELL_NAMES:
        return "" if move.target in CELL_NAMES else " to free a cell"
    left = after.piles[move.source]
    if not left:
        return f" to empty {pile_name(move.source)}"
    uncovers = f" to uncover the {left[-1].label}"
    if after.is_next(left[-1]):
        return f"{uncovers}, which can go home"
    needed = [card for card in left if after.is_next(card)]
    if needed:
        return f"{uncovers}, on the way to the {needed[-1].label}"
    guests = [card for card in after.cells if card and after.rules.builds(card, left[-1])]
    return uncovers + (f", which takes the {guests[0].label} from its cell" if guests else "")
