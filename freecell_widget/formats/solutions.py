"""This module reads a solution: it finds the form, and plays what the moves may mean."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

from ..model.arguments import one_of
from ..model.board import Board, after_move
from ..model.cards import Card
from ..model.dealing import as_board
from ..model.errors import IllegalMoveError, InvalidBoardError, InvalidMoveError
from ..model.line import MAX_READINGS, Line, Played, moves_home, trusted_line
from ..model.move import UNFINISHED, Move
from ..model.notation import Count, meanings
from ..model.rules import HOME
from .boards import MAX_CHARACTERS as MAX_BOARD
from .boards import understand
from .messages import split_message
from .solution_forms import notation, printed_boards
from .solution_forms.records import solution_field
from .solution_forms.sentences import read_sentences
from .solution_forms.written import Lines, Written
from .text import Source, check_size, plain_lines, text_of

DIALECTS = ("explicit", "catalog")
MAX_CHARACTERS = 2_000_000
MAX_LINES = 40_000  # Blank lines and printed boards do not count.
MAX_SPARE = 3  # A player's program may go on this long after a catalog win, to send cards home.

# A remark after "#" is left for `plain_lines`, but a brace in it opens no comment.
_COMMENT = re.compile(r"(?im)^[ \t]*f#\d[^\r\n]*|(#[^\r\n]*)|\{[^{}]*\}")
_UNFINISHED = re.compile(rf'(?:^|[\s,;"]){re.escape(UNFINISHED)}[\s,;"]{{0,99}}$')
_GAVE_UP = re.compile(r"i could not solve this game|iterations count exceeded", re.I)

_Autoplay = Callable[[Board], Iterator[Played]]


class _Attempt(NamedTuple):
    """A text may be these moves. After each, `collects` sends cards home."""

    written: list[Written]
    collects: _Autoplay | None = None


class _Failure(NamedTuple):
    number: int
    reason: str


def read_line(
    text: Source, board: Board | int, *, dialect: Literal["explicit", "catalog"] | None = None
) -> Line:
    """Read moves from text or from a file, and play them from a board or a deal number.

    In standard notation the "explicit" dialect writes every move home, and the "catalog" dialect
    leaves out the safe ones. Unless `dialect` names one, a line that is legal in both is explicit,
    except where only the catalog reading wins and no "*" marks it as unfinished. The Line has every
    move either way. Comments in braces and marks such as "83!" are passed over.

    >>> str(read_line("6a 6b", 1)), str(read_line("6a 6b", 1, dialect="catalog"))
    ('6a 6b', '6a 6b 6h 6h bh')
    """
    if dialect is not None:
        one_of(dialect, "dialect", DIALECTS)
    start = as_board(board)
    return parse_line(text_of(text, MAX_CHARACTERS, InvalidMoveError), start, dialect)


def parse_line(text: str, start: Board, dialect: str | None = None) -> Line:
    """Return the moves in a text, which is never taken for a path."""
    check_size(text, MAX_CHARACTERS, InvalidMoveError)
    is_short = len(text) <= MAX_BOARD  # A longer text is a solver's log.
    text = (is_short and solution_field(text)) or text
    lines = plain_lines(_COMMENT.sub(_without_comment, text))
    if is_short:
        lines = _without_board(lines, start)
    is_unfinished = any(_UNFINISHED.search(line) for _, line in lines if UNFINISHED in line)
    legal, failures, is_explicit = [], [], False
    for written, collects in _attempts(lines, start, dialect):
        # A line that is legal as it stands gives way only to a catalog win of just these moves.
        if is_explicit and (is_unfinished or collects is not moves_home):
            break
        outcome = _follow(start, written, collects, 0 if is_explicit else MAX_SPARE)
        if isinstance(outcome, _Failure):
            failures.append(outcome)
        elif outcome.end.is_won:
            return outcome
        else:
            legal.append(outcome)
            is_explicit |= collects is None
    if legal:
        return legal[0]
    number, reason = max(failures, key=lambda failure: failure.number)
    raise IllegalMoveError(f"Move {number} ({written[number - 1].text}): {reason}")


def _without_comment(match: re.Match[str]) -> str:
    """Keep a comment's line breaks, so that the lines keep their numbers."""
    return match[1] or " " + "\n" * match[0].count("\n")


