"""This module joins a study to its file or its draft, and brings back its earlier edits."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from ..formats.studies.chapter import Chapter
from ..formats.studies.reader import read_chapters
from ..formats.studies.writer import write_chapters
from ..model.errors import FreeCellError
from ..model.tree import Annotation, annotation_of
from ..storage.origins import Origin, read_origin
from ..storage.store import StoreError
from ..storage.versions import Replaced
from .copies import Draft, File
from .earlier_edits import Found, find_draft, first_key
from .history import AnyStore, summary_of
from .session import News, Session
from .study import PAGE_SUFFIXES, Study

# Earlier edits come back for a "revision" of the text, only for the "same" text, or "never".
# Those that do not come back are offered.
BringBack = Literal["revision", "same", "never"]


class Cell(NamedTuple):
    """A board is made by this notebook cell, in this run of it. Not every host says so."""

    id: str = ""
    run: str = ""


def open_in_store(study: Study, store: AnyStore, cell: Cell, bring_back: BringBack) -> Session:
    """Return the session of a study that was given without a path."""
    session = _session_of(study, store)
    is_same_store = session.copy.store.path == store.path
    if session.listeners:
        is_kept = is_same_store or bring_back == "never" or isinstance(session.copy, File)
    else:
        is_kept = is_same_store and bring_back != "never" and isinstance(session.copy, Draft)
    if not is_kept:
        session.use_copy(Draft(store, origin=_origin_of(session, Cell())), None)
    if not session.has_looked_back:
        try:
            _look_back(session, store, cell, bring_back)
        except StoreError as error:
            session.trouble = str(error)
            return session
    session.cell = cell.id
    session.sync()
    return session


def open_draft(key: str, store: AnyStore) -> Session:
    """Return a session for one of the drafts that are listed."""
    draft = Draft(store, key, store.read(lambda db: read_origin(db, key)))
    if (text := draft.read()) is None:
        raise FreeCellError("That study is no longer in the store.")
    session = _session_of(Study(read_chapters(text)), store)
    session.use_copy(draft, text)
    session.has_looked_back = True
    return session


def open_file(study: Study, path: Path, store: AnyStore, cell: Cell) -> Session:
    """Return the session of a study that is saved to a file, and merge what that file has."""
    if path.suffix.lower() in PAGE_SUFFIXES:
        raise FreeCellError(f'A page cannot be edited. Use a name such as "{path.stem}.study".')
    session, file = _session_of(study, store), File(store, path.absolute())
    old, session.cell = session.copy, cell.id
    if old.key == file.key and old.store.path == store.path:
        session.sync(force=True)
        return session
    text = file.read()
    chapters = read_chapters(text) if text is not None else []
    if session.fault:
        raise FreeCellError(session.fault)
    origin, unsaved, is_replaced = None, list[Draft](), False
    with suppress(StoreError):  # The file must work without the store.
        origin, unsaved, is_replaced = _look_up(file, text)
    source = study._source if study._source and study._source.path == path.resolve() else None

    drafts = [old] if isinstance(old, Draft) else []
    if not (session.has_looked_back or source or (origin and text)):
        with suppress(StoreError):
            found = find_draft(store, _origin_of(session, cell), [old.key])
            if found and found.kinship != "related":
                take_draft(session, found)
                drafts.append(found.draft)
    base = source.text if source else origin.text if origin else _bare_chapters(session.given)
    if is_new := text is None:
        file.replace(None, session.text, "")
        base, chapters = session.text, study.chapters
    text = session.text if text is None else text
    if isinstance(old, File) and old.key != file.key:
        session.leave_file()
        session.news = None
        if (source or origin) and not is_new:  # The edits of the other file stay in that one.
            session.become(source.text if source else session.given, "cell")

    with suppress(StoreError):
        if is_new:
            file.save_replays(session.replays.fingerprints)
        session.replays.expect(file.read_replays())
    before, in_file = session.text, write_chapters(chapters)
    conflicts = session.take_in(base, text, "cell")
    has_cell_changes = session.text != in_file
    for draft in unsaved:
        if draft.origin and (edited := draft.read()):
            conflicts += session.take_in(draft.origin.text, edited, "cell")
    session.use_copy(file, text)
    session.has_looked_back, session.offer, file.unsaved = True, None, unsaved
    if conflicts or (has_cell_changes and session.text != before):
        session.news = News("cell", conflicts)
    elif is_replaced or session.text != before:
        session.news = News("replaced" if is_replaced else "brought back", [])

    # A text that came from the file has the board's edits, so it is not what the cell says.
    if is_new or not (source or (origin and session.given == in_file)):
        session.after_save.append(partial(file.save_origin, Origin(session.given, *cell)))
    session.after_save += [partial(file.history.take_over, draft.key) for draft in drafts]
    if isinstance(old, Draft):
        session.after_save.append(old.delete)
    session.sync()
    return session


def accept_offer(session: Session) -> None:
    """Merge the edits that are offered, with any others that were made on the same text."""
    taken = [session.copy.key]
    while found := session.offer:
        take_draft(session, found)
        session.offer = None
        if found.kinship == "same" and not found.origin.cell:  # No cell is left without them.
            taken.append(found.draft.key)
            taken_over = partial(session.copy.history.take_over, found.draft.key)
            session.after_save += [taken_over, found.draft.delete]
            other = find_draft(session.copy.store, found.origin, taken)
            if other and other.is_edited and other.kinship == "same":
                session.offer = other


def take_draft(session: Session, found: Found) -> None:
    """Merge the edits of a draft into the study."""
    before = session.text
    session.replays.expect(found.draft.read_replays())
    conflicts = session.take_in(found.origin.text, found.text, "cell")
    if found.is_edited and (conflicts or session.text != before):
        is_changed = conflicts or found.origin.text != session.given
        session.news = News("cell" if is_changed else "brought back", conflicts)


def _session_of(study: Study, store: AnyStore) -> Session:
    if study._session is None:
        study._session = Session(study, draft := Draft(store))
        draft.origin = _origin_of(study._session, Cell())
    session: Session = study._session
    session.take_python_edits()
    return session


def _origin_of(session: Session, cell: Cell) -> Origin:
    source = session.study._source
    return Origin(session.given, cell.id, cell.run, str(source.path) if source else "")


def _look_back(session: Session, store: AnyStore, cell: Cell, bring_back: BringBack) -> None:
    origin, own = _origin_of(session, cell), session.copy
    found = find_draft(store, origin, [own.key])
    allowed = {"revision": ("same", "revision"), "same": ("same",), "never": ()}[bring_back]
    is_taken = found is not None and found.kinship in allowed
    session.offer = found if found and found.is_edited and not is_taken else None
    if bring_back == "never" or session.fault:
        return
    session.has_looked_back, has_own_edits = True, own.read() is not None
    if found and is_taken:
        take_draft(session, found)
    if found and is_taken and found.origin.cell == cell.id and not found.is_file:
        # Boards from earlier runs of the cell save there too, so their nodes stay live.
        session.use_copy(found.draft, found.text)
        if has_own_edits and isinstance(own, Draft):
            session.after_save += [partial(found.draft.history.take_over, own.key), own.delete]
    elif found and is_taken:
        session.after_save.append(partial(own.history.take_over, found.draft.key))
    elif not (cell.id or origin.source or has_own_edits):
        draft = Draft(store, first_key(origin.text), origin)
        if draft.read() is None:
            session.use_copy(draft, None)
    if cell.id or is_taken:
        session.after_save.append(partial(session.copy.save_origin, origin))


def _look_up(file: File, text: str | None) -> tuple[Origin | None, list[Draft], bool]:
    """Return a file's origin, the edits that it refused, and whether it has been replaced."""
    origin, last = file.origin_for(text), file.last_text()
    if last is not None and last != text:
        file.history.add(Replaced(last, "outside", summary_of(read_chapters(last))))
    unsaved = file.find_unsaved()
    if text is not None:
        file.note_text(text)
        draft = Draft(file.store, first_key(text, file.path), Origin(text))
        unsaved += [draft] if draft.read() else []
    return origin, unsaved, text is not None and last not in (None, text)


def _bare_chapters(text: str) -> str | None:
    """Return the base for a file whose origin is not known, so that all is kept but these.

    A chapter that is only a position says where a new file should start, and is nobody's work.
    """

    def is_bare(chapter: Chapter) -> bool:
        is_empty = not chapter.root.variations and annotation_of(chapter.root) == Annotation()
        return is_empty and chapter.tags == Chapter(chapter.root).tags

    bare = list(filter(is_bare, read_chapters(text)))
    return write_chapters(bare) if bare else None
