"""A document is a study that is open: it has a cursor, and its edits are saved and undone."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress

from ...formats.studies.chapter import Chapter
from ...formats.studies.study import Study, read_study
from ...formats.studies.writer import checked_text
from ...model.tree import path_to
from .frames import ChapterFrame
from .saving import StudySaver
from .tree_view import TreeView
from .undo import Part, Snapshot, UndoStack


class Document:
    """Python may edit the study too. `take_outside_edits` finds out whether it has."""

    def __init__(self, study: Study, saver: StudySaver) -> None:
        self.study, self.saver, self.history = study, saver, UndoStack()
        self.view, self.node = TreeView(study), study.chapters[0].root
        self._text, self._fault = str(study), ""
        self._shown: tuple[Chapter, list[ChapterFrame]] | None = None

    @property
    def chapter(self) -> Chapter:
        return self.view.chapter_of(self.node)

    @property
    def notice(self) -> str:
        return self._fault or self.saver.notice

    @property
    def chapter_frames(self) -> list[ChapterFrame]:
        """This is the same list for as long as the study and the open chapter are the same."""
        if self._shown is None or self._shown[0] is not self.chapter:
            self._shown = self.chapter, self.view.chapters(self.chapter)
        return self._shown[1]

    @contextmanager
    def editing(self, *parts: Part, kind: Hashable = None) -> Iterator[None]:
        """Change these parts as one edit. One that fails, or passes a limit, changes nothing."""
        before = Snapshot.take(parts, self.node)
        try:
            yield
            # A study that Python has made too large must still let itself be cut down.
            text = self._checked_text() if self._fault else checked_text(self.study.chapters)
        except BaseException:
            before.put_back()
            self.node = before.cursor
            raise
        if text != self._text:
            self.history.push(before, kind)
        self._on_edited(text)

    def undo(self) -> None:
        self.node = self.history.undo(self.node)
        self._take_edits()

    def redo(self) -> None:
        self.node = self.history.redo(self.node)
        self._take_edits()

    def start_afresh(self) -> None:
        if original := self.saver.original:
            self.saver.set_aside(self.study.chapters[0].title, self._text)
            self.study.chapters, self._text = read_study(original.encode()).chapters, original
            self.history = UndoStack()
            self._on_edited(original)
            self.saver.notice = "The edits that were here are kept under Open."

    def take_outside_edits(self) -> bool:
        """Take in what was done elsewhere. Undo then starts anew, or it would erase that too."""
        if has_changed := self._take_edits():
            self.history = UndoStack()
        return has_changed

    def _take_edits(self) -> bool:
        """Save and show the study if its text has changed, and return whether it has."""
        if not self.study.chapters:
            self.study.add_chapter(path_to(self.node)[0].board)
        fault, text = self._fault, self._checked_text()
        is_same = (text, fault) == (self._text, self._fault) and self.node in self.view
        if is_same and all(chapter.root in self.view for chapter in self.study.chapters):
            return False
        self._on_edited(text)
        return True

    def _checked_text(self) -> str:
        self._fault = ""
        try:
            return checked_text(self.study.chapters)
        except ValueError as error:
            self._fault = f"This study is not being saved. {error}"
        with suppress(ValueError):
            return str(self.study)
        return self._text

    def _on_edited(self, text: str) -> None:
        if text != self._text and not self._fault:
            self.saver.save(self.study.chapters[0].title, text)
        self._text, self._shown = text, None
        self.view.refresh()
        kept = [node for node in path_to(self.node) if node in self.view]
        self.node = kept[-1] if kept else self.study.chapters[0].root
