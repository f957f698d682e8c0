"""An intent is what a view asks for. scripts/make_protocol.py writes these as TypeScript.

In a message, `do` names the intent, and `id` and `revision` stand beside its fields.
"""

from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, dataclass_transform

from ..model.arguments import shown
from ..model.errors import FreeCellError

INTENTS: dict[str, type["Intent"]] = {}


@dataclass_transform(frozen_default=True)
class Intent:
    """An intent is refused if the position has changed since it was made, unless it says not.

    One that calls the solver only in a job, or never, may say `needs_solver=False`. A page then
    answers it while the solver is still loading.
    """

    needs_revision: ClassVar[bool] = True
    needs_solver: ClassVar[bool]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, do: str, needs_solver: bool = True) -> None:
        INTENTS[do], cls.needs_solver = dataclass(frozen=True)(cls), needs_solver


class MoveCard(Intent, do="move", needs_solver=False):
    """The player moves a card, with whatever lies on it."""

    card: str
    to: str


class Undo(Intent, do="undo", needs_solver=False):
    """The player takes back some actions."""

    count: int = 1


class Redo(Intent, do="redo", needs_solver=False):
    """The player makes the last undone action again."""


class Restart(Intent, do="restart", needs_solver=False):
    """The player goes back to the start."""


class Collect(Intent, do="collect", needs_solver=False):
    """The player sends the safe cards home."""


class Finish(Intent, do="finish", needs_solver=False):
    """The player sends all that is left home."""


class ShowHint(Intent, do="hint", needs_solver=False):
    """The player asks for a hint."""


class ShowSolution(Intent, do="solve"):
    """The player asks for a winning line, which is a natural one unless it is to be short."""

    short: bool = False


class ShowReview(Intent, do="review", needs_solver=False):
    """The player asks for a review of the game."""

    choice: str | None = None


class PlayFromHere(Intent, do="follow"):
    """The player takes the game to a position of a replay: after some moves, and steps of a run.

    With `undone`, it is the position before that mistake of a review.
    """

    replay: int
    index: int
    step: int
    undone: int | None = None


class TakeBack(Intent, do="takeBack"):
    """The player goes back to just before the mistake that the coach tells of."""


class OpenTopic(Intent, do="topic"):
    """The player opens the lesson on a kind of cause, or the puzzles on it."""

    needs_revision = False
    kind: str
    puzzles: bool


class RetryMistakes(Intent, do="learn"):
    """The player looks for a better move at each mistake of the review."""


class CloseReplay(Intent, do="dismiss"):
    """The player leaves a solution or a review."""

    needs_revision = False
    replay: int


class DealLevel(Intent, do="dealLevel", needs_solver=False):
    """The player starts a FreeCell game of a level, or "daily" for the daily deal."""

    level: str
    choice: str | None = None


class ShowCalendar(Intent, do="calendar", needs_solver=False):
    """The view asks which daily deals have been played."""

    needs_revision = False


class PlayDay(Intent, do="playDay", needs_solver=False):
    """The player opens the daily deal of today or of a past day, as it was left."""

    date: str
    choice: str | None = None


class DealRules(Intent, do="deal", needs_solver=False):
    """The player starts a game of a rule set, with a typed number or else a winnable deal."""

    rules: str
    number: str | None = None
    choice: str | None = None


class Paste(Intent, do="paste", needs_solver=False):
    """The player starts a game from the text of a board."""

    rules: str
    text: str
    layout: str | None = None
    choice: str | None = None


class OpenFile(Intent, do="openFile", needs_solver=False):
    """The player brings in a game from a game file, whose bytes are in Base64."""

    data: str
    choice: str | None = None


class Continue(Intent, do="continue", needs_solver=False):
    """The player brings back an unfinished game."""

    save: str
    choice: str | None = None


class ListUnfinished(Intent, do="unfinished", needs_solver=False):
    """The view asks for the games that can be continued."""


class ListRecords(Intent, do="records", needs_solver=False):
    """The view asks for the records."""


class ListHabits(Intent, do="habits"):
    """The view asks for the commonest causes, and asks again while they are being found."""

    needs_revision = False


class ListGames(Intent, do="games", needs_solver=False):
    """The view asks for a page of past games, after so many later ones."""

    skip: int = 0


class OpenGame(Intent, do="openGame", needs_solver=False):
    """The player opens a past game in a review, or as a study."""

    game: str
    study: bool
    choice: str | None = None


class DeleteGame(Intent, do="deleteGame", needs_solver=False):
    """The player removes a game from the records."""

    game: str
    choice: str | None = None


class Copy(Intent, do="copy", needs_solver=False):
    """The view asks for the board, the moves and the game file as text."""


class Practise(Intent, do="practise", needs_solver=False):
    """The player opens a table at a position of a stepper's line."""

    index: int
    step: int
    undone: int | None = None


class CloseChild(Intent, do="back", needs_solver=False):
    """The player goes back from a widget that this one opened."""

    needs_revision = False


class OpenStudy(Intent, do="study", needs_solver=False):
    """The player opens the line, the review or the position as a study."""


class OpenEditor(Intent, do="editor", needs_solver=False):
    """The player sets up a position."""


class SetVisible(Intent, do="visible", needs_solver=False):
    """A view comes into sight, or goes out of it."""

    needs_revision = False
    visible: bool


class CloseView(Intent, do="close", needs_solver=False):
    """A view is removed from the page."""

    needs_revision = False


class CallRoll(Intent, do="callRoll", needs_solver=False):
    """A new view asks which tables still have a view."""

    needs_revision = False


class AnswerRoll(Intent, do="answerRoll", needs_solver=False):
    """A view says that it is still there."""

    needs_revision = False


class EndRoll(Intent, do="endRoll", needs_solver=False):
    """The other views have had their time to answer."""

    needs_revision = False


class Poll(Intent, do="poll", needs_solver=False):
    """The view asks for the newest frame, and has the time on the clock saved."""

    needs_revision = False


class FindPosition(Intent, do="find"):
    """The explorer asks for the nodes that have a board, or the position after some moves."""

    needs_revision = False
    text: str


def parse_intent(message: object) -> Intent:
    """Return the intent in a message. A message is outside input, so every field is checked."""
    if isinstance(message, dict) and (kind := _kind_of(message)):
        values = {field.name: message.get(field.name, field.default) for field in fields(kind)}
        if all(_has_type(values[field.name], field.type) for field in fields(kind)):
            return kind(**values)
    raise not_understood(message)


def needs_solver(message: object) -> bool:
    """Return whether a message must wait until the solver has loaded."""
    kind = _kind_of(message)
    return kind is None or kind.needs_solver


def _kind_of(message: object) -> type[Intent] | None:
    return INTENTS.get(str(message.get("do"))) if isinstance(message, dict) else None


def not_understood(message: object) -> FreeCellError:
    return FreeCellError(f"This widget does not understand {shown(message)}.")


def _has_type(value: object, kind: Any) -> bool:
    is_flag = isinstance(value, bool)  # To Python, True is an int too.
    return value is not MISSING and isinstance(value, kind) and is_flag == (kind is bool)
