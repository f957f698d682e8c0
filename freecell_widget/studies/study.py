"""A study is a list of chapters."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from ..formats.files import checked_path
from ..formats.studies.chapter import Chapter
from ..formats.studies.reader import read_chapters
from ..formats.studies.syntax import MAX_CHARACTERS
from ..formats.studies.writer import checked_text, write_chapters
from ..formats.text import Source, check_size, encodable, text_of
from ..model.arguments import shown
from ..model.board import Board
from ..model.english import counted
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.tree import Node, add_line
from .saving import replace_study_file

PAGE_SUFFIXES = (".html", ".htm")


class SourceFile(NamedTuple):
    """A study was read from this file, which had this text."""

    path: Path
    text: str


class Study:
    """A study is annotated games and positions. `str(study)` is its text, and it shows as a board.

    >>> study = Study([])
    >>> study.add_chapter(fc.Line(617, "83 53"), title="Two moves")
    <Chapter: Two moves>

    Attributes:
        chapters: a list of chapters, each with `tags`, `root` and `mainline`.
    """

    _source: SourceFile | None = None
    _session: Any = None

    def __init__(self, chapters: Iterable[Chapter]) -> None:
        self.chapters = list(chapters)

    def add_chapter(self, start: Line | Board | int, *, title: str = "") -> Chapter:
        """Add a chapter that starts from a board or a deal, or that has a line, and return it."""
        if not isinstance(title, str):
            raise FreeCellError(f"title must be text, not {shown(title)}.")
        root = Node(start.start if isinstance(start, Line) else start)
        if isinstance(start, Line):
            add_line(root, start)
        self.chapters.append(Chapter(root, {"Title": title} if title else None))
        return self.chapters[-1]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the text, or for a name that ends in ".html" one page that reads offline.

        A study that this replaces stays in the History of a board that opens the file.
        """
        self._refresh()
        text, file = checked_text(self.chapters), checked_path(path)
        if file.suffix.lower() in PAGE_SUFFIXES:
            from ..web.offline import save_study

            save_study(path, self)
            return
        self._session.save_as(file) if self._session else replace_study_file(file, text)
        if self._source and self._source.path == file.resolve():
            self._source = SourceFile(self._source.path, str(self))

    def _refresh(self) -> None:
        """Take in what the boards of earlier runs, and other programs, have saved."""
        if self._session:
            self._session.refresh()

    def __getstate__(self) -> dict[str, object]:
        """A copy is a study of its own, on no board."""
        return {"chapters": list(self.chapters)}

    def __str__(self) -> str:
        return write_chapters(self.chapters)

    def __repr__(self) -> str:
        return f"<Study: {contents_in_brief(self)}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from ..widgets.study_board import display_board

        data, metadata = display_board(self)._repr_mimebundle_(**options)
        return data | {"text/plain": repr(self)}, metadata


def contents_in_brief(study: Study) -> str:
    first, *others = [chapter.title for chapter in study.chapters] or ["no chapters"]
    return f"{first}, and {counted(len(others), 'more chapter')}" if others else first


def read_study(text: Source) -> Study:
    """Read a study from text or from a file: games with comments, marks and variations.

    An illegal move is refused with its chapter, its line and the reason.

    >>> study = read_study('[Deal "617"] {Find the aces first.} 83! 53 (6a? {Too early.} 6b) 6a')
    >>> chapter = study.chapters[0]
    >>> str(chapter.mainline), chapter.root.variations[0].variations
    ('83 53 6a', (<Node: 53>, <Node: 6a?>))
    >>> study.save("deal-617.study")
    """
    if isinstance(text, str) and is_study_text(text):
        return parse_study(text)
    content = text_of(text, MAX_CHARACTERS)
    study = Study(read_chapters(content))
    if not isinstance(text, bytes):
        study._source = SourceFile(checked_path(text).resolve(), content)
    return study


def parse_study(text: str) -> Study:
    """Return the study in a text, which is never taken for a path."""
    check_size(text, MAX_CHARACTERS)
    return Study(read_chapters(encodable(text).removeprefix("\ufeff")))


def is_study_text(text: str) -> bool:
    """Return whether a string is a study, and not the path of one."""
    return "\n" in text or ("[" in text and '"' in text)
