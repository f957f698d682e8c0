"""The study's controller joins a document with the analysis, the practice and the store."""

import os
from functools import partial

from ...advice.candidates import Candidate
from ...model.arguments import shown, whole_number
from ...model.cards import Card
from ...model.english import when
from ...model.errors import FreeCellError
from ...model.line import Line, moves_home
from ...model.move import Move
from ...model.tree import Node, path_to
from ...play.game import Game
from ...play.studies import StudySource, as_study
from ...storage.drafts import study_drafts
from ...storage.store import StoreOption
from ...studies.copies import Draft
from ...studies.opening import BringBack, Cell, open_draft
from ...studies.session import LOCK, News, Session
from ...studies.study import Study
from .. import intents as common
from .. import questions
from ..base import STALE, Controller, Setting, State
from ..frames import Answer, AnswerData, DraftEntry
from ..intents import Intent
from ..positions import destinations, move_of
from ..settings import GuardedStore
from ..topics import topic_controller
from . import footer, intents, practice
from .analysis import analyse
from .document import Document
from .edits import edit, play_line
from .frames import AnalysisFrame, PracticeFrame, StudyFrame
from .going_back import go_back
from .source import FilePath, open_source


class StudyController(Controller):
    """This controller does all that a StudyBoard does.

    Args:
        cell: the notebook cell that makes the board.
        bring_back: for which texts the earlier edits of a study without a file come back.
    """

    view = "study"

    def __init__(
        self,
        source: StudySource | FilePath | None,
        path: FilePath | None = None,
        store: StoreOption = True,
        *,
        cell: Cell | None = None,
        bring_back: BringBack = "same",
    ) -> None:
        super().__init__()
        self.store, self._lock = GuardedStore(store), LOCK
        self._game = source if isinstance(source, Game) else None
        self._error, self.is_analysing = "", False
        self._practice: PracticeFrame | None = None
        self._analysed: Node | None = None
        self._analysis: tuple[AnalysisFrame, list[Candidate]] | None = None
        if not isinstance(source, str | os.PathLike | None):
            source = as_study(source)  # This may take a game's lock.
        with self.locked():
            session = open_source(source, path, self.store, cell or Cell(), bring_back)
            session.notify()
            is_for_file = path is not None or not isinstance(source, Study)
            self._file = session.copy.key if is_for_file and session.copy.path else None
            self._show(session)

    @property
    def frame(self) -> StudyFrame:
        document, board = self.document, self.document.node.board
        session = document.session
        is_draft = session.copy.path is None and self.store.store is not None
        has_earlier_edits = session.news and session.news.kind in ("brought back", "cell")
        return {
            "revision": self.revision,
            "chapters": document.chapter_frames,
            "node": document.view.id_of(document.node),
            "destinations": destinations(board),
            "canCollect": any(moves_home(board)),
            "canUndo": bool(session.undo_stack.done),
            "canRedo": bool(session.undo_stack.undone),
            "analysis": self._analysis[0] if self._analysis else None,
            "practice": self._practice,
            "saved": footer.place(session),
            "isUnsaved": bool(session.trouble or session.fault),
            "notice": self._error or footer.notice(session, self._store_notice()),
            "canReset": is_draft and bool(has_earlier_edits),
            "canBringBack": session.offer is not None,
            "canOpen": is_draft,
            "busy": self.jobs.is_busy,
        }

    @property
    def settings(self) -> dict[str, Setting]:
        return {"analysis": self.is_analysing}

    @property
    def state(self) -> State:
        """The chapters are large and seldom change, so they travel apart from the frame."""
        state = super().state
        return state | {"_chapters": state["_frame"].pop("chapters")}

    def go_to(self, node: object) -> None:
        with self.locked():
            self.take_outside_edits()
            if not isinstance(node, Node) or node not in self.document.view:
                raise FreeCellError(f"Expected a Node of this study, not {shown(node)}.")
            self._select(node)
            self._publish()

    def change_setting(self, name: str, value: Setting) -> None:
        if value and self._game and not self._game.board.is_won:
            self._game.mark_assisted()
        with self.locked():
            self.is_analysing = value is True
            self._publish()

    def take_outside_edits(self) -> None:
        """Show what was done in Python or to the file, and save what is not saved."""
        with self.locked():
            self.document.session.sync()
            self.document.session.notify()

    def set_cell(self, cell: Cell) -> None:
        """Catch up as a notebook starts a cell, or with a blank one as it ends."""
        with self.locked():
            self.take_outside_edits()
            self.document.session.cell = cell.id

    def close(self) -> None:
        with self.locked():
            if self._on_session_changed in self.document.session.listeners:
                self.take_outside_edits()
                del self.document.session.listeners[self._on_session_changed]
            super().close()

    def receive(self, message: object) -> Answer:
        with self.locked():
            # The file is read after an edit, so that a change there is merged with it.
            self.document.session.take_python_edits()
            self.document.session.notify()
            return super().receive(message)

    def handle_intent(self, intent: Intent) -> AnswerData | None:
        document, session = self.document, self.document.session
        match intent:
            case common.Poll():
                self.take_outside_edits()
                return None
            case common.Copy():
                return {"study": str(document.study)}
            case common.OpenTopic():
                self.open_child(topic_controller(intent, self.store))
                return None
            case common.CloseChild():
                self.open_child(None)
                return None
            case intents.ListVersions():
                versions = list(map(footer.version_entry, session.copy.history.versions()))
                return {"versions": versions, "limit": footer.history_limit(session)}
            case intents.ReadVersion(key):
                return {"study": session.copy.history.text_of(key)}
            case intents.ListDrafts():
                return {"drafts": self._drafts(other_than=session.copy.key)}
            case intents.DeleteDraft(key, choice):
                if choice != "delete":
                    return {"question": questions.DELETE_STUDY}
                self.store.use(lambda store: Draft(store, _draft_key(key)).delete())
                return None
            case intents.OpenDraft(key) if self.store.store:
                opened = open_draft(_draft_key(key), self.store.store)
                self.close()
                self._file = None
                opened.news = News("opened", [])
                self._show(opened)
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
                raise FreeCellError("Stop practising to edit the study.")
            case common.Collect():
                self._collect()
            case intents.AddLine(index):
                if not (self._analysis and self._analysis[1]):
                    raise FreeCellError(STALE)
                found = self._analysis[1]
                line, plan, _ = found[whole_number(index, "index", 0, len(found) - 1)]
                document.node = play_line(document, line, plan)[0]
            case common.Undo():
                document.node = session.undo(document.node)
            case common.Redo():
                document.node = session.undo(document.node, is_redo=True)
            case intents.StartAfresh() | intents.BringBack() | intents.RestoreVersion():
                go_back(document, intent)
            case _:
                edit(document, intent)
        self._error = ""
        self.document.refresh()
        self.document.session.notify()
        self._publish()
        return None

    def _show(self, session: Session) -> None:
        self.document, self._practice = Document(session), None
        self._footer = self._footer_state()
        session.listeners[self._on_session_changed] = None

    def _on_session_changed(self) -> None:
        session = self.document.session
        if self._file not in (None, session.copy.key) and session.left_behind:
            del session.listeners[self._on_session_changed]
            self._show(session.left_behind)
            self._publish()
        elif self.document.refresh():
            self._publish()
        elif self._footer != self._footer_state():
            self._footer = self._footer_state()
            self.changed.emit()

    def _footer_state(self) -> object:
        session = self.document.session
        return footer.place(session), footer.notice(session, "")

    def _store_notice(self) -> str:
        """The session speaks for its store. This one may be another, or may not have opened."""
        store = self.store.store
        if store is self.document.session.copy.store:
            return ""
        return (store.set_aside if store else self.store.trouble) or ""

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
            remark, player = practice.remark_on(known), self.store.player
            self._practice = practice.frame("open", "Checking…")
            work = partial(practice.verdict_on, node.board, move, remark, is_bad, player)
            self.jobs.start("guess", work, self._show_guess)

    def _collect(self) -> None:
        board = self.document.node.board
        if not (moves := [move for move, _ in moves_home(board)]):
            raise FreeCellError("No card is safe to send home now.")
        self.document.node = play_line(self.document, Line(board, moves))[-1]

    def _set_practice(self, is_on: bool) -> None:
        node = self.document.node
        self.jobs.cancel("guess")
        if not is_on:
            self._practice = None
        elif self._practice is None:
            start = node if node.variations else path_to(node)[0]
            if not practice.next_question(start).variations:
                raise FreeCellError("There is no move to find from here. Play some moves first.")
            self._ask(start)

    def _ask(self, node: Node, praise: str = "") -> None:
        self.jobs.cancel("guess")
        self.document.node = practice.next_question(node)
        self._practice = practice.question(self.document.node, praise)

    def _drafts(self, other_than: str = "") -> list[DraftEntry]:
        rows = self.store.use(lambda store: store.read(study_drafts)) or []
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

    def show_error(self, text: str) -> None:
        self._error = text
        self.changed.emit()

    def _publish(self) -> None:
        wanted = self.document.node if self.is_analysing and not self._practice else None
        if wanted is not self._analysed:
            self._analysed, self._analysis = wanted, None
            self.jobs.cancel("analysis")
            if wanted:
                work = partial(analyse, wanted.board, self.store.player)
                self.jobs.start("analysis", work, self._show_analysis, keeps_notes=True)
        self.revision, self._footer = self.revision + 1, self._footer_state()
        self.changed.emit()


def _draft_key(key: str) -> str:
    if not key.isalnum():  # Other rows are not studies.
        raise FreeCellError("That study is no longer in the store.")
    return key
