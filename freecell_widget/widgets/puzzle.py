"""A puzzle is your own, or is generated, or comes from one of your mistakes."""

from itertools import islice
from typing import Self

from ..controllers.exercise import ExerciseController
from ..course import puzzles
from ..course.task import Cards, own_task
from ..grading.levels import Level
from ..model.arguments import whole_number
from ..model.board import Board
from ..model.english import counted
from ..storage.store import Store, StoreOption
from .exercise import Exercise


class Puzzle(Exercise):
    """A Puzzle is a position with a goal.

    Any answer that meets it is right; others are told why not.

    >>> puzzle = Puzzle(1, "It is two cards deep.", goal="home", highlight="AC", max_moves=2)
    >>> puzzle.check("6a 6b 6h").kind, puzzle.check("1a").kind
    ('correct', 'wrong')

    Args:
        board: a Board or a deal number.
        text: what the player reads. It is shown as plain text.
        goal: "keep" (make a move that keeps the win), "empty" (empty a column), "home" (send one
            of `highlight` home) or "win". It is an error if the goal cannot be met.
        max_moves: for "empty" and "home", 1 to 4, by the game's count.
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
        super().__init__(ExerciseController(task, store))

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

        Within one release, a seed or a deal always gives the same puzzle.

        >>> Puzzle.generate(deal=617)
        <Puzzle: Keep the win. Find a move that keeps the win.>
        """
        return cls._from_task(puzzles.generate(goal, level, seed, deal), store)

    @classmethod
    def from_mistake(cls, index: int = 0, *, store: StoreOption = True) -> Self:
        """Return the position before the losing move of one of your stored games. The latest is 0.

        >>> fc.Game(617, store=True).play("1a 1b 1c 2d")
        >>> Puzzle.from_mistake().board == fc.deal(617).play("1a 1b")
        True
        """
        opened, index = Store.open(store), whole_number(index, "index", 0, 10**6)
        tasks = list(islice(puzzles.from_mistakes(opened), index + 1)) if opened else []
        if len(tasks) <= index:
            raise ValueError(f"Your stored games have {counted(len(tasks), 'losing move')}.")
        return cls._from_task(tasks[index], store)

    @property
    def level(self) -> Level:
        """The level says how hard the puzzle is, by how few moves win or how many it takes."""
        return puzzles.level_of(self._task)
