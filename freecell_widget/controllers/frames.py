"""A frame is all that a view shows. scripts/make_protocol.py writes these types as TypeScript.

A card is named like "TD". A pile is named as in the notation, but the foundations are "hC", "hD",
"hH" and "hS".
"""

from typing import Literal, NotRequired, TypedDict

from ..advice.grader import Grade
from ..advice.notes import NoteKind
from .record_frames import Calendar, HabitRow, PastGameRow, RecordRow

Piles = dict[str, list[str]]
Outlook = Literal["winning", "losing", "unknown"]
Concealed = Literal["nothing", "advice", "all"]
HintKind = Literal["move", "undo", "unwinnable", "unknown", "won", "note", "error"]


class CardMove(TypedDict):
    """A card goes to a pile with whatever lies on it. The pile "h" is the card's own foundation."""

    card: str
    to: str


class Destinations(TypedDict):
    """A view knows no rules, so these tables say what it may do with the cards.

    `targets` has the piles to which each card that can be picked up may go, and `refusals` says
    why it may not go to the others. `fixed` says why each other card cannot be picked up. `fits`
    has, from each column to each other pile, the card of its run that belongs there. `obvious` has
    the pile to which a double tap may take a card.
    """

    targets: dict[str, list[str]]
    refusals: dict[str, dict[str, str]]
    fixed: dict[str, str]
    fits: dict[str, dict[str, str]]
    obvious: NotRequired[dict[str, str]]


class Gauges(TypedDict):
    """This many cards are home, and this many cells and columns are empty."""

    home: int
    room: int


class LineMove(CardMove, Gauges):
    """A move of a line has a sentence. Only a run has `steps`, which carry it card by card."""

    text: str
    notation: str
    steps: list["LineMove"]


class MistakeFrame(TypedDict):
    """`text` is the cause of a bad `move` from `piles`, and `advice` names a better one.

    `cards` are all that the two name, and `adviceCards` those that only the advice does. If
    `isBlocked`, the last move of `plan` is no longer legal. A cause of a `kind` has a `lesson`.
    `shutIn` and its `consequence`, and whatever is `concealed`, show only on request.
    """

    text: str
    advice: str
    cards: list[str]
    adviceCards: list[str]
    piles: Piles
    move: CardMove
    plan: list[CardMove]
    isBlocked: bool
    kind: str
    lesson: str
    shutIn: list[str]
    consequence: str
    concealed: Concealed


class ReviewNote(TypedDict):
    """A move that was taken back has a number in `undone`. Its `index` is where it left the game.

    `bestTry` follows a losing move.
    """

    kind: NoteKind
    index: int
    undone: int | None
    number: int
    move: CardMove
    caption: str
    verdict: str
    mistake: MistakeFrame | None
    bestTry: "LineFrame | None"


class ReviewFrame(TypedDict):
    """`verdicts` and `chances` cover every position. A review opens at `first`, on a note.

    Until the games have been simulated there are only verdicts, and no chances or accuracy.
    """

    summary: str
    accuracy: int | None
    counts: str
    notes: list[ReviewNote]
    opensOn: int | None
    first: int
    verdicts: list[str]
    chances: list[float]
    player: str


class StageFrame(TypedDict):
    start: int
    text: str


class LineFrame(Gauges):
    """A line is sent whole, so that stepping through it needs no kernel.

    A solution that can be swapped for one of the other `goal` has that field. It is "both" for a
    natural line than which no shorter one was found.
    """

    title: str
    piles: Piles
    moves: list[LineMove]
    stages: list[StageFrame]
    goal: Literal["natural", "short", "both"] | None
    won: bool
    review: ReviewFrame | None


class ReplayFrame(TypedDict):
    """A solution or a review takes the table's place. An intent refers to it by its id."""

    id: int
    mode: Literal["solution", "review"]
    line: LineFrame


class HintFrame(TypedDict):
    kind: HintKind
    text: str
    move: CardMove | None
    undos: int | None
    plan: str | None
    shutIn: list[str]
    mistake: MistakeFrame | None


