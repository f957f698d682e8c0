"""These are the intents of a study.

One that names its node, and does no more if it comes twice, needs no revision.
"""

from dataclasses import dataclass

from ..intents import Intent


@dataclass(frozen=True)
class SelectNode(Intent, do="select", needs_solver=False):
    """The reader goes to a node of any chapter."""

    needs_revision = False
    node: int


@dataclass(frozen=True)
class PlayFrom(Intent, do="playFrom", needs_solver=False):
    """The reader moves a card, which adds a variation or is a guess."""

    node: int
    card: str
    to: str


@dataclass(frozen=True)
class AddLine(Intent, do="addLine"):
    """The author adds a line of the analysis, by its place in the list."""

    index: int


@dataclass(frozen=True)
class SetComment(Intent, do="comment", needs_solver=False):
    """The author writes a comment."""

    needs_revision = False
    node: int
    text: str


@dataclass(frozen=True)
class SetMark(Intent, do="mark", needs_solver=False):
    """The author marks a move."""

    needs_revision = False
    node: int
    mark: str


@dataclass(frozen=True)
class SetDrawing(Intent, do="draw", needs_solver=False):
    """The author sets the arrows and the highlighted cards, as text."""

    needs_revision = False
    node: int
    arrows: str
    highlight: str


@dataclass(frozen=True)
class Promote(Intent, do="promote", needs_solver=False):
    """The author moves the variation that a node is in up by one level."""

    node: int


@dataclass(frozen=True)
class DeleteNode(Intent, do="deleteNode", needs_solver=False):
    """The author deletes a move with all that follows it."""

    node: int


@dataclass(frozen=True)
class AddChapter(Intent, do="addChapter", needs_solver=False):
    """The author adds chapters from a number, a board or a study, or else from this position."""

    title: str
    text: str


@dataclass(frozen=True)
class RenameChapter(Intent, do="renameChapter", needs_solver=False):
    """The author gives a chapter a title."""

    needs_revision = False
    chapter: int
    title: str


@dataclass(frozen=True)
class MoveChapter(Intent, do="moveChapter", needs_solver=False):
    """The author puts a chapter at another place in the order."""

    needs_revision = False
    chapter: int
    place: int


@dataclass(frozen=True)
class DeleteChapter(Intent, do="deleteChapter", needs_solver=False):
    """The author deletes a chapter."""

    chapter: int


@dataclass(frozen=True)
class SetPractice(Intent, do="practice", needs_solver=False):
    """The reader starts or stops guessing the moves."""

    needs_revision = False
    on: bool


@dataclass(frozen=True)
class RevealMove(Intent, do="reveal", needs_solver=False):
    """The reader gives up guessing this move."""


@dataclass(frozen=True)
class StartAfresh(Intent, do="afresh", needs_solver=False):
    """The author sets aside the edits that were brought back."""


@dataclass(frozen=True)
class BringBack(Intent, do="bringBack", needs_solver=False):
    """The author takes the earlier edits that are offered."""


@dataclass(frozen=True)
class ListVersions(Intent, do="versions", needs_solver=False):
    """The view asks for the history."""


@dataclass(frozen=True)
class ReadVersion(Intent, do="readVersion", needs_solver=False):
    """The view asks for the text of a version in the history."""

    key: str


@dataclass(frozen=True)
class RestoreVersion(Intent, do="restoreVersion", needs_solver=False):
    """The author goes back to a version in the history."""

    key: str


@dataclass(frozen=True)
class ListDrafts(Intent, do="drafts", needs_solver=False):
    """The view asks for the studies in the store."""


@dataclass(frozen=True)
class OpenDraft(Intent, do="openDraft", needs_solver=False):
    """The author turns to a study in the store."""

    key: str


@dataclass(frozen=True)
class DeleteDraft(Intent, do="deleteDraft", needs_solver=False):
    """The author removes a study from the store."""

    key: str
    choice: str | None = None
