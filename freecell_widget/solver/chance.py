"""A simulated player gives a position its win chance, which is an estimate and proves nothing."""

import math
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from ..model.board import Board, trusted_board
from ..model.cards import DECK
from ..model.dealing import as_board
from ..model.line import moves_home
from ..model.move import Move

RUNS = 64
SPREAD = 0.6  # This is the standard deviation of the logarithm of each misjudgement.
WIDTH, HORIZON, PATIENCE = 3, 4, 6
CONFIDENCE = 2.58  # A fall of this many standard errors is luck once in 200 times.
LEAST_FALL = 0.1


class Chance(NamedTuple):
    """Bit n of `wins` says whether game n was won. `moves` is the mean length of the wins."""

    wins: int = 0
    moves: float = math.inf

    @property
    def value(self) -> float:
        return self.wins.bit_count() / RUNS

    @property
    def merit(self) -> tuple[float, float]:
        """Of equal chances, the one with the shorter wins is better."""
        return self.value, -self.moves

    def is_clearly_below(self, other: "Chance") -> bool:
        """Game n has the same misjudgements everywhere, so only games that differ add error."""
        error = CONFIDENCE * math.sqrt((self.wins ^ other.wins).bit_count()) / RUNS
        return other.value - self.value > max(error, LEAST_FALL)


def win_chance(board: Board | int) -> float:
    """Return how often a simulated player wins from a board or a deal, from 0 to 1.

    The player looks four moves ahead, misjudges positions, and never undoes. The result is the
    share of 64 seeded games, so it is the same on every call, with an error of up to 0.12. It is
    not a person's chance, and 0 does not prove that the position is lost.

    >>> win_chance(11982), win_chance(2) > win_chance(1941)
    (0.0, True)
    """
    return chance_of(as_board(board)).value


def chance_of(board: Board) -> Chance:
    """Return the chance, which depends neither on the order of the piles nor on safe cards."""
    settled = [board, *(after for _, after in moves_home(board))][-1]
    cells = sorted(settled.cells, key=lambda card: -1 if card is None else card)
    columns = tuple(sorted(settled.columns))
    return _simulate(trusted_board(columns, tuple(cells), settled.foundations, board.rules))


def simulated_games(board: Board) -> Any:
    """Return the kernel's OUTCOME record of each game."""
    from .lookahead import Style, play  # NumPy loads here.
    from .paths import encode
    from .weights import misjudged

    weights = misjudged(board.rules.by_suit, RUNS, SPREAD)
    return play(encode(board), weights, Style(WIDTH, HORIZON, PATIENCE)).outcomes


@lru_cache(maxsize=4_096)
def _simulate(board: Board) -> Chance:
    outcomes = simulated_games(board)
    won = outcomes["won"].nonzero()[0]
    if len(won) == 0:
        return Chance()
    return Chance(sum(1 << run for run in won.tolist()), float(outcomes["depth"][won].mean()))


def favourite_move(board: Board) -> Move | None:
    """Return the first move of the most simulated wins, from a board with no safe card to send."""
    from .macro_moves import find_move

    games = simulated_games(board)[["won", "first_card", "first_onto"]].tolist()
    openings = Counter((card, onto) for won, card, onto in games if won and card >= 0)
    for (card, onto), _ in openings.most_common(1):
        return find_move(DECK[card], onto, False, board)
    return None
