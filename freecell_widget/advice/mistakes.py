"""This module says in card terms why a losing move was a mistake."""

from collections.abc import Sequence

from ..model.board import Board
from ..model.cards import DECK
from ..model.english import counted
from ..model.move import Move
from . import move_kinds
from .move_kinds import move_kind
from .verdicts import distinct_moves

LESSON_OF = {
    move_kinds.LAST_CELL: "cells",
    move_kinds.NO_WAY_OUT: "cells",
    move_kinds.LAST_COLUMN: "columns",
    move_kinds.KING: "kings",
    move_kinds.OVER_LOW: "runs",
}


def explain_mistake(board: Board, move: Move, winning: Sequence[Move]) -> tuple[str, str | None]:
    """Return what the losing move did, and its lesson.

    A lesson applies only if the move goes against it, at least half of such moves do not win,
    and some winning move heeds it.
    """
    after, kind = board.play(move), move_kind(board, move)
    card = board.piles[move.source][-move.count]
    cells = counted(after.free_cells, "free cell")
    room = f"{cells} and {counted(after.empty_columns, 'empty column')}"
    needed = min(after.next_cards, key=after.depth)
    cover = counted(after.depth(needed), "card")
    wants = f"the nearest card that a foundation needs, the {needed.label}, is under {cover}"
    if kind == move_kinds.HURRY:
        guests = (g.label for g in DECK if board.rules.builds(g, card) and not board.is_home(g))
        did = f"Once it is home, the {card.label} can no longer take the {' or '.join(guests)}."
    elif kind == move_kinds.OVER_LOW:
        low = next(c for c in reversed(after.piles[move.target]) if after.is_next(c))
        did = f"It leaves the needed {low.label} under {counted(after.depth(low), 'card')}."
    elif kind == move_kinds.KING:
        did = f"The {card.label} takes the only empty column, and no card can take it from there."
    elif kind == move_kinds.LAST_COLUMN:
        did = f"The {card.label} takes the only empty column, so only shorter runs can move."
    elif kind == move_kinds.LAST_CELL:
        did = f"The {card.label} fills the last free cell."
    elif kind == move_kinds.NO_WAY_OUT:
        did = f"No exposed card will take the {card.label} back from its cell."
    else:
        covered = board.piles.get(move.target)
        did = f"It covers the {covered[-1].label}." if covered else ""
    rest = f"That leaves {room}" + (f", and {wants}." if after.depth(needed) else ".")
    lesson = LESSON_OF.get(kind)
    alike = [other in winning for other in distinct_moves(board) if move_kind(board, other) == kind]
    if lesson and 2 * sum(alike) > len(alike):
        return f"{did} That alone is no mistake: most such moves win here. {rest}", None
    return f"{did} {rest}".strip(), lesson if following_lesson(board, winning, lesson) else None


def following_lesson(board: Board, moves: Sequence[Move], lesson: str | None) -> list[Move]:
    """Return the moves that do not go against a lesson."""
    return [move for move in moves if not lesson or LESSON_OF.get(move_kind(board, move)) != lesson]
