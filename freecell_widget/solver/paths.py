"""This module encodes boards as bytes for the kernel, and decodes the kernel's paths as Lines."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from ..model.board import Board
from ..model.line import Line, moves_home, play_out, trusted_line
from ..model.move import Move
from ..model.rules import Rules
from .kernel.memory import END_OF_PILE, TO_HOME
from .macro_moves import Path, find_move, send_home, unfold

_END = bytes([END_OF_PILE])


def encode(board: Board) -> bytes:
    """Return the board as the kernel's `load` reads it."""
    piles = [*map(bytes, board.columns), bytes([c for c in board.cells if c is not None]), b""]
    return header(board.rules) + _END.join(piles)


def header(rules: Rules) -> bytes:
    shape = rules.columns, rules.cells, rules.ranks
    return bytes([*shape, rules.by_suit, rules.kings_only, len(rules.dealt_cells)])


def move_count(path: Path) -> int:
    """Return the path's length by the game's count."""
    return sum(parked.bit_count() + (onto != TO_HOME) for parked, _, onto, _ in path[1:])


def decode(start: Board, path: Path, *, single: bool = False) -> Line:
    """Return the path as a person would play it, one card at a time if `single`.

    Safe cards go home at once. Any other card that the kernel sent home stays where it is until a
    move needs it gone.
    """
    played = list(moves_home(start))

    def now() -> Board:
        return played[-1][1] if played else start

    for (*_, gone), (parked, card, onto, _) in pairwise(path):
        for moved, to in unfold(now(), parked, card, onto):
            find = partial(find_move, moved, to, single)
            while (move := find(now())) is None:
                played += play_out(now(), _first_needed(now(), gone, find), autoplay=True)
            played += play_out(now(), move, autoplay=True)
    return trusted_line(start, [*played, *moves_home(now(), Board.is_next)])


def _first_needed(board: Board, gone: int, find: Callable[[Board], Move | None]) -> Move:
    """Return the first move home, of the cards in `gone`, that is needed before `find` has a
    move.
    """
    boards, moves = [board], []
    for move, after in send_home(board, gone):
        moves.append(move)
        boards.append(after)
        if find(after):
            break
    # The last is needed. Working backwards, leave out each card that the others can do without.
    needed = [(moves[-1], boards[-2].piles[moves[-1].source][-1])]
    for before, move in zip(boards[-3::-1], moves[-2::-1], strict=True):
        trial = before
        for later, card in needed:
            if trial.piles[later.source][-1] != card or not trial.is_next(card):
                break
            trial = trial.play(later)
        else:
            if find(trial):
                continue
        needed.insert(0, (move, before.piles[move.source][-1]))
    return needed[0][0]
