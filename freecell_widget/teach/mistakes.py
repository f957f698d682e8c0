"""Why a losing move was one, in card terms."""

from collections.abc import Sequence

from ..analysis import habits
from ..analysis.habits import habit
from ..analysis.verdicts import choices
from ..model.board import Board
from ..model.cards import DECK, counted
from ..model.line import Line, describe
from ..model.move import Move
from ..model.rules import HOME

LESSON_OF = {
    habits.LAST_CELL: "cells",
    habits.NO_WAY_OUT: "cells",
    habits.LAST_COLUMN: "columns",
    habits.KING: "kings",
    habits.OVER_LOW: "runs",
}


def explain(board: Board, move: Move, winning: Sequence[Move]) -> tuple[str, str | None]:
    """What the losing move did, and its lesson.

    A lesson applies only if the move goes against it, at least half of such moves do not win,
    and some winning move heeds it.
    """
    after, kind = board.play(move), habit(board, move)
    card = board.piles[move.source][-move.count]
    cells = counted(after.free_cells, "free cell")
    room = f"{cells} and {counted(after.empty_columns, 'empty column')}"
    needed = min(after.next_cards, key=after.depth)
    cover = counted(after.depth(needed), "card")
    wants = f"the nearest card that a foundation needs, the {needed.label}, is under {cover}"
    if kind == habits.HURRY:
        guests = (g.label for g in DECK if board.rules.builds(g, card) and not board.is_home(g))
        did = f"Once it is home, the {card.label} can no longer take the {' or '.join(guests)}."
    elif kind == habits.OVER_LOW:
        low = next(c for c in reversed(after.piles[move.target]) if after.is_next(c))
        did = f"It leaves the needed {low.label} under {counted(after.depth(low), 'card')}."
    elif kind == habits.KING:
        did = f"The {card.label} takes the only empty column, and no card can take it from there."
    elif kind == habits.LAST_COLUMN:
        did = f"The {card.label} takes the only empty column, so only shorter runs can move."
    elif kind == habits.LAST_CELL:
        did = f"The {card.label} fills the last free cell."
    elif kind == habits.NO_WAY_OUT:
        did = f"No exposed card will take the {card.label} back from its cell."
    else:
        covered = board.piles.get(move.target)
        did = f"It covers the {covered[-1].label}." if covered else ""
    rest = f"That leaves {room}" + (f", and {wants}." if after.depth(needed) else ".")
    lesson = LESSON_OF.get(kind)
    alike = [other in winning for other in choices(board) if habit(board, other) == kind]
    if lesson and 2 * sum(alike) > len(alike):
        return f"{did} That alone is no mistake: most such moves win here. {rest}", None
    return f"{did} {rest}".strip(), lesson if heeding(board, winning, lesson) else None


def heeding(board: Board, moves: Sequence[Move], lesson: str | None) -> list[Move]:
    """The moves that do not go against a lesson."""
    return [move for move in moves if not lesson or LESSON_OF.get(habit(board, move)) != lesson]


def instead(board: Board, moves: Sequence[Move], most: int = 3) -> str:
    """Moves as alternatives in one sentence."""
    phrases = [describe(board, move).removesuffix(".") for move in moves[:most]]
    if len(moves) > most:
        phrases.append(f"{len(moves) - most} more")
    return ", or ".join(phrase[0].lower() + phrase[1:] for phrase in phrases)


def opening(line: Line) -> str:
    """A line up to its first move that counts, as part of a sentence."""
    at = next((at for at, move in enumerate(line) if move.target != HOME), len(line.moves))
    cards = [line.boards[n].piles[move.source][-1].label for n, move in enumerate(line.moves[:at])]
    home = f"send home the {', '.join(cards)}" if cards else ""
    return ", then ".join(filter(None, [home, instead(line.boards[at], line.moves[at : at + 1])]))
