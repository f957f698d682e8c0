"""These are the intents of a study.

One that names its node, and does no more if it comes twice, needs no revision.
"""

from ..intents import Intent


class SelectNode(Intent, do="select", needs_solver=False):
    """The reader goes to a node of any chapter."""

    needs_revision = False
    node: int


class PlayFrom(Intent, do="playFrom", needs_solver=False):
    """The reader moves a card, which adds a variation or is a guess."""

    node: int
    card: str
    to: str


class AddLine(Intent, do="addLine"):
    """The author adds a line of the analysis, by its place in the list."""

    index: int


class SetComment(Intent, do="comment", needs_solver=False):
    """The author writes a comment."""

    needs_revision = False
    node: int
    text: str


class SetMark(Intent, do="mark", needs_solver=False):
    """The author marks a move."""

    needs_revision = False
    node: int
    mark: str


class SetDrawing(Intent, do="draw", needs_solver=False):
    """The author sets the arrows and the highlighted cards, as text."""

    needs_revision = False
    node: int
    arrows: str
    highlight: str


class Promote(Intent, do="promote", needs_solver=False):
    """The author moves the variation that a node is in up by one level."""

    node: int


class DeleteNode(Intent, do="deleteNode", needs_solver=False):
    """The author deletes a move with all that follows it."""

    node: int


class AddChapter(Intent, do="addChapter", needs_solver=False):
    """The author adds chapters from a number, a board or a study, or else from this position."""

    title: str
    text: str


class RenameChapter(Intent, do="renameChapter", needs_solver=False):
    """The author gives a chapter a title."""

    needs_revision = False
    chapter: int
    title: str


class MoveChapter(Intent, do="moveChapter", needs_solver=False):
    """The author puts a chapter at another place in the order."""

    needs_revision = False
    chapter: int
    place: int


class DeleteChapter(Intent, do="deleteChapter", needs_solver=False):
    """The author deletes a chapter."""

    chapter: int


class SetPractice(Intent, do="practice", needs_solver=False):
    """The reader starts or stops guessing the moves."""

    needs_revision = False
    on: bool


class RevealMove(Intent, do="reveal", needs_solver=False):
    """The reader gives up guessing this move."""


class StartAfresh(Intent, do="afresh", needs_solver=False):
    """The author sets aside the edits that were brought back."""


class BringBack(Intent, do="bringBack", needs_solver=False):
    """The author takes the earlier edits that are offered."""


class ListVersions(Intent, do="versions", needs_solver=False):
    """The view asks for the history."""


class ReadVersion(Intent, do="readVersion", needs_solver=False):
    """The view asks for the text of a version in the history."""

    key: str


class RestoreVersion(Intent, do="restoreVersion", needs_solver=False):
    """The author goes back to a version in the history."""

    key: str


class ListDrafts(Intent, do="drafts", needs_solver=False):
    """The view asks for the studies in the store."""


class OpenDraft(Intent, do="openDraft", needs_solver=False):
    """The author turns to a study in the store."""

    key: str


class DeleteDraft(Intent, do="deleteDraft", needs_solver=False):
    """The author removes a study from the store."""

    key: str
    choice: str | None = None
