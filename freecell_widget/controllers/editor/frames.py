"""This is the frame of the board editor."""

from typing import TypedDict

from ..frames import Piles, UnfinishedGame


class RulesFrame(TypedDict):
    """`game` is the name of a rule set, or is empty for any other mix."""

    game: str
    columns: int
    cells: int
    ranks: int
    bySuit: bool
    kingsOnly: bool


class EditorFrame(TypedDict):
    """`status` says what is missing. `canRestore` is true if the store has an earlier position."""

    revision: int
    piles: Piles
    missing: list[str]
    rules: RulesFrame
    games: list[tuple[str, str]]
    status: str
    notice: str
    canSendHome: bool
    canUndo: bool
    canRedo: bool
    canRestore: bool
    unfinished: list[UnfinishedGame]
