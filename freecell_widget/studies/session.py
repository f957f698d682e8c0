"""A session keeps an open study and its copy the same. It merges them, and never swaps them."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from ..formats.studies.reader import read_chapters
from ..formats.studies.writer import checked_text, write_chapters
from ..model.errors import FreeCellError
from ..model.tree import Node, annotate, annotation_of, set_variations, walk
from ..storage.store import Store, StoreError
from ..storage.versions import MAX_VERSIONS, Cause, Replaced
from .copies import Draft, File
from .earlier_edits import Found
from .history import file_key, summary_of
from .merge import Conflict, KnownParts, merge
from .replays import Replays
from .saving import replace_study_file
from .study import Study
from .undo import Step, UndoStack

# Boards share studies and hand them on, so all have one lock. Take no other while holding it.
LOCK = threading.RLock()

NewsKind = Literal[
    "brought back",
    "cell",
    "outside",
    "replaced",
    "left",
    "opened",
    "repeated",
    "afresh",
    "restored",
]


class News(NamedTuple):
    """The study has changed in a way that its author did not see happen."""

    kind: NewsKind
    conflicts: list[Conflict]


class Session:
    """All the boards that show one Study share its session. Hold `LOCK` to use it.

    Attributes:
        given: the text of the study when a board first got it.
        text: the text of the study when it was last looked at.
        saved: the text that the study and its copy last had in common.
        seen: the copy as it was last read or written, or None if there is none.
        fault: why the study could not be read again, if Python has made it so.
        trouble: why the last attempt to save failed.
        history_trouble: why the last version could not be kept.
        offer: a draft with earlier edits, which were not brought back.
        after_save: what must wait until the copy has the whole study, such as noting its origin.
        left_behind: the session in which boards go on if the study has moved to another file.
        cell: the notebook cell that is running, if one is known to be.
        listeners: what each board that is open calls when the session has changed.
    """

    def __init__(self, study: Study, copy: Draft | File) -> None:
        self.study, self.copy = study, copy
        self.given = self.saved = self.text = checked_text(study.chapters)
        self.seen: str | None = None
        self.fault = self.trouble = self.history_trouble = ""
        self.news: News | None = None
        self.offer: Found | None = None
        self.has_looked_back = False
        self.after_save: list[Callable[[], object]] = []
        self.left_behind: Session | None = None
        self.listeners: dict[Callable[[], object], None] = {}
        self.undo_stack = UndoStack(self._undo_by)
        self.cell, self.replays = "", Replays()
        self._known = KnownParts()
        self._known.remember(study.chapters)
        self._summary = self._saved_summary = summary_of(study.chapters)
        # These versions have been replaced, and are not yet in the history.
        self._replaced: deque[Replaced] = deque(maxlen=MAX_VERSIONS)
        self._is_first_edit = True
        self._typed_on: Node | None = None
        self._rescued = ""

    @property
    def is_rescued(self) -> bool:
        """This is True if the store has the edits that the file refused."""
        return self._rescued == self.text

    def sync(self, *, force: bool = False) -> None:
        """Take in what was done in Python and to the copy, and save what is not saved.

        A copy that is missing is written only after an edit, or with `force`.
        """
        self._note_python_edits()
        self._sync(force)

    def _sync(self, force: bool = False) -> None:
        if self.fault:
            return
        try:
            self._save(force or bool(self.trouble))
            self.trouble = ""
        except FreeCellError as error:
            self.trouble = str(error)
        with suppress(StoreError):  # The next call tries again.
            if isinstance(self.copy, File):
                self._rescue(self.copy)
            while self.after_save and not (self.trouble or self.fault):
                self.after_save[0]()
                del self.after_save[0]

    def take_python_edits(self) -> None:
        """Save what Python has done, if anything. Otherwise the copy is not even read."""
        text = self.text
        self._note_python_edits()
        if self.text != text:
            self._sync()

    def refresh(self) -> None:
        """Bring the study and its boards up to date, if any is open. This takes the lock."""
        with LOCK:
            if self.listeners:
                self.sync()
                self.notify()

    def save_as(self, path: Path) -> None:
        """Write the study to a file, which may be its own. This takes the lock."""
        with LOCK:
            if self.listeners and self.copy.key == file_key(path):
                self.sync(force=True)
                self.notify()
                if self.trouble or self.fault:
                    raise FreeCellError(self.trouble or self.fault)
                return
            left = self.left_behind
            if left and left.listeners and left.copy.key == file_key(path):
                raise FreeCellError(
                    f"This study has gone on to another file, and would replace {path.name}, "
                    "which is open on a board of its own. That board saves every edit."
                )
            text, store = checked_text(self.study.chapters), self.copy.store
            replace_study_file(path, text, store if isinstance(store, Store) else None)
            source, draft = self.study._source, self.copy
            if (
                source
                and source.path == path.resolve()
                and isinstance(draft, Draft)
                and draft.origin
            ):
                # The file has the edits now, so they must not be made a second time.
                self.given, origin = text, draft.origin._replace(text=text)
                self.after_save.append(partial(draft.save_origin, origin))
                self.sync()

    def notify(self) -> None:
        for listener in list(self.listeners):
            listener()

    def use_copy(self, copy: Draft | File, text: str | None) -> None:
        """Save to another copy from now on. Its text is one that the study has taken in."""
        self.copy, self.trouble, self._rescued, self.after_save = copy, "", "", []
        self.seen, self.saved = None, self.text
        if text is not None:
            self._note_copy(text)
        self._replaced.clear()  # They were only steps on the way to this text.
        self._note_overwrite("cell")

    def leave_file(self) -> None:
        """Let the boards of the study's file go on with a study of their own."""
        left = self.left_behind = Session(Study(read_chapters(self.text)), self.copy)
        left.given, left.saved, left.seen = self.given, self.saved, self.seen
        left.after_save, left.news = self.after_save, News("left", [])
        left.study._session, left.has_looked_back = left, True

    def take_in(
        self, base: str | None, theirs: str, cause: Cause, *, keep_both: bool = True
    ) -> list[Conflict]:
        """Make the changes that lead from one text to another, and return the conflicts."""
        old, new = read_chapters(base) if base else [], read_chapters(theirs)
        conflicts = merge(old, self.study.chapters, new, self._known, keep_both=keep_both)
        self._note_change(cause)
        return conflicts

    def become(self, text: str, cause: Cause) -> None:
        """Give the study this text. Its nodes stay live wherever the text has their moves."""
        if self.fault:
            self.study.chapters[:] = read_chapters(text)
            self._note_change(cause)
        else:
            self.take_in(self.text, text, cause)

    # Edits on a board

    @contextmanager
    def editing(self, cursor: Node, what: str, typed_on: Node | None = None) -> Iterator[None]:
        """Make one edit, which Undo takes back. One that fails, or passes a limit, is not made.

        Args:
            what: the edit in a few words, for the history.
            typed_on: the node whose comment is typed. Typing on is one edit, until it deletes.
        """
        before, had_fault, put_back = self.text, bool(self.fault), _snapshot(self.study)
        comment = typed_on.comment if typed_on else ""
        try:
            yield
            # A study that Python has made too large must still let itself be cut down.
            self._note_change("edit", None if had_fault else checked_text(self.study.chapters))
        except BaseException:
            put_back()
            self._note_change("edit")
            raise
        if self.text == before:
            return
        self._replaced[-1] = self._replaced[-1]._replace(edit=what)
        is_typing_on = (
            typed_on is not None
            and typed_on is self._typed_on
            and _only_adds(comment, typed_on.comment)
        )
        step, self._typed_on = Step.between(before, self.text, cursor), typed_on
        if not had_fault and self.undo_stack.push(step, continues_last=is_typing_on):
            self._replaced.pop()
        self._sync()

    def undo(self, cursor: Node, *, is_redo: bool = False) -> Node:
        """Take back a board's last edit or Undo, and return the node on which it was made."""
        if self.fault:
            raise FreeCellError(self.fault)
        text, self._typed_on, self.news = self.text, None, None
        cursor = self.undo_stack.reverse(text, cursor, is_redo=is_redo)
        if self.text != text:
            self._replaced[-1] = self._replaced[-1]._replace(edit="Redo" if is_redo else "Undo")
        self._sync()
        return cursor

    def _undo_by(self, old: str, new: str) -> str:
        self.take_in(old, new, "edit", keep_both=False)
        return self.text

    # Saving

    def _note_python_edits(self) -> None:
        chapters = self.study.chapters
        with suppress(FreeCellError):  # The fault is noted below.
            if self.cell and not self.fault and checked_text(chapters) != self.text:
                before = read_chapters(self.text)
                if self.replays.pass_over(self.cell, before, chapters, self._known):
                    self.news = News("repeated", [])
                self.after_save.append(partial(self.copy.save_replays, self.replays.fingerprints))
        self._note_change("python")

    def _note_change(self, cause: Cause, text: str | None = None) -> None:
        chapters, self.fault = self.study.chapters, ""
        if not chapters:
            self.study.add_chapter(next(iter(self._known.chapters)).root.board)
        try:
            text = text or checked_text(chapters)
        except FreeCellError as error:
            self.fault, text = str(error), self.text
            with suppress(FreeCellError):
                text = write_chapters(chapters)
        self._known.remember(chapters)
        if text == self.text:
            return
        if cause == "edit" and self._is_first_edit:
            cause, self._is_first_edit = "opened", False
        # The copy may have the same study as someone typed it.
        old = self.seen if self.seen and self.saved == self.text else self.text
        self._replaced.append(Replaced(old, cause, self._summary))
        self.text, self._summary = text, summary_of(chapters)

    def _note_overwrite(self, cause: Cause) -> None:
        if self.seen and self.saved != self.text:
            self._replaced.append(Replaced(self.seen, cause, self._saved_summary))

    def _save(self, force: bool) -> None:
        while True:
            self._write_history()
            if self._pull():
                continue
            if self.fault or (self.text == self.saved and not (force and self.seen is None)):
                return
            if self.copy.replace(self.seen, self.text, self.study.chapters[0].title):
                self.seen = self.saved = self.text
                return

    def _pull(self) -> bool:
        """Merge what others have written to the copy, and return whether there was anything."""
        theirs = self.copy.read()
        if theirs is None or theirs == self.seen:
            self.seen = theirs
            return False
        base, text = self.saved, self.text
        self._note_copy(theirs)
        conflicts = self.take_in(base, theirs, "outside") if self.saved != base else []
        self._note_overwrite("outside")
        if self.text != text or conflicts:
            self.news = News("outside", conflicts)
        if isinstance(self.copy, File):
            self.copy.note_text(theirs)
        return True

    def _note_copy(self, text: str) -> None:
        chapters = read_chapters(text)
        self.seen, self.saved = text, write_chapters(chapters)
        self._saved_summary = summary_of(chapters)

    def _write_history(self) -> None:
        """A store that fails must not stop a file from being saved."""
        try:
            while self._replaced:
                self.copy.history.add(self._replaced[0])
                self._replaced.popleft()
            self.history_trouble = ""
        except StoreError as error:
            self.history_trouble = str(error)

    def _rescue(self, file: File) -> None:
        if not (self.trouble or self.fault):
            self._rescued = ""
            file.drop_unsaved()
        elif not (self.is_rescued or self.fault):
            if self.text == self.saved and self.seen is not None:
                file.drop_unsaved()
            else:
                file.keep_unsaved(self.saved, self.text, self.study.chapters[0].title)
            self._rescued = self.text


def _snapshot(study: Study) -> Callable[[], None]:
    """Return a function that gives every part of a study what it holds now."""
    chapters = [(chapter, dict(chapter.tags)) for chapter in study.chapters]
    nodes = [(n, annotation_of(n), n.variations) for c in study.chapters for n in walk(c.root)]

    def put_back() -> None:
        study.chapters[:] = [chapter for chapter, _ in chapters]
        for chapter, tags in chapters:
            chapter.tags = tags
        for node, annotation, variations in nodes:
            annotate(node, annotation)
            set_variations(node, variations)

    return put_back


def _only_adds(old: str, new: str) -> bool:
    same = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new))
    return new[same:].endswith(old[same:])
