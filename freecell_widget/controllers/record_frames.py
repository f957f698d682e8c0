"""A table shows these from the records."""

from typing import Literal, TypedDict


class RecordRow(TypedDict):
    name: str
    played: int
    wins: int
    streak: int
    bestStreak: int
    fewestMoves: int | None
    bestSeconds: float | None


class PastGameRow(TypedDict):
    """While `judging` is true, it is still to be seen whether the game can be won.

    An unfinished game that cannot `isStuck`. Only one that was given up is called lost.
    """

    id: str
    title: str
    when: str
    level: str | None
    outcome: str
    isStuck: bool
    moves: int
    assisted: bool
    judging: bool
    canOpen: bool
    onTable: bool


class HabitRow(TypedDict):
    kind: str
    title: str
    times: int
    lesson: str


class Calendar(TypedDict):
    """`days` has each date whose deal was played. Only a day won `onTime` is in the streak."""

    today: str
    days: dict[str, Literal["begun", "won", "onTime"]]
    streak: int
