"""This module finds the draft with a study's earlier edits, even if its text has changed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..formats.studies.chapter import start_of
from ..formats.studies.reader import read_chapters
from ..formats.studies.tokens import split_chapters
from ..model.board import Board
from ..storage.drafts import digest, read_draft
from ..storage.origins import Origin, all_origins
from .copies import Draft
from .history import AnyStore
from .matching import is_revision

MAX_COMPARED = 30  # A text that has changed is compared with this many of the latest drafts.

Kinship = Literal["same", "revision", "related"]


class Found(NamedTuple):
    """A draft is of the "same" text, of an earlier "revision" of it, or only "related"."""

    draft: Draft
    origin: Origin
    text: str
    kinship: Kinship

    @property
    def is_file(self) -> bool:
        """This is True if the edits went to a file, whose last text the store has."""
        return ":" in self.draft.key

    @property
    def is_edited(self) -> bool:
        return self.text != self.origin.text


def first_key(text: str, path: object = None) -> str:
    """Return the key of a draft that needs no origin: its key says what it was edited from."""
    return digest(ascii(path) + text)


def find_draft(store: AnyStore, given: Origin, other_than: list[str]) -> Found | None:
    """Return the likeliest draft. One of the same cell comes before one of another."""

    def is_candidate(found: Found) -> bool:
        """An unedited draft still has a history, and keeps other cells' edits out of its own."""
        is_own = found.origin.cell == given.cell and (given.cell or found.kinship == "same")
        return found.is_edited or bool(is_own)

    found = [f for f in _candidates(store, given) if f.draft.key not in other_than]
    ranks = {"same": 0, "revision": 1, "related": 2}
    return min(
        filter(is_candidate, found),
        key=lambda f: (f.kinship == "related", f.origin.cell != given.cell, ranks[f.kinship]),
        default=None,
    )


def _candidates(store: AnyStore, given: Origin) -> Iterator[Found]:
    origins = store.read(all_origins)
    key = first_key(given.text)
    if key not in origins and store.read(lambda db: read_draft(db, key)) is not None:
        origins[key] = Origin(given.text, given.cell)
    chapters = read_chapters(given.text)
    starts = {chapter.root.board for chapter in chapters}
    for at, (key, origin) in enumerate(origins.items()):
        is_own_cell = bool(given.cell) and origin.cell == given.cell
        # The edits in a file go only with the cell that has changed its path.
        if origin.target or (":" in key and not (is_own_cell and origin.run != given.run)):
            continue
        kinship: Kinship = "same"
        if origin.text != given.text:
            is_sibling = is_own_cell and origin.run == given.run  # One cell shows both studies.
            if is_sibling or (at >= MAX_COMPARED and not is_own_cell):
                continue
            if starts.isdisjoint(_starts(origin.text)):
                continue
            is_same_study = is_own_cell or bool(given.source)
            if not (is_same_study or (given.cell and origin.cell)):  # Only the text can tell.
                is_same_study = is_revision(read_chapters(origin.text), chapters)
            kinship = "revision" if is_same_study else "related"
        draft = Draft(store, key, origin)
        kinship = kinship if origin.source == given.source else "related"
        yield Found(draft, origin, draft.read() or origin.text, kinship)


def _starts(text: str) -> Iterator[Board]:
    """Yield the position of each chapter, without playing its moves."""
    for chapter in split_chapters(text):
        yield start_of({name: token.text for name, token in chapter.tags.items()})
