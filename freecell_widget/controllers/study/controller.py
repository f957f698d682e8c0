"""The study's controller joins a document with the analysis, the practice and the store."""

import threading
from functools import partial

from ...advice.candidates import Candidate
from ...jobs.runner import JobRunner
from ...model.arguments import shown, whole_number
from ...model.cards import Card
from ...model.english import when
from ...model.line import Line, moves_home
from ...model.move import Move
from ...model.tree import Node, path_to
from ...play.game import Game
from ...play.signal import Signal
from ...play.studies import StudySource
from ...storage.drafts import delete_draft, study_drafts
from ...storage.store import StoreOption
from .. import intents as common
from .. import questions
from ..frames import Answer, AnswerData, DraftEntry
from ..intents import Intent
from ..messages import STALE, answer
from ..positions import destinations, move_of
from ..settings import GuardedStore
from . import intents, practice
from .analysis import analyse
from .document import Document
from .edits import edit, play_line
from .frames import AnalysisFrame, PracticeFrame, StudyFrame
from .saving import FilePath, open_draft, open_study


class StudyController:
    """This controller does all that a StudyBoard does.

    Attributes:
        changed: this signal is emitted whenever there is a new frame.
    """

    def __init__(
        self,
        source: StudySource | FilePath | None,
        path: FilePath | None = None,
        store: StoreOption = True,
    ) -> None:
        self._store, self.lock = GuardedStore(store), threading.RLock()
        self.document = Document(*open_study(source, path, self._store))
        self.changed: Signal[[]] = Signal()
        self.jobs = JobRunner(lambda: self.lock, self._show_error)
        self._game = source if isinstance(source, Game) else None
        self._revision, self._error, self.is_analysing = 0, "", False
        self._practice: PracticeFrame | None = None
        self._analysed: Node | None = None
        self._analysis: tuple[AnalysisFrame, list[Candidate]] | None = None

    @property
    def frame(self) -> StudyFrame:
        document, board = self.document, self.document.node.board
        return {
            "revision": self._revision,
            "chapters": document.chapter_frames,
            "node": document.view.id_of(document.node),
            "destinations": destinations(board),
            "canCollect": any(moves_home(board)),
            "canUndo": bool(document.history.done),
            "canRedo": bool(document.history.undone),
            "analysis": self._analysis[0] if self._analysis else None,
            "practice": self._practice,
            "saved": document.saver.place,
            "notice": self._error or document.notice.strip(),
            "canReset": bool(document.saver.original),
            "canOpen": self._store.store is not None and document.saver.path is None,
            "busy": self.jobs.is_busy,
        }

    def go_to(self, node: object) -> None:
        with self.lock:
            self.document.take_outside_edits()
            if not isinstance(node, Node) or node not in self.document.view:
                raise ValueError(f"Expected a Node of this study, not {shown(node)}.")
            self._select(node)
            self._publish()

    def set_analysing(self, is_on: bool) -> None:
        with self.lock:
            self.is_analysing = is_on
            if is_on and self._game and not self._game.board.is_won:
                self._game.mark_assisted()
            self._publish()

    def take_outside_edits(self) -> None:
        """Show and save what Python has done to the study."""
        with self.lock:
            if self.document.take_outside_edits():
                self._publish()

    def close(self) -> None:
        with self.lock:
            self.document.take_outside_edits()
            self.jobs.cancel_all()

    def receive(self, message: object) -> Answer:
        with self.lock:
            self.take_outside_edits()
            return answer(message, self.handle_intent, lambda: self._revision)

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        document = self.document
        match intent:
            case common.Poll():
                return None
            case common.Copy():
                return {"study": str(document.study)}
            case intents.ListDrafts():
                return {"drafts": self._drafts(other_than=document.saver.key)}
            case intents.DeleteDraft(key, choice):
                if choice != "delete":
                    return {"question": questions.DELETE_STUDY}
                self._store.use(lambda store: store.write(lambda db: delete_draft(db, key)))
                return None
            case intents.OpenDraft(key):
                self.document, self._practice = Document(*open_draft(key, self._store)), None
            case intents.StartAfresh():
                document.start_afresh()
            case intents.SelectNode(node):
                self._select(document.view.node(node))
            case intents.PlayFrom(node, card, to):
                self._select(document.view.node(node))
                self._play(move_of(document.node.board, Card(card), to))
            case intents.SetPractice(is_on):
                self._set_practice(is_on)
            case intents.RevealMove() if self._practice:
                self._ask([*practice.answers(document.node), document.node][0])
            case _ if self._practice:
                raise ValueError("Stop practising to edit the study.")
            case common.Collect():
                self._collect()
            case intents.AddLine(index):
                if not (self._analysis and self._analysis[1]):
                    raise ValueError(STALE)
                found = self._analysis[1]
                line, plan, _ = found[whole_number(index, "index", 0, len(found) - 1)]
                document.node = play_line(document, line, plan)[0]
            case common.Undo():
                document.undo()
            case common.Redo():
                document.redo()
            case _:
                edit(document, intent)
        self._error = ""
        self._publish()
        return None

    def _select(self, node: Node) -> None:
        if node is not self.document.node:
            self.document.node = node
            if self._practice:
                self.jobs.cancel("guess")
                self._practice = practice.question(node)

    def _play(self, move: Move) -> None:
        node = self.document.node
        if self._practice is None:
            self.document.node = play_line(self.document, Line(node.board, move))[-1]
        elif (known := practice.matching(node, move)) and known in practice.answers(node):
            self._ask(known, "Right.")
        elif node.variations:
            is_bad = known is not None and known.mark in practice.BAD_MARKS
            remark = known.comment if known else ""
            self._practice = {"kind": "open", "text": "Checking…", "isOver": False}
            work = partial(practice.verdict_on, node.board.play(move), remark, is_bad)
            self.jobs.start("guess", work, self._show_guess)

    def _collect(self) -> None:
        board = self.document.node.board
        if not (moves := [move for move, _ in moves_home(board)]):
            raise ValueError("No card is safe to send home now.")
        self.document.node = play_line(self.document, Line(board, moves))[-1]

    def _set_practice(self, is_on: bool) -> None:
        node = self.document.node
        self.jobs.cancel("guess")
        if not is_on:
            self._practice = None
        elif self._practice is None:
            start = node if node.variations else path_to(node)[0]
            if not practice.next_question(start).variations:
                raise ValueError("There is no move to find from here. Play some moves first.")
            self._ask(start)

    def _ask(self, node: Node, praise: str = "") -> None:
        self.jobs.cancel("guess")
        self.document.node = practice.next_question(node)
        self._practice = practice.question(self.document.node, praise)

    def _drafts(self, other_than: str = "") -> list[DraftEntry]:
        rows = self._store.use(lambda store: store.read(study_drafts)) or []
        return [
            {"key": key, "title": title, "when": when(updated)}
            for key, title, updated in rows
            if key != other_than
        ]

    def _show_guess(self, frame: PracticeFrame) -> None:
        self._practice = frame
        self.changed.emit()

    def _show_analysis(self, analysis: tuple[AnalysisFrame, list[Candidate]]) -> None:
        self._analysis = analysis
        self.changed.emit()

    def _show_error(self, text: str) -> None:
        self._error = text
        self.changed.emit()

    def _publish(self) -> None:
        wanted = self.document.node if self.is_analysing and not self._practice else None
        if wanted is not self._analysed:
            self._analysed, self._analysis = wanted, None
            self.jobs.cancel("analysis")
            if wanted:
                self.jobs.start("analysis", partial(analyse, wanted.board), self._show_analysis)
        self._revision += 1
        self.changed.emit()