def _without_board(lines: Lines, start: Board) -> Lines:
    """Leave out a board that comes with the moves. Less than a whole one may be mistyped moves."""
    board, moves = split_message(lines)
    if moves == lines:
        return lines
    try:
        understand("\n".join(line for _, line in board), rules=start.rules)
    except InvalidBoardError:
        return lines
    return moves


def _attempts(lines: Lines, start: Board, dialect: str | None) -> list[_Attempt]:
    """Return what the text may mean, in the order in which to try it."""
    boards, lines = printed_boards.split_boards(lines)
    if len(lines) > MAX_LINES:
        raise InvalidMoveError(f"There are too many lines: the limit is {MAX_LINES:,}.")
    if any(_GAVE_UP.match(line.lstrip()) for _, line in lines):
        raise InvalidMoveError(
            "There are no moves in this text: Freecell Solver found no solution."
        )
    if written := read_sentences(lines):
        return [_Attempt(written)]
    tokens = notation.read_notation(lines, start.rules)

    def counted_as(count: Count) -> list[Written]:
        return [Written(token, partial(meanings, token, count)) for token in tokens]

    if boards and not tokens:
        if len(boards) == 1 and not start.is_won:
            raise InvalidMoveError("There are no moves in this text, only a board.")
        printed_boards.check_start(boards[0], start)
        return [_Attempt(printed_boards.moves_between(boards))]
    explicit, catalog = _Attempt(counted_as("one")), _Attempt(counted_as("usual"), moves_home)
    if dialect is not None:
        return [explicit if dialect == "explicit" else catalog]
    # Freecell Solver's -sn writes every move home, but no count of a run.
    if len(boards) == len(tokens) + 1:
        return [_Attempt(printed_boards.guided_by(counted_as("most"), boards)), explicit, catalog]
    keen = _Attempt(catalog.written, _keen_moves_home)
    return [explicit, catalog, _Attempt(counted_as("most")), keen]


def _keen_moves_home(board: Board) -> Iterator[Played]:
    """Some programs also send a card home once all that could lie on it could follow it there."""

    def may_go(card: Card) -> bool:
        clubs, diamonds, hearts, spades = board.foundations
        opposite = min(clubs, spades) if card.is_red else min(diamonds, hearts)
        is_clear = opposite >= card.rank - 2 and min(board.foundations) >= card.rank - 3
        return board.is_safe(card) or (is_clear and board.is_next(card))

    while ready := [name for name, cards in board.piles.items() if cards and may_go(cards[-1])]:
        move = Move(ready[0], HOME)
        board = after_move(board, move)
        yield move, board


def _follow(
    start: Board, written: list[Written], collects: _Autoplay | None, spare: int
) -> Line | _Failure:
    """Play every reading, merging those that reach the same board."""
    readings: dict[Board, Any] = {start: None}  # each with its moves, as a list linked backwards
    for number, (_, moves_on) in enumerate(written, 1):
        if collects and number + spare > len(written) and any(b.is_won for b in readings):
            break
        following: dict[Board, Any] = {}
        reasons = []
        for board, trail in readings.items():
            try:
                moves = moves_on(board) if len(following) < MAX_READINGS else []
            except IllegalMoveError as error:
                moves = []
                reasons.append(str(error))
            for move in moves:
                if reason := board.why_not(move):
                    reasons.append(reason)
                    continue
                after = after_move(board, move)
                played = [(move, after), *(collects(after) if collects else ())]
                following.setdefault(played[-1][1], (trail, played))
        if not following:
            return _Failure(number, reasons[0])
        readings = following
    trail, backwards = readings[max(readings, key=lambda board: board.is_won)], []
    while trail:
        trail, played = trail
        backwards += reversed(played)
    return trusted_line(start, backwards[::-1])
