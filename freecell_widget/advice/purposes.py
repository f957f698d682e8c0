"""This module says what each move does for an aim, by working back from the aim."""

from collections.abc import Iterator

from ..model.board import Board, cards_in
from ..model.cards import DECK, Card
from ..model.english import counted
from ..model.line import Line
from ..model.move import Move
from ..model.rules import CELL_NAMES, COLUMN_NAMES, HOME
from .aims import Aim


class _Needs:
    """These are the things that the later moves rely on, each with the card that it is for."""

    def __init__(self) -> None:
        self.takers: dict[Card, Card] = {}
        self.movers: dict[Card, str | None] = {}  # Each has what becomes of it. None is home.
        self.columns: dict[str, Card] = {}
        self.cells: list[Card] = []

    def add(self, board: Board, move: Move) -> None:
        card = cards_in(board, move.source)[-move.count]
        if move.target == HOME:
            self.movers[card] = None
        elif move.target in CELL_NAMES:
            self.movers[card] = "will be parked"
            if board.free_cells == 1:
                self.cells.append(card)
        elif onto := cards_in(board, move.target):
            self.takers[onto[-1]], self.movers[card] = card, f"will go on the {onto[-1].label}"
        else:
            self.columns[move.target], self.movers[card] = card, f"will start column {move.target}"

    def met_by(self, board: Board, move: Move) -> str | None:
        pile = cards_in(board, move.source)
        for card in reversed(pile[: -move.count]):
            verb = "uncover" if card == pile[-move.count - 1] else "get to"
            if card in self.takers:
                return f" to {verb} the {card.label}, which will take the {self.takers[card].label}"
            if card in self.movers:
                fate = self.movers[card] or _way_home(board.play(move), card)
                return f" to {verb} the {card.label}, which {fate}"
        if move.source in self.columns:
            verb = "help clear" if len(pile) > move.count else "clear"
            return f" to {verb} column {move.source} for the {self.columns[move.source].label}"
        # A card that comes from a column was a place already.
        if move.source in CELL_NAMES and move.target in COLUMN_NAMES and pile[-1] in self.takers:
            return f" to make a place for the {self.takers[pile[-1]].label}"
        if move.source in CELL_NAMES and move.target not in CELL_NAMES and self.cells:
            return f" to free a cell for the {self.cells.pop().label}"
        return None


def _way_home(board: Board, card: Card) -> str:
    """Say how a card that goes home later stands now."""
    if not board.is_next(card):
        return f"will follow the {DECK[card - 4].label} home"
    return "its foundation needs next" if board.depth(card) else "can go home"


def purposes(line: Line, stop: int, aim: Aim) -> Iterator[str | None]:
    """Yield, for the moves before `stop` from the last to the first, how each serves the aim.

    A purpose is the end of a sentence that starts with the move. It is None if none is found.
    """
    needs = _Needs()
    for at in reversed(range(stop)):
        board, move = line.boards[at], line.moves[at]
        purpose = direct_purpose(board, move, aim) or needs.met_by(board, move)
        if purpose is not None:
            needs.add(board, move)
        yield purpose


def direct_purpose(board: Board, move: Move, aim: Aim) -> str | None:
    """Return the purpose of a move that works on the aim's own cards or column."""
    pile = cards_in(board, move.source)
    beneath = pile[: -move.count]
    match aim.kind:
        case "free" | "uncover" if wanted := [card for card in beneath if card in aim.cards]:
            card = wanted[-1]
            if cover := len(beneath) - 1 - beneath.index(card):
                return f", which leaves {counted(cover, 'card')} on the {card.label}"
            return f" to {aim.kind} the {card.label}"
        case "empty" if move.source in aim.piles:
            if beneath:
                return f", which leaves {counted(len(beneath), 'card')} in column {move.source}"
            return f" to empty column {move.source}"
        case "build" if move.target in COLUMN_NAMES and pile[-move.count] in aim.cards:
            onto = cards_in(board, move.target)[-1:]
            if pile[-move.count] == aim.cards[0]:
                return " as the top of the run"
            if onto and onto[0] in aim.cards:
                return " to free a cell" if move.source in CELL_NAMES else " to lengthen the run"
        case "clear" if move.source in CELL_NAMES and move.target not in CELL_NAMES:
            held = sum(card is not None for card in board.cells) - 1
            return (
                f", which leaves {counted(held, 'card')} in the cells"
                if held
                else " to clear the cells"
            )
    return None
