"""Standard notation names a move by its source and its destination."""

import re
from collections.abc import Iterator
from itertools import islice

from ...model.errors import InvalidMoveError, refused_as
from ...model.move import Move
from ...model.rules import CELL_NAMES, FREECELL, Rules
from .written import MAX_MOVES, Lines, check_count

# These are Freecell Solver's rules between moves, and its closing remarks.
_PASSED_OVER = re.compile(r"[-=\s]*$|this game is|this scan|total number")
_TOKEN = re.compile(r"""[^\s,;|"'`*]+""")
_WORD = re.compile(r"[^\W\d]{3}")
# Two letters may be a word, and two digits a deal number.
_PLAINLY_A_MOVE = re.compile(r"\b(?:\d\d?[a-hk-m]|[a-gk-m]\d\d?)\b")
_MOVE_NUMBER = re.compile(r"\d{1,5}[.):]")
_DECORATION = re.compile(r"->?|\.0?$|[!?]{1,3}$|\$\d{1,3}$")
# Shirl Hart's solver prints a table: the number, the move, its cards, and where they go.
_TABLE_ROW = re.compile(r"\d{1,5}\|(\w{2,3})\|[\w-]{2,7}\|")


def read_notation(lines: Lines, rules: Rules) -> list[str]:
    """Return the moves of a text, each in the spelling that `Move.parse` reads."""
    tokens: list[str] = []
    prose, has_words = None, False
    for number, line in lines:
        line = line.strip().lower()
        if _PASSED_OVER.match(line):
            continue
        row = _TABLE_ROW.match(line)
        listed = [_respelled(word, rules) for word in ([row[1]] if row else _words(line))]
        has_move = _PLAINLY_A_MOVE.search(" ".join(listed)) or (listed and _is_move(listed[0]))
        if not (has_move or (tokens and re.match(r"\d+ ", line))) and _WORD.search(line):
            # This is a title or a signature. Between the moves it is more likely a mistake.
            has_words = True
            if tokens and listed and not prose:
                prose = number, listed
            continue
        if prose and listed:
            number, listed = prose
        for word in listed:
            with refused_as(InvalidMoveError, f"Line {number}, move {len(tokens) + 1}: "):
                Move.parse(word)
            tokens.append(word)
        check_count(len(tokens))
    if has_words and not tokens:
        raise InvalidMoveError(
            'There are no moves in this text. The forms read are standard notation ("6a 27v4 6h") '
            "and the output of Freecell Solver and of Patsolve."
        )
    return tokens


def only_moves(line: str) -> list[str]:
    """Return the moves of a line, or none if it has more than moves, a label, numbers and marks."""
    listed = [_respelled(word, FREECELL) for word in _words(line.lower())]
    return listed if all(map(_is_move, listed)) else []


def _words(line: str) -> Iterator[str]:
    """Yield what may be moves in a line, without its label, remarks, numbers, arrows and marks."""
    label, colon, rest = re.sub(r"\([^()]*\)", " ", line).partition(":")
    # "Deal 617:" and "Move 3:" may stand before moves.
    is_labelled = colon and _WORD.match(label) and not _PLAINLY_A_MOVE.search(label)
    found = _TOKEN.finditer(rest if is_labelled else label + colon + rest)
    listed = [match[0] for match in islice(found, 3 * MAX_MOVES + 4)]
    check_count(len(listed) // 3)  # A move may come with its number and a mark.
    for at, word in enumerate(listed):
        # At the end of a line, "12." is a move and a full stop.
        is_number = _MOVE_NUMBER.fullmatch(word) and not 0 < at == len(listed) - 1
        if not is_number and (bare := _DECORATION.sub("", word)):
            yield bare


def _respelled(word: str, rules: Rules) -> str:
    """Read "f" as the foundations where it is no cell, and "0" as the tenth column."""
    piles, v, count = word.partition("v")
    if "f" not in CELL_NAMES[: rules.cells] and len(piles) in (2, 3) and piles.endswith("f"):
        piles = f"{piles[:-1]}h"
    if rules.columns == 10 and len(piles) == 2:
        piles = piles.replace("0", "10")
    return piles + v + count if _is_move(piles + v + count) else word


def _is_move(word: str) -> bool:
    try:
        Move.parse(word)
    except InvalidMoveError:
        return False
    return True
