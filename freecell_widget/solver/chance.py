"""A simulated player gives a position its win chance, which is an estimate and proves nothing."""

import math
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from ..jobs.turns import checkpoint
from ..model.board import Board
from ..model.cards import DECK
from ..model.dealing import as_board
from ..model.line import settled
from ..model.move import Move
from ..model.symmetry import normal_form
from .players import DEFAULT_PLAYER, PLAYERS, PlayerName, player_name

RUNS = 64
FIRST_RUNS = 16  # So many games give a first, rough chance.
LEAST_FALL = 0.1  # A smaller fall of the chance is not one to speak of.


class Chance(NamedTuple):
    """Bit n of `wins` says whether game n was won.

    `moves` is the mean length of the won games, with the moves of their failed tries.
    """

    wins: int = 0
    moves: float = math.inf
    runs: int = RUNS

    @property
    def value(self) -> float:
        return self.wins.bit_count() / self.runs

    @property
    def merit(self) -> tuple[float, float]:
        """Of equal chances, the one with the shorter wins is better."""
        return self.value, -self.moves


def win_chance(board: Board | int, *, player: str = DEFAULT_PLAYER) -> float:
    """Return how often a simulated player wins from a board or a deal, from 0 to 1.

    The player looks a few moves ahead and misjudges positions. When it is stuck, it may start again
    from this board. The result is the share of 64 seeded games, so it is the same on every call,
    with an error of up to 0.12. It is not a person's chance, and 0 does not prove that the position
    is lost.

    Args:
        player: "beginner", "club" or "expert". They have one try, three, and up to twelve, and win
            about 45%, 80% and 97% of FreeCell's deals.

    >>> win_chance(11982), win_chance(2) > win_chance(1941)
    (0.0, True)
    >>> win_chance(1, player="beginner") < win_chance(1) < win_chance(1, player="expert")
    True
    """
    return chance_of(as_board(board), player_name(player)).value


def chance_of(board: Board, player: PlayerName, runs: int = RUNS) -> Chance:
    """Return the chance, which depends on no name of a suit, order of piles or safe card."""
    games = simulated_games(normal_form(settled(board)).board, player, runs)
    lengths = {run: moves for run, (won, moves, _, _) in enumerate(games) if won}
    mean = sum(lengths.values()) / len(lengths) if lengths else math.inf
    return Chance(sum(1 << run for run in lengths), mean, runs)


def simulated_games(
    board: Board, player: PlayerName, runs: int = RUNS
) -> list[tuple[int, int, int, int]]:
    """Return for each game: won or not, its moves, and its last try's first card and place."""
    batches = (_simulate(board, player, first) for first in range(0, runs, FIRST_RUNS))
    return [game for batch in batches for game in batch.tolist()][:runs]


@lru_cache(maxsize=16_384)
def _simulate(board: Board, player: PlayerName, first: int) -> Any:
    """Play a batch of games, which is small so that no call of the kernel is long."""
    from .paths import encode  # NumPy loads here.
    from .tries import play_games

    weaker = PLAYERS[player].weaker
    so_far = _simulate(board, weaker, first) if weaker else None
    checkpoint()
    games = range(first, first + FIRST_RUNS)
    return play_games(encode(board), board.rules.by_suit, player, games, so_far)


def favourite_move(board: Board) -> Move | None:
    """Return the first move of the most simulated wins, from a board with no safe card to send."""
    from .macro_moves import find_move

    normal = normal_form(board)
    games = simulated_games(normal.board, "beginner")
    openings = Counter((card, onto) for won, _, card, onto in games if won and card >= 0)
    for (card, onto), _ in openings.most_common(1):
        move = find_move(DECK[card], onto, False, normal.board)
        return move and normal.original_move(move)
    return None