class Status(TypedDict):
    """Only a daily deal has a date. The clock is paused while no view is in sight."""

    rules: str
    number: int | None
    level: str | None
    date: str | None
    assisted: bool
    moves: int
    seconds: float
    running: bool
    paused: bool


class Position(TypedDict):
    """This part of a frame changes only with the board, and then `revision` goes up.

    `deal` goes up with each new game, and `moves` led here from the revision before.
    """

    revision: int
    deal: int
    piles: Piles
    moves: list[CardMove]
    destinations: Destinations
    help: list[str]
    won: bool
    canCollect: bool
    canFinish: bool


class GameFrame(Position):
    """`notice` is about trouble with the store.

    While `busy` is true, a job's result is still to come, and a view should poll for it.
    """

    canUndo: bool
    canRedo: bool
    status: Status
    hint: HintFrame | None
    replay: ReplayFrame | None
    notice: str | None
    busy: bool
    thinking: bool


class CoachNote(TypedDict):
    kind: Literal["losing", "risky"]
    verdict: str
    mistake: MistakeFrame


class CoachFrame(TypedDict):
    """`moves` is keyed by card and pile. What is unknown may change until `final` is true.

    The verdict and the grade "losing" are proved. The rest is by a simulated player's `chance`.
    `notes` are on the bad moves from here, and `last` is on one that led here.
    """

    verdict: Outlook
    chance: float
    moves: dict[str, dict[str, Grade]]
    notes: list[CoachNote]
    last: CoachNote | None
    final: bool


class UnfinishedGame(TypedDict):
    save: str
    text: str


class WinFrame(TypedDict):
    """These are the figures of the win that the records have, which is a game's first."""

    moves: int
    seconds: float


class TableFrame(GameFrame):
    """New game offers `games`, each as the text and the name of its rules, and starts at `game`.

    Continue brings back `resumable`, or `resumableOfDeal`, an older game of the deal on the table.
    Settings offers `players`, each by name and in words.
    A table that `isDaily` has only daily deals. `isDayWon` says that this one has been won before.
    """

    mode: Literal["table"]
    games: list[tuple[str, str]]
    game: str
    resumable: UnfinishedGame | None
    resumableOfDeal: UnfinishedGame | None
    coach: CoachFrame | None
    players: list[tuple[str, str]]
    win: WinFrame | None
    bests: list[str]
    isDaily: bool
    isDayWon: bool


class StepperFrame(TypedDict):
    """`revision` goes up when another widget is opened, or the line is swapped."""

    revision: int
    line: LineFrame
    practice: list[UnfinishedGame]
    notice: str | None


class FoundFrame(TypedDict):
    """Each of the `nodes` is a search and a node of it. If there is none, the text says why."""

    nodes: list[tuple[int, int]]
    text: str


class Choice(TypedDict):
    value: Literal["keep", "giveUp", "review", "delete"]
    label: str


class Question(TypedDict):
    """An intent that has a cost is not done until it is sent again with one of these choices."""

    title: str
    text: str
    choices: list[Choice]


class DraftEntry(TypedDict):
    key: str
    title: str
    when: str


class VersionEntry(TypedDict):
    key: str
    title: str
    summary: str
    when: str


class AnswerData(TypedDict, total=False):
    """An intent that asks for something gets it here."""

    board: str
    moves: str
    file: str
    games: list[UnfinishedGame]
    records: list[RecordRow]
    past: list[PastGameRow]
    hasMore: bool
    calendar: Calendar
    habits: list[HabitRow] | None
    study: str
    answers: str
    drafts: list[DraftEntry]
    versions: list[VersionEntry]
    limit: str
    found: FoundFrame
    question: Question


class Answer(TypedDict):
    """Every message is answered. `ack` is its id, and `revision` is that of the frame after it."""

    ack: str | None
    revision: int
    data: NotRequired[AnswerData]
    refusal: NotRequired[str]
    error: NotRequired[str]
