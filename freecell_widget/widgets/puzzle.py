"""A puzzle is your own, or comes from the bank, from a deal or from one of your mistakes."""

from itertools import islice
from typing import Self

from ..controllers.exercise.series import Series
from ..course import bank, generating
from ..course.mistakes import from_mistakes
from ..course.task import Cards, own_task
from ..grading.levels import Level
from ..model.arguments import whole_number
from ..model.board import Board
from ..model.english import counted
from ..model.errors import FreeCellError
from ..storage.store import Store, StoreOption
from .exercise import SavedExercise


class Puzzle(SavedExercise):
    """A Puzzle is a position with a goal.

    Any answer that meets it is right; others are told why not.

    >>> puzzle = Puzzle(1, "It is two cards deep.", goal="home", highlight="AC", max_moves=2)
    >>> puzzle.check("6a 6b 6h").kind, puzzle.check("1a").kind
    ('correct', 'wrong')

    Args:
        board: a Board or a deal number.
        text: what the player reads. It is shown as plain text.
        goal: "keep" (make a move that keeps the win), "empty" (empty a column), "home" (send one
            of `highlight` home), "all" (send them all home), "cells" (free every cell) or "win".
            It is an error if no way to meet the goal is found.
        max_moves: the most moves that may be taken, up to 200, by the game's count.
        highlight: cards to pick out, such as "AC 2C".
        title: the heading.
        store: where settings and progress are kept. These games are not in the records.
    """

    def __init__(
        self,
        board: Board | int,
        text: str = "",
        *,
        goal: str = "keep",
        max_moves: int | None = None,
        highlight: Cards = (),
        title: str = "Puzzle",
        store: StoreOption = True,
    ) -> None:
        task = own_task(board, text, goal, max_moves, highlight, title)
        super().__init__(lambda _: Series(task), store)

    @classmethod
    def by_id(cls, id: str, *, store: StoreOption = True) -> Self:
        """Return a puzzle of the bank, by its id in `fc.puzzles()`.

        >>> puzzle = Puzzle.by_id(fc.puzzles(theme="hold").id[0])
        >>> puzzle.check(puzzle.solution).kind
        'correct'
        """
        return cls._from_task(bank.entry(id).task(), store)

    @classmethod
    def generate(
        cls,
        *,
        seed: int | None = None,
        deal: Board | int | None = None,
        goal: str = "keep",
        level: str | None = None,
        store: StoreOption = True,
    ) -> Self:
        """Return a "keep" or "empty" puzzle from a seed or a deal, and of `level` if one is given.

        A seed draws on the bank, and different seeds give different puzzles. Within one release, a
        seed or a deal always gives the same one.

        >>> Puzzle.generate(deal=617)
        <Puzzle: Keep the win. Find a move that keeps the win.>
        """
        return cls._from_task(generating.generate(goal, level, seed, deal), store)

    @classmethod
    def from_mistake(cls, index: int = 0, *, store: StoreOption = True) -> Self:
        """Return the position before the losing move of one of your stored games. The latest is 0.

        >>> fc.Game(617, store=True).play("1a 1b 1c 2d")
        >>> Puzzle.from_mistake().board == fc.deal(617).play("1a 1b")
        True
        """
        opened, index = Store.open(store), whole_number(index, "index", 0, 10**6)
        tasks = list(islice(from_mistakes(opened), index + 1)) if opened else []
        if len(tasks) <= index:
            damage = f" {opened.set_aside}" if opened and opened.set_aside else ""
            count = counted(len(tasks), "losing move")
            raise FreeCellError(f"Your stored games have {count}.{damage}")
        return cls._from_task(tasks[index], store)

    @property
    def level(self) -> Level:
        """In the bank this is by the win chance, and else by how few moves win or it takes."""
        return generating.level_of(self._task)
