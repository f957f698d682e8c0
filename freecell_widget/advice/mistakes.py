"""This module says why a move was bad. No reason that it gives is true of a good move."""

from collections.abc import Callable, Sequence
from functools import partial

from ..model.board import Board
from ..model.cards import DECK, Card
from ..model.english import counted, listed
from ..model.move import Move
from ..model.rules import COLUMN_NAMES, HOME
from ..solver.obstacle import Obstacle
from . import move_kinds
from .move_kinds import move_kind

Fault = Callable[[Board, Move], str]  # It gives a sentence, or "" if the move is free of it.

LESSON_OF = {
    move_kinds.LAST_CELL: "cells",
    move_kinds.NO_WAY_OUT: "cells",
    move_kinds.LAST_COLUMN: "columns",
    move_kinds.KING: "kings",
    move_kinds.OVER_LOW: "runs",
}


def visible_fault(board: Board, move: Move, good: Sequence[Move]) -> str:
    """Return something that the player could have seen, and that no good move does, or "".

    The first of the good moves is the best.
    """
    return named_fault(board, move, good)[1]


def named_fault(board: Board, move: Move, good: Sequence[Move]) -> tuple[str, str]:
    """Return the kind of the `visible_fault` in a few words, and its sentence."""
    if not good:
        return "", ""
    for name, fault in (FAULTS | {"Took away a needed place": partial(_spoils, good[0])}).items():
        if (text := fault(board, move)) and not any(fault(board, m) for m in good):
            return name, text
    return "", ""


def lesson_for(board: Board, move: Move, good: Sequence[Move]) -> str | None:
    """Return the lesson that the move goes against, if every good move heeds it."""
    lesson = LESSON_OF.get(move_kind(board, move))
    is_heeded = all(LESSON_OF.get(move_kind(board, other)) != lesson for other in good)
    if lesson == "cells" and good and _uses_a_cell(board, good[0]):
        return None  # The advice would seem to go against the lesson.
    return lesson if good and is_heeded else None


def consequence(obstacle: Obstacle) -> str:
    """Return what is shut in, and the card that keeps it there."""
    board, shut = obstacle.board, obstacle.cards
    if not shut:
        return obstacle.text
    card = (obstacle.needed or shut)[0]
    column = next(column for column in board.columns if card in column)
    # The blocker can be uncovered, but it never moves, or else the card beneath it would show.
    blocker = next(other for other in column[column.index(card) :] if other not in shut)
    takers = [c for c in DECK[: 4 * board.rules.ranks] if board.rules.builds(blocker, c)]
    stuck = f"The {blocker.label} over the {card.label} can never leave"
    full = "the cells are full and " if board.rules.cells else ""
    why = f"whenever it is exposed, {full}no column takes it"
    if takers and all(taker in shut for taker in takers):
        why = f"it needs the {listed((taker.label for taker in takers), 'or')}, also shut in"
    return f"{obstacle.shut_in} {stuck}: {why}."


def _card(board: Board, move: Move) -> Card:
    return board.piles[move.source][-move.count]


def _strands_a_parked_card(board: Board, move: Move) -> str:
    def has_place(now: Board, card: Card) -> bool:
        return any(column and now.rules.builds(card, column[-1]) for column in now.columns)

    after = board.play(move)
    for card in filter(None, board.cells):
        if card in after.cells and has_place(board, card) and not has_place(after, card):
            return f"It takes away the only card on which the {card.label} could leave its cell."
    return ""


def _fills_the_last_cell(board: Board, move: Move) -> str:
    is_last = board.free_cells > board.play(move).free_cells == 0
    return f"The {_card(board, move).label} fills the last free cell." if is_last else ""


def _fills_the_only_column(board: Board, move: Move) -> str:
    is_only = board.empty_columns > board.play(move).empty_columns == 0
    return f"The {_card(board, move).label} fills the only empty column." if is_only else ""


def _hurries_a_king(board: Board, move: Move) -> str:
    card = _card(board, move)
    if card.rank < board.rules.ranks or not _fills_the_only_column(board, move):
        return ""
    return f"The {card.label} takes the only empty column, and no card can take it from there."


def _buries_a_needed_card(board: Board, move: Move) -> str:
    after = board.play(move)
    column = board.piles[move.target] if move.target in COLUMN_NAMES else ()
    for card in filter(after.is_next, reversed(column)):
        return f"It leaves the needed {card.label} under {counted(after.depth(card), 'card')}."
    return ""


def _makes_a_run_too_long(board: Board, move: Move) -> str:
    if move.target not in COLUMN_NAMES:
        return ""
    after = board.play(move)
    run, limit = after.run(move.target), after.run_limit()
    beneath = after.piles[move.target][: -len(run)]
    if len(run) <= max(limit, 2) or not beneath or min(beneath).rank >= run[0].rank:
        return ""
    return (
        f"It puts a run of {len(run)} over the {min(beneath).label}, with room to move only "
        f"{counted(limit, 'card')} at once."
    )


def _spoils(best: Move, board: Board, move: Move) -> str:
    """Say so if the card that the best move builds on is no longer exposed."""
    onto = board.piles[best.target] if best.target in COLUMN_NAMES else ()
    after, card = board.play(move), _card(board, best)
    if not onto or any(column[-1:] == onto[-1:] for column in after.columns):
        return ""
    if card == _card(board, move) or move == best:
        return ""
    return f"It takes away the {onto[-1].label} as a place for the {card.label}."


def _sends_a_taker_home(board: Board, move: Move) -> str:
    card = _card(board, move)
    lower = [g.label for g in DECK if board.rules.builds(g, card) and not board.is_home(g)]
    if move.target != HOME or board.is_safe(card) or not lower:
        return ""
    return f"Once it is home, the {card.label} can no longer take the {listed(lower, 'or')}."


def _parks_with_no_way_out(board: Board, move: Move) -> str:
    after, card = board.play(move), _card(board, move)
    fits = any(column and board.rules.builds(card, column[-1]) for column in after.columns)
    if after.free_cells >= board.free_cells or fits or after.is_next(card):
        return ""
    return f"No exposed card will take the {card.label} back from its cell."


def _uses_a_cell(board: Board, move: Move) -> str:
    card, free = _card(board, move), board.play(move).free_cells
    text = f"The {card.label} uses up a cell, which leaves {free} free."
    return text if free < board.free_cells else ""


FAULTS: dict[str, Fault] = {
    "Stranded a parked card": _strands_a_parked_card,
    "Filled the last cell": _fills_the_last_cell,
    "Gave a king the only column": _hurries_a_king,
    "Filled the only empty column": _fills_the_only_column,
    "Buried a needed card": _buries_a_needed_card,
    "Made a run too long to move": _makes_a_run_too_long,
    "Sent a card home too soon": _sends_a_taker_home,
    "Parked with no way out": _parks_with_no_way_out,
    "Used up a cell": _uses_a_cell,
}
