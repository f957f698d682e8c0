"""Reading moves: standard notation in two dialects, and what Freecell Solver and Patsolve print."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

from ..model.arguments import one_of, shown
from ..model.board import Board
from ..model.dealing import as_board
from ..model.errors import IllegalMoveError, InvalidBoardError, InvalidMoveError
from ..model.line import Line, play_out, trusted_line
from ..model.move import Move
from ..model.rules import CELL_NAMES, COLUMN_NAMES, HOME
from .card_names import card_of, is_card, words
from .text import Source, plain_lines, text_of

DIALECTS = ("explicit", "catalog")
MAX_CHARACTERS = 2_000_000
MAX_MOVES = 10_000
MAX_READINGS = 24  # of a catalog solution, followed side by side; this keeps the time linear
MAX_SPARE = 3  # moves after a catalog win: the player's program sent cards home a little later

_PLACE = r"(?:(stack|freecell) (\d{1,2})|the foundations)"
_VERBOSE = re.compile(rf"move (a|\d{{1,2}}) cards? from {_PLACE} to {_PLACE}\.?")
_PATSOLVE = re.compile(r"(\w{2,3}) (?:OUT|TO (TEMP|EMPTY PILE|\w{2,3}))")
# Freecell Solver's rules between moves, its boards, and its closing remarks.
_PASSED_OVER = re.compile(r"[-=\s]*$|:|foundations:|freecells:|this game is|this scan|total number")
_SEPARATORS = re.compile(r"""[\s,;|"'`*]+""")
_WORD = re.compile(r"[^\W\d]{3}")
# Two letters may be a word, and two digits a deal number.
_PLAINLY_A_MOVE = re.compile(r"\b(?:\d\d?[a-hk-m]|[a-gk-m]\d\d?)\b")
_MOVE_NUMBER = re.compile(r"\d{1,5}[.):]")


class _Written(NamedTuple):
    """A move as written, and how to find what it may mean on a board, likeliest first."""

    text: str
    meanings: Callable[[Board], list[Move]]


class _Failure(NamedTuple):
    number: int
    reason: str


def read_line(
    text: Source, board: Board | int, *, dialect: Literal["explicit", "catalog"] | None = None
) -> Line:
    """Read moves from text or from a file, and play them from a board or a deal number.

    In standard notation the "explicit" dialect writes every move home, and the "catalog" dialect
    leaves out the safe ones. Unless `dialect` names one, a line that is legal in both is explicit,
    except where only the catalog reading wins. The Line has every move either way.

    >>> str(read_line("6a 6b", 1)), str(read_line("6a 6b", 1, dialect="catalog"))
    ('6a 6b', '6a 6b 6h 6h bh')
    """
    if dialect is not None:
        one_of(dialect, "dialect", DIALECTS)
    start = as_board(board)
    lines = plain_lines(text_of(text, MAX_CHARACTERS, InvalidMoveError))
    lines = [(number, line) for number, line in lines if line]
    if spelled := _spelled_out(lines):
        attempts = [(spelled, False)]
    else:
        tokens = _tokens(lines)
        catalogs = (False, True) if dialect is None else (dialect == "catalog",)
        attempts = [([_Written(t, partial(_meanings, t, c)) for t in tokens], c) for c in catalogs]
    if len(attempts[0][0]) > MAX_MOVES:
        raise InvalidMoveError(f"There are too many moves: the limit is {MAX_MOVES:,}.")
    legal, failures = [], []
    for written, collects in attempts:
        outcome = _follow(start, written, collects)
        if isinstance(outcome, _Failure):
            failures.append(outcome)
        elif outcome.end.is_won:
            return outcome
        else:
            legal.append(outcome)
    if legal:
        return legal[0]
    number, reason = max(failures, key=lambda failure: failure.number)
    raise IllegalMoveError(f"Move {number} ({written[number - 1].text}): {reason}")


def _follow(start: Board, written: list[_Written], collects: bool) -> Line | _Failure:
    """Play every reading, merging those that reach the same board."""
    readings: dict[Board, Any] = {start: None}  # each with its moves, as a list linked backwards
    for number, (_, meanings) in enumerate(written, 1):
        if collects and number + MAX_SPARE > len(written) and any(b.is_won for b in readings):
            break
        following: dict[Board, Any] = {}
        reasons = []
        for board, trail in readings.items():
            try:
                moves = meanings(board) if len(following) < MAX_READINGS else []
            except IllegalMoveError as error:
                moves = []
                reasons.append(str(error))
            for move in moves:
                if reason := board.why_not(move):
                    reasons.append(reason)
                    continue
                played = play_out(board, move, autoplay=collects)
                following.setdefault(played[-1][1], (trail, played))
        if not following:
            return _Failure(number, reasons[0])
        readings = following
    trail, backwards = readings[max(readings, key=lambda board: board.is_won)], []
    while trail:
        trail, played = trail
        backwards += reversed(played)
    return trusted_line(start, backwards[::-1])


