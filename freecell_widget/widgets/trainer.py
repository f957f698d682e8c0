"""The Trainer offers puzzle after puzzle."""

from typing import cast

from ..controllers.exercise.trainer import TrainerSeries
from ..storage.store import StoreOption
from .exercise import Exercise


class Trainer(Exercise):
    """A Trainer offers puzzles that fit your rating, and brings back those that you missed.

    It also offers the losing moves of your own last games. `board`, `solution` and `check` are
    those of the puzzle that is open.

    >>> Trainer().rating
    1000

    Args:
        theme: one of the themes of `fc.puzzles()`. By default all are mixed.
        store: where your rating is kept, and where your games are.
    """

    def __init__(self, theme: str | None = None, *, store: StoreOption = True) -> None:
        super().__init__(lambda guarded: TrainerSeries(theme, guarded), store)

    @property
    def rating(self) -> int:
        """This Elo rating starts at 1,000, and moves with your first attempt at each puzzle."""
        return cast(TrainerSeries, self._controller.series).rating
