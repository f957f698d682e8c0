"""A line is a start board and the moves played from it."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from .board import Board, after_move
from .cards import Card
from .dealing import as_board
from .english import counted
from .errors import IllegalMoveError, InvalidMoveError
from .move import FIRST_CELL, HOME_INDEX, UNFINISHED, Move, Moves, each_move, move_between
from .notation import meanings, notation
from .rules import CELL_NAMES, COLUMN_NAMES, HOME

Played = tuple[Move, Board]  # This is a move, and the board after it.
MAX_READINGS = 24  # At most this many readings are followed side by side, so time stays linear.


@dataclass(frozen=True, init=False, repr=False)
class Line:
    """A Line is legal moves from a start board, such as a solution or a game so far.

    Attributes:
        start: the first board.
        moves: the Moves, those to the foundations included.
        boards: the board before each move, and the one after the last.

    `str(line)` is the moves in standard notation. It ends in "*" if the line has not won, but
    `read_line` could take it for a win that leaves out the safe moves home.

    >>> line = Line(1, "6a 6b 6h")
    >>> line.move_count, line.step_count, line.end.foundations
    (2, 3, (1, 0, 0, 0))
    """

    start: Board
    moves: tuple[Move, ...]
    boards: tuple[Board, ...] = field(compare=False)

    def __init__(self, start: Board | int, moves: Moves = ()) -> None:
        boards, played = [as_board(start)], []
        for number, move in enumerate(each_move(moves), 1):
            try:
                played.append(boards[-1].resolve(move))
                boards.append(boards[-1].play(played[-1]))
            except InvalidMoveError as error:
                raise InvalidMoveError(f"Move {number}: {error}") from None
            except IllegalMoveError as error:
                raise IllegalMoveError(f"Move {number} ({move}): {error}") from None
        vars(self).update(start=boards[0], moves=tuple(played), boards=tuple(boards))

    @property
    def end(self) -> Board:
        """This is the board after the last move."""
        return self.boards[-1]

    @property
    def move_count(self) -> int:
        """This is the game's count: a run is one move, and a card sent home is none."""
        return sum(move.target != HOME for move in self.moves)

    @property
    def step_count(self) -> int:
        """This is the number of single-card moves, those to the foundations included."""
        return len(self.expand().moves)

    def expand(self) -> Line:
        """Return the same line with each run carried card by card through the free cells and
        columns.
        """
        steps: list[Move] = []
        for board, move in zip(self.boards, self.moves, strict=False):
            empty = [name for name, cards in board.piles.items() if not cards]
            cells = [name for name in empty if name in CELL_NAMES]
            spare = [name for name in empty if name in COLUMN_NAMES and name != move.target]
            steps += _carry(move.source, move.target, move.count, cells, spare)
        return Line(self.start, steps)

    def __iter__(self) -> Iterator[Move]:
        yield from self.moves  # pandas calls iter() on what it prints, which must replay nothing.

    def __str__(self) -> str:
        text = moves_text(self)
        looks_won = not self.end.is_won and _may_win_as_catalog(self.start, text.split())
        return f"{text} {UNFINISHED}" if looks_won else text

    def __repr__(self) -> str:
        return f"Line({self.start!r}, {str(self)!r})"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(f"{self.start}\n\n{textwrap.fill(str(self))}")

    def _repr_svg_(self) -> str:
        from ..viz.picture import line_svg

        return line_svg(self)


def trusted_line(start: Board, played: Sequence[Played]) -> Line:
    """Return a Line from moves known to be legal, without playing them again."""
    line, boards = object.__new__(Line), (start, *(board for _, board in played))
    vars(line).update(start=start, moves=tuple(move for move, _ in played), boards=boards)
    return line


def moves_text(line: Line) -> str:
    """Return the moves without a mark at the end, for files whose moves are always explicit."""
    return " ".join(map(notation, line.boards, line.moves))


def turns(line: Line) -> Iterable[tuple[Board, Move, Board]]:
    """Return each move between the board before it and the board after it."""
    return zip(line.boards, line.moves, line.boards[1:], strict=False)


def length(line: Line) -> str:
    """Return both measures of a line, in words."""
    return f"{counted(line.move_count, 'move')} ({counted(line.step_count, 'single-card step')})"


def moves_home(
    board: Board, may_go: Callable[[Board, Card], bool] = Board.is_safe
) -> Iterator[Played]:
    """Send cards home, lowest first, while any may go. By default the safe ones may."""
    while True:
        home = board.foundations
        tops = [(column[-1], at) for at, column in enumerate(board.columns) if column]
        tops += [(card, at) for at, card in enumerate(board.cells, FIRST_CELL) if card is not None]
        ready = [top for top in tops if top[0] >> 2 == home[top[0] & 3] and may_go(board, top[0])]
        if not ready:
            return
        move = move_between(min(ready)[1], HOME_INDEX, 1)
        board = after_move(board, move)
        yield move, board


def settled(board: Board) -> Board:
    """Return the board once the safe cards have gone home."""
    return [board, *(after for _, after in moves_home(board))][-1]


def play_out(board: Board, move: Move, *, autoplay: bool) -> list[Played]:
    """Return a move, and with `autoplay` those of the cards that are then safe to send home."""
    after = board.play(move)
    return [(move, after), *(moves_home(after) if autoplay else ())]


def _may_win_as_catalog(start: Board, words: list[str]) -> bool:
    """Return whether moves could be taken for a win that leaves out the safe moves home."""
    boards = {start}
    for word in words:
        boards = {
            play_out(board, move, autoplay=True)[-1][1]
            for board in boards
            for move in meanings(word, "usual", board)
            if not board.why_not(move)
        }
        if len(boards) > MAX_READINGS:  # A needless mark does no harm.
            return True
    return any(board.is_won for board in boards)


def _carry(source: str, target: str, count: int, cells: list[str], spare: list[str]) -> list[Move]:
    room = len(cells) + 1
    if count <= room:
        used = cells[: count - 1]
        parks, returns = [Move(source, c) for c in used], [Move(c, target) for c in used[::-1]]
        return [*parks, Move(source, target), *returns]
    # The tail waits in a spare column and so moves twice: take the split with the fewest steps.
    stop, *others = spare
    tail = min(range(1, count), key=lambda n: _split_steps(count, n, room, len(others)))
    return [
        *_carry(source, stop, tail, cells, others),
        *_carry(source, target, count - tail, cells, others),
        *_carry(stop, target, tail, cells, others),
    ]


@cache
def _split_steps(count: int, tail: int, room: int, spare: int) -> float:
    def steps(cards: int) -> float:
        if cards <= room:
            return 2 * cards - 1
        splits = range(1, cards) if spare else ()
        return min((_split_steps(cards, n, room, spare - 1) for n in splits), default=math.inf)

    return 2 * steps(tail) + steps(count - tail)