def _meanings(token: str, catalog: bool, board: Board) -> list[Move]:
    move = board.resolve(token)
    to_empty = move.target in COLUMN_NAMES and board.piles.get(move.target) == ()
    if not (catalog and to_empty and "v" not in token and board.piles.get(move.source)):
        return [move]
    longest = len(board.run(move.source))
    usual = min(longest, board.free_cells + 1)
    counts = [usual, *(count for count in range(longest, 0, -1) if count != usual)]
    return [Move(move.source, move.target, count) for count in counts]


def _tokens(lines: list[tuple[int, str]]) -> list[str]:
    """The moves of a text in standard notation."""
    tokens: list[str] = []
    prose, has_words = None, False
    for number, line in lines:
        line = line.strip().lower()
        if _PASSED_OVER.match(line):
            continue
        listed = _words(line)
        has_move = _PLAINLY_A_MOVE.search(" ".join(listed)) or (listed and _is_move(listed[0]))
        if not (has_move or (tokens and re.match(r"\d+ ", line))) and _WORD.search(line):
            # A title or a signature. Between the moves it is more likely a mistake.
            has_words = True
            if tokens and listed and not prose:
                prose = number, listed
            continue
        if prose and listed:
            number, listed = prose
        for word in listed:
            try:
                Move.parse(word)
            except InvalidMoveError as error:
                raise InvalidMoveError(f"Line {number}, move {len(tokens) + 1}: {error}") from None
            tokens.append(word)
        if len(tokens) > MAX_MOVES:
            break
    if has_words and not tokens:
        raise InvalidMoveError(
            'There are no moves in this text. The forms read are standard notation ("6a 27v4 6h") '
            "and the output of Freecell Solver and of Patsolve."
        )
    return tokens


def _words(line: str) -> list[str]:
    """What may be moves in a line, without its label, remarks, move numbers and arrows."""
    label, colon, rest = re.sub(r"\([^()]*\)", " ", line).partition(":")
    # "Deal 617:" and "Move 3:" may stand before moves.
    labelled = colon and _WORD.match(label) and not _PLAINLY_A_MOVE.search(label)
    listed = _SEPARATORS.split(rest if labelled else label + colon + rest)
    # At the end of a line, "12." is a move and a full stop.
    kept = (w for w in listed if not _MOVE_NUMBER.fullmatch(w) or w == listed[-1] != listed[0])
    return list(filter(None, (re.sub(r"->?|\.0?$", "", word) for word in kept)))


def _is_move(word: str) -> bool:
    try:
        Move.parse(word)
    except InvalidMoveError:
        return False
    return True


def _spelled_out(lines: list[tuple[int, str]]) -> list[_Written]:
    """The moves of a text that has a sentence for each, or none if it is not such a text."""
    found, unread = [], None
    for number, line in lines:
        text = " ".join(line.strip("\"', \t;").split())
        verbose = _VERBOSE.fullmatch(text.lower())
        patsolve = _PATSOLVE.fullmatch(" ".join(words(text))) if len(text) < 30 else None
        if verbose and verbose[2]:
            found.append(_Written(text, partial(_verbose, verbose)))
        elif patsolve and is_card(patsolve[1]):
            found.append(_Written(text, partial(_patsolve, patsolve[1], patsolve[2])))
        elif re.match(r"move (a|\d+) |\w{1,3} (to|out)\b", text, re.I):
            unread = unread or f"Line {number}, move {len(found) + 1}: cannot read {shown(text)}."
        if len(found) > MAX_MOVES:
            break
    if found and unread:
        raise InvalidMoveError(unread)
    return found


def _verbose(sentence: re.Match[str], board: Board) -> list[Move]:
    count, kind, at, to_kind, to = sentence.groups()

    def name(kind: str, index: str) -> str:
        if int(index) >= len(COLUMN_NAMES):
            raise IllegalMoveError(f"This game has no {kind} {index}.")
        return (COLUMN_NAMES if kind == "stack" else CELL_NAMES)[int(index)]

    if count != "a" and not 1 <= int(count) <= 13:
        raise IllegalMoveError(f"A move carries 1 to 13 cards, not {count}.")
    target = name(to_kind, to) if to_kind else HOME
    return [Move(name(kind, at), target, 1 if count == "a" else int(count))]


def _patsolve(name: str, to: str | None, board: Board) -> list[Move]:
    def exposed(word: str) -> str:
        try:
            card = card_of(word)
        except InvalidBoardError as error:
            raise IllegalMoveError(error) from None
        return _first(
            (pile for pile, cards in board.piles.items() if card in cards[-1:]),
            f"The {card.label} is not exposed.",
        )

    source = exposed(name)
    if to not in ("TEMP", "EMPTY PILE"):
        return [Move(source, exposed(to) if to else HOME)]
    kind, names = ("cell", CELL_NAMES) if to == "TEMP" else ("column", COLUMN_NAMES)
    empty = (pile for pile in names if board.piles.get(pile) == ())
    return [Move(source, _first(empty, f"No {kind} is empty."))]


def _first(piles: Iterator[str], otherwise: str) -> str:
    for pile in piles:
        return pile
    raise IllegalMoveError(otherwise)
