"""A document is one board's view of a study's session. It has a cursor, and ids for the nodes."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...formats.studies.chapter import Chapter
from ...model.tree import Node, path_to
from ...studies.session import Session
from .frames import ChapterFrame
from .tree_view import TreeView


class Document:
    def __init__(self, session: Session) -> None:
        self.session, self.study = session, session.study
        self.view, self.node = TreeView(self.study), self.study.chapters[0].root
        self._text = session.text
        self._shown: tuple[Chapter, list[ChapterFrame]] | None = None

    @property
    def chapter(self) -> Chapter:
        return self.view.chapter_of(self.node)

    @property
    def chapter_frames(self) -> list[ChapterFrame]:
        """This is the same list for as long as the study and the open chapter are the same."""
        if self._shown is None or self._shown[0] is not self.chapter:
            self._shown = self.chapter, self.view.chapters(self.chapter)
        return self._shown[1]

    @contextmanager
    def editing(self, what: str, typed_on: Node | None = None) -> Iterator[None]:
        """Make one edit, named for the history. One that fails leaves the cursor where it was."""
        cursor, news = self.node, self.session.news
        self.session.news = None
        try:
            with self.session.editing(cursor, what, typed_on):
                yield
        except BaseException:
            self.node, self.session.news = cursor, news
            raise

    def refresh(self) -> bool:
        """Catch up with the study, and return whether it has changed."""
        is_same = self._text == self.session.text and self.node in self.view
        if is_same and self.view.is_current():
            return False
        self._text, self._shown = self.session.text, None
        self.view.refresh()
        kept = [node for node in path_to(self.node) if node in self.view]
        self.node = kept[-1] if kept else self.study.chapters[0].root
        return True
