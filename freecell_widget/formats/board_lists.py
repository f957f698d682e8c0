"""This module reads a text that holds many boards, each in any form that `read_board` knows."""

import re
from collections.abc import Iterator

from ..model.board import Board
from ..model.errors import InvalidBoardError, refused_as
from ..model.rules import Rules
from .board_forms.sheet import RULES_LINE
from .boards import understand
from .text import Source, plain_lines, text_of

MAX_CHARACTERS = 10_000_000
MAX_BLOCKS = 4  # One board may have blank lines within it, as after its cells and foundations.

_CARD = re.compile(r"(?<![\w-])(?:10|[A2-9TJQK])[CDHS♣♦♥♠]", re.IGNORECASE)
_RULE = re.compile(r"\s*(?:[-=*_~]{3,}|(?:deal|game|board)\s*\d*:?)?\s*", re.IGNORECASE)
_LABEL = re.compile(r"\s*found", re.IGNORECASE)
Block = list[tuple[int, str]]


def read_boards(source: Source, rules: Rules | None, default: Rules | None = None) -> list[Board]:
    """Return the boards. Each has `rules`, or else those that it names, or else `default`."""
    blocks, at = list(_blocks(text_of(source, MAX_CHARACTERS, InvalidBoardError))), 0
    boards: list[Board] = []
    while at < len(blocks):
        where = f"Board {len(boards) + 1}, from line {blocks[at][0][0]}"
        with refused_as(InvalidBoardError, f"{where}: "):
            board, size = _first_board(blocks[at : at + MAX_BLOCKS], rules, default)
        boards.append(board)
        at += size
    if not boards:
        raise InvalidBoardError("There is no board in this text.")
    return boards


def _blocks(text: str) -> Iterator[Block]:
    """Yield the lines in blocks. A blank line, foundations or a repeated card starts a new one."""
    block: Block = []
    seen: set[str] = set()
    for number, line in plain_lines(text):
        names = _cards(line)
        is_under_rules = len(block) == 1 and RULES_LINE.match(block[0][1])
        if _RULE.fullmatch(line) or (_LABEL.match(line) and not is_under_rules) or seen & names:
            yield from filter(None, [block])
            block, seen = [], set()
        if not _RULE.fullmatch(line):
            block.append((number, line))
            seen |= names
    yield from filter(None, [block])


def _cards(text: str) -> set[str]:
    lines = (line for line in text.upper().split("\n") if not RULES_LINE.match(line))
    return {card for line in lines for card in _CARD.findall(line)}


def _first_board(
    blocks: list[Block], rules: Rules | None, default: Rules | None
) -> tuple[Board, int]:
    """Return the board in as many of the first blocks as make one, and their number."""
    texts, seen, errors = [], set[str](), []
    for block in blocks:
        text = "\n".join(line for _, line in block)
        if seen & _cards(text):
            break
        texts.append(text)
        seen |= _cards(text)
    for size in range(len(texts), 0, -1):
        try:
            return understand("\n\n".join(texts[:size]), default, rules=rules).board, size
        except InvalidBoardError as error:
            errors.append(error)
    raise errors[0]
