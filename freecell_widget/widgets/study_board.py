"""The StudyBoard shows the cards beside a tree of moves."""

import os
import sys
from typing import Any

import traitlets

from ..controllers.study.controller import StudyController
from ..controllers.study.source import FilePath
from ..controllers.study.tree_view import TreeView
from ..model.arguments import flag
from ..model.tree import Node
from ..play.studies import StudySource
from ..solver.warm_up import start_warm_up
from ..storage.store import StoreOption
from ..studies.opening import Cell
from ..studies.study import Study
from ..viz.cards import sprite
from ..viz.snapshots import Snapshot, snapshot
from .base import CardWidget, asset, two_way
from .offline_page import offline_page


class StudyBoard(CardWidget):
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

    _esm = asset("study.js")
    _controller_type = StudyController
    _frame = traitlets.Dict().tag(sync=True)
    # This part of the frame is large and seldom changes, so it travels only when it has.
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
        controller = StudyController(
            study, path, store, cell=_running_cell(), bring_back="revision"
        )
        self._attach(controller, four_colour)
        self.analysis = analysis

    def _attach(self, controller: StudyController, four_colour: bool | None = None) -> None:
        self._controller, settings = (
            controller,
            controller.store.settings({"four_colour": four_colour}),
        )
        with controller.lock:
            super().__init__(analysis=controller.is_analysing, **settings, **self._synced())
            controller.changed.subscribe(self._publish)
        self.observe(self._on_analysis, "analysis")
        self.on_msg(self._on_message)
        self._shell = _shell()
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
        self._controller.close()
        if self._shell:
            self._shell.events.unregister("pre_run_cell", self._before_cell)
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        super().close()

    def _synced(self) -> dict[str, Any]:
        frame = dict(self._controller.frame)
        return {"_chapters": frame.pop("chapters"), "_frame": frame}

    def _publish(self) -> None:
        with self.hold_sync():
            for name, value in self._synced().items():
                setattr(self, name, value)

    def _before_cell(self, info: object) -> None:
        self._controller.set_cell(_running_cell())

    def _after_cell(self, result: object) -> None:
        self._controller.set_cell(Cell())

    def _on_analysis(self, change: Any) -> None:
        self._controller.set_analysing(change.new)
        self._controller.jobs.run_waiting()

    def _on_message(self, _: object, message: object, buffers: object = None) -> None:
        with self._controller.lock:
            answer = self._controller.receive(message)
            if isinstance(message, dict) and message.get("do") == "poll":
                self.send_state("_frame")  # Colab drops what a thread sends.
            self.send(answer)
        self._controller.jobs.run_waiting()
        start_warm_up()

    def _snapshot(self) -> Snapshot:
        node, title = self.node, self._controller.document.chapter.title
        return snapshot(
            node.board, title, node.comment, lit=node.highlight, four_colour=self.four_colour
        )

    def __repr__(self) -> str:
        return repr(self.study).replace("<Study", "<StudyBoard", 1)


def display_board(study: Study) -> StudyBoard:
    """Return a board that shows a study as it is. Earlier edits are offered, and not made."""
    board: StudyBoard = StudyBoard.__new__(StudyBoard)
    board._attach(StudyController(study, bring_back="never"))
    return board


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _running_cell() -> Cell:
    request = getattr(_shell(), "parent_header", None) or {}
    if cell := request.get("metadata", {}).get("cellId"):
        # Copies of a notebook have the same ids for their cells.
        return Cell(f"{os.environ.get('JPY_SESSION_NAME', '')} {cell}", request["header"]["msg_id"])
    return Cell()


def study_page(study: Study) -> str:
    """Return one HTML page in which a study can be read."""
    state = {"_chapters": TreeView(study).chapters(), "_frame": None, "_sprite": sprite()}
    return offline_page(study.chapters[0].title, asset("study.js"), state)
