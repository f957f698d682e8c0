"""These are the frames of the board editor, and of its answer."""

from typing import Literal, TypedDict

from ..frames import LineFrame, Outlook, Piles, UnfinishedGame


class RulesFrame(TypedDict):
    """`game` is the name of a rule set, or is empty for any other mix."""

    game: str
    columns: int
    cells: int
    ranks: int
    bySuit: bool
    kingsOnly: bool


class Mistyped(TypedDict):
    """A typed line was not set. It `isClash` if its only fault is a card of another pile."""

    pile: str
    text: str
    reason: str
    isClash: bool


class TurnFrame(TypedDict):
    """A turn is the move at `start` in a line, and `aside` tells of the cards that then go home."""

    start: int
    number: int
    stage: str
    text: str
    aside: str


class WayBackFrame(TypedDict):
    """`piles` can be won. `start` names the earlier position, unless that is the one in `piles`."""

    text: list[str]
    piles: Piles | None
    lit: list[str]
    start: str


class AnswerFrame(TypedDict):
    """An answer says whether `piles` can be won. If it can, the `plan` is told in `turns`."""

    id: int
    title: str
    outlook: Outlook
    headline: str
    explanation: list[str]
    piles: Piles
    shutIn: list[str]
    plan: LineFrame | None
    turns: list[TurnFrame]
    canLookBack: bool
    wayBack: WayBackFrame | None


class PictureLimits(TypedDict):
    """A file past the first two is refused. Its pixels are made to fit the other two."""

    fileBytes: int
    filePixels: int
    pixels: int
    characters: int


class EditorFrame(TypedDict):
    """`status` says what is missing. `canRestore` is true if the store has an earlier position.

    `picture` is only the name of the picture that was read. While there is `work`, a view polls.
    """

    revision: int
    piles: Piles
    missing: list[str]
    rules: RulesFrame
    games: list[tuple[str, str]]
    status: str
    notice: str
    doubts: list[str]
    guessed: list[str]
    mistyped: list[Mistyped]
    picture: str
    limits: PictureLimits
    isEarlier: bool
    work: Literal["reading", "thinking"] | None
    answer: AnswerFrame | None
    couldBeHome: bool
    canSendHome: bool
    canUndo: bool
    canRedo: bool
    canRestore: bool
    unfinished: list[UnfinishedGame]
