"""A study is several drafts: its text, its origin, its cells' edits and its History."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from ..formats.studies.reader import read_chapters
from ..model.errors import FreeCellError
from ..storage.draft_groups import Draft
from ..storage.drafts import FILE, MAX_FINGERPRINTS, TEXTS, fingerprint
from ..storage.origins import ORIGIN
from ..storage.versions import VERSION, Replaced, version_key
from ..studies.copies import REPLAYS
from ..studies.history import summary_of


@dataclass
class _Study:
    key: str
    rows: dict[str, Draft] = field(default_factory=dict)

    @property
    def draft(self) -> Draft | None:
        """A study that is not edited has none."""
        return self.rows.get(self.key)

    @property
    def given(self) -> str:
        origin = self.rows.get(ORIGIN + self.key)
        with suppress(ValueError, LookupError, TypeError):  # This store's own may be damaged.
            return str(json.loads(origin.text)["text"]) if origin else ""
        return ""

    @property
    def text(self) -> str:
        return self.draft.text if self.draft else self.given

    @property
    def versions(self) -> dict[str, Draft]:
        return {key: row for key, row in self.rows.items() if key.startswith(VERSION)}

    @property
    def edited(self) -> float:
        """This is when it got its text. Taking back all edits leaves only a version."""
        rows = [self.draft] if self.draft else self.versions.values()
        return max((row.updated for row in rows), default=0)

    @property
    def noted(self) -> list[str]:
        return row.text.split() if (row := self.rows.get(TEXTS + self.key)) else []

    @property
    def kept(self) -> set[str]:
        """These are the fingerprints of the texts that it holds."""
        texts = [self.text, self.given, *(row.text for row in self.versions.values())]
        return set(map(fingerprint, filter(None, texts)))

    @property
    def known(self) -> set[str]:
        return {*self.kept, *self.noted}


def study_key(key: str) -> str | None:
    """Return the key of the study to which a draft belongs, if any."""
    if key.startswith(VERSION):
        return key.removeprefix(VERSION).rpartition(":")[0]
    for prefix in (ORIGIN, REPLAYS, TEXTS):
        if key.startswith(prefix):
            return key.removeprefix(prefix)
    return key if ":" not in key.removeprefix(FILE) else None


def merge_studies(mine: dict[str, Draft], theirs: Mapping[str, Draft]) -> Iterator[bool]:
    """Merge the studies into `mine`. For each that has changed, yield whether it is new."""
    studies = _studies(mine)
    known = set[str]().union(*(study.known for study in studies.values()))
    for key, other in _studies(theirs).items():
        if own := studies.get(key):
            rows = _merged(own, other)
            if own.key not in rows:
                mine.pop(own.key, None)
            mine |= rows
            if rows != own.rows:
                yield False
        elif not (other.kept and other.kept <= known):  # It may have gone on under another key.
            mine |= other.rows
            if other.draft or other.versions:
                yield True


def _studies(drafts: Mapping[str, Draft]) -> dict[str, _Study]:
    rows = defaultdict[str, dict[str, Draft]](dict)
    for key, draft in drafts.items():
        if (study := study_key(key)) is not None:
            rows[study][key] = draft
    return {key: _Study(key, found) for key, found in rows.items()}


def _merged(mine: _Study, theirs: _Study) -> dict[str, Draft]:
    key, rows, known = mine.key, dict(mine.rows), mine.known
    takes_theirs = _is_ahead(theirs, mine)
    # A version that this store has dropped stays dropped.
    dropped = known - {fingerprint(mine.text)} if takes_theirs else known
    for name, version in theirs.versions.items():
        if fingerprint(version.text) not in dropped:
            rows.setdefault(name, version)
    if takes_theirs:
        # The new text goes there too, since a tab that has the study open could write over it.
        _add_version(rows, key, mine.draft)
        _add_version(rows, key, theirs.draft)
        rows.pop(key, None)
        if replays := rows.get(REPLAYS + key):  # They tell of edits that were in the old text.
            rows[REPLAYS + key] = replays._replace(text="")
        rows |= {n: theirs.rows[n] for n in (key, ORIGIN + key, REPLAYS + key) if n in theirs.rows}
    elif fingerprint(theirs.text) not in known:
        _add_version(rows, key, theirs.draft)
    if rows != mine.rows and (new := [text for text in theirs.noted if text not in known]):
        noted = [*new, *mine.noted][-MAX_FINGERPRINTS:]
        rows[TEXTS + key] = Draft("", " ".join(noted), time.time())
    return rows


def _is_ahead(theirs: _Study, mine: _Study) -> bool:
    """Return whether their text is to stand: it comes from ours, or else was edited later."""
    if not (theirs.text and mine.text):
        return bool(theirs.text)
    # The last text of a file tells what is on this computer's disk.
    if theirs.text == mine.text or mine.key.startswith(FILE) or not theirs.edited:
        return False
    had_theirs = fingerprint(theirs.text) in mine.known
    had_mine = fingerprint(mine.text) in theirs.known
    return had_mine if had_mine != had_theirs else theirs.edited > mine.edited


def _add_version(rows: dict[str, Draft], study: str, draft: Draft | None) -> None:
    if draft:
        summary = "not a study"
        with suppress(FreeCellError):
            summary = summary_of(read_chapters(draft.text))
        title = Replaced(draft.text, "outside", summary).title
        rows.setdefault(version_key(study, draft.text), Draft(title, draft.text, time.time()))
