"""This module opens the games in the records."""

from __future__ import annotations

import threading
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from ..advice.verdicts import Judge
from ..formats import game_file
from ..formats.game_file import SavedGame
from ..model.board import Board
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.move import Move
from ..model.tree import Node, add_line, path_to, walk
from ..solver.result import Verdict
from ..storage.games import WON, GameRow, games_with_texts
from ..storage.store import Store
from .game import Game

LOST = "lost"
MAX_STATES = 300_000

# Whether a game is proved lost is kept by its start and moves, so that each is judged only once.
_is_lost: dict[tuple[Board, str], bool] = {}


class RecordedLine(Line):
    """A recorded line is replayed when it is first used, so that listing many games is quick."""

    _saves: list[SavedGame]
    _row: GameRow

    def __init__(self, saves: list[SavedGame], row: GameRow) -> None:
        vars(self).update(start=saves[0].start, _saves=saves, _row=row)

    def end_node(self) -> Node:
        """Return the end of the line in a new tree, which has the branches that were tried."""
        if self._row.outcome == WON:  # The player may have gone on, here or in another kernel.
            for saved in self._saves:
                root = path_to(Game.from_snapshot(saved).node)[0]
                wins = [node for node in walk(root) if node.board.is_won]
                if wins:
                    return min(wins, key=lambda node: node.move_count != self._row.moves)
        saved = self._saves[0]
        if not saved.actions:  # The game was restarted.
            saved = saved._replace(actions=saved.undone, undone=())
        return Game.from_snapshot(saved).node

    @cached_property
    def _line(self) -> Line:
        return self.end_node().line

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._line.moves

    @property
    def boards(self) -> tuple[Board, ...]:
        return self._line.boards

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Line) and (self.start, self.moves) == (other.start, other.moves)

    def __hash__(self) -> int:
        return hash(self._line)

    def __reduce__(self) -> tuple[Any, ...]:
        return Line, (self.start, self.moves)

    def __str__(self) -> str:
        try:
            return str(self._line)
        except (
            FreeCellError
        ) as error:  # One damaged game must not keep a table of them from showing.
            return str(error)


class PastGame(NamedTuple):
    """A game in the records has a line, unless none of its saves can be read."""

    id: str
    row: GameRow
    line: RecordedLine | None

    @property
    def is_judged(self) -> bool:
        return self.line is None or self.row.outcome == WON or _key(self.line) in _is_lost

    @property
    def outcome(self) -> str:
        """This is the row's outcome, or "lost" once `judge` has proved the last position lost."""
        is_lost = self.line and self.row.outcome != WON and _is_lost.get(_key(self.line))
        return LOST if is_lost else self.row.outcome

    def judge(self, cancel: threading.Event | None = None) -> None:
        if self.is_judged or self.line is None:
            return
        start, moves = key = _key(self.line)
        try:
            verdict = Judge(MAX_STATES, cancel)(start.play(moves))
        except FreeCellError:
            verdict = Verdict.UNKNOWN
        if not (cancel and cancel.is_set()):
            _is_lost[key] = verdict == Verdict.UNSOLVABLE


def past_games(
    store: Store, count: int = -1, skip: int = 0, game_id: str | None = None
) -> list[PastGame]:
    """Return all games, or some, or the one with an id. The latest comes first."""
    games = []
    for found, row, texts in store.read(lambda db: games_with_texts(db, count, skip, game_id)):
        saves = []
        for text in texts:
            with suppress(FreeCellError):
                saves.append(game_file.loads(text))
        games.append(PastGame(found, row, RecordedLine(saves, row) if saves else None))
    return games


def end_node(line: Line) -> Node:
    """Return the end of a line in a new tree, with the branches of a game from the records."""
    return line.end_node() if isinstance(line, RecordedLine) else add_line(Node(line.start), line)


def _key(line: RecordedLine) -> tuple[Board, str]:
    return line.start, " ".join(line._saves[0].actions)
