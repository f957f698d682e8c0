"""The StudyBoard shows the cards beside a tree of moves."""

from typing import Any, Self

import traitlets

from ..controllers.base import Controller, Setting
from ..controllers.live_settings import LiveSettings
from ..controllers.settings import HANDLING
from ..controllers.study.controller import StudyController
from ..controllers.study.source import FilePath
from ..model.arguments import flag
from ..model.tree import Node
from ..play.studies import StudySource
from ..storage.store import StoreOption
from ..studies.opening import Cell
from ..studies.study import Study, contents_in_brief
from ..viz.snapshots import Snapshot, snapshot
from .base import MovingWidget, two_way
from .cells import running_cell, shell


class StudyBoard(MovingWidget):
    """A StudyBoard is where you read, annotate and practise games with variations.

    >>> board = StudyBoard(fc.Line(617, "83 53"), path="week-1.study")
    >>> board.node = board.node.add_variation("6a")
    >>> board.node.comment = "This is too early."
    >>> board.close()
    >>> print(fc.read_study("week-1.study"))
    % freecell-widget study 1
    <BLANKLINE>
    [Deal "617"]
    <BLANKLINE>
    83 (6a {This is too early.}) 53
    <BLANKLINE>

    Args:
        study: a study, its text or its path, or a Game, Line, Review, Board or deal number to make
            one of. By default it is the one without a file that you edited last.
        path: a file to save to as you work. If it is there already, its edits are merged in.
        analysis: whether to show the verdict, the win chance and the best moves. It is a trait too.
        four_colour: whether each suit has a colour of its own. By default it is as on your tables.
        store: where the History is kept, and the edits if there is no file, as for a Table.

    The board edits the study in place, and brings your earlier edits back into it. What a cell does
    to the nodes is shown and saved when that cell ends, or at `close`.
    """

    _script = "study.js"
    _controller: StudyController
    _chapters: Any = traitlets.Any().tag(sync=True)
    analysis = two_way(traitlets.Bool(False))

    def __init__(
        self,
        study: StudySource | FilePath | None = None,
        *,
        path: FilePath | None = None,
        analysis: bool = False,
        four_colour: bool | None = None,
        store: StoreOption = True,
    ) -> None:
        flag(analysis, "analysis")
        if four_colour is not None:
            flag(four_colour, "four_colour")
        controller = StudyController(study, path, store, cell=running_cell(), bring_back="revision")
        super().__init__(controller)
        self._follow_settings(four_colour)
        self._follow_cells()
        self.analysis = analysis

    @classmethod
    def _of(cls, controller: Controller, **traits: Any) -> Self:
        board = super()._of(controller, **traits)
        board._follow_settings(None)
        board._follow_cells()
        return board

    def _follow_settings(self, four_colour: bool | None) -> None:
        def show(values: dict[str, Setting]) -> None:
            for name, value in values.items():
                setattr(self, name, value)

        chosen = dict.fromkeys(HANDLING) | {"four_colour": four_colour}
        self._settings = LiveSettings(self._controller.store, chosen)
        self._settings.follow(self._controller, show)
        show(self._settings.values)

    def _follow_cells(self) -> None:
        self._shell = shell()
        if self._shell:
            self._shell.events.register("pre_run_cell", self._before_cell)
            self._shell.events.register("post_run_cell", self._after_cell)

    @property
    def study(self) -> Study:
        """This is the study that was given, with all its edits."""
        return self._controller.document.study

    @property
    def node(self) -> Node:
        """This Node is shown. You can set it to any other of the study."""
        return self._controller.document.node

    @node.setter
    def node(self, node: Node) -> None:
        self._controller.go_to(node)

    def close(self) -> None:
        """Save the study, and remove the board from the notebook."""
        if self._shell:
            self._shell.events.unregister("pre_run_cell", self._before_cell)
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        super().close()

    def _before_cell(self, info: object) -> None:
        self._controller.set_cell(running_cell())

    def _after_cell(self, result: object) -> None:
        self._controller.set_cell(Cell())

    def _snapshot(self) -> Snapshot:
        node, title = self.node, self._controller.document.chapter.title
        return snapshot(
            node.board, title, node.comment, lit=node.highlight, four_colour=self.four_colour
        )

    def __repr__(self) -> str:
        return f"<StudyBoard: {contents_in_brief(self.study)}>"


def display_board(study: Study) -> StudyBoard:
    """Return a board that shows a study as it is. Earlier edits are offered, and not made."""
    controller = StudyController(study, bring_back="never")
    return StudyBoard._of(controller)
