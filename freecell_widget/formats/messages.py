"""A message may have a board and its moves. A word such as "2h" can belong to either."""

from typing import Literal, NamedTuple

from .board_forms.sheet import has_pile_label
from .card_names import is_card, words
from .solution_forms.notation import only_moves
from .solution_forms.sentences import is_sentence
from .solution_forms.written import Lines

_Kind = Literal["cards", "moves", "either", "other"]
_LONGEST_LINE = 2_000


class Parts(NamedTuple):
    """Each part is the message without the other's lines, so both have its sentences."""

    board: Lines
    moves: Lines


def split_message(lines: Lines) -> Parts:
    """Cut off the moves that stand before the first line of cards, or after the last."""
    known = {line: _kind(line) for line in {line for _, line in lines}}
    kinds = [known[line] for _, line in lines]
    if "cards" not in kinds:
        return Parts(lines, lines)
    start, end = len(kinds) - _board_end(kinds[::-1]), _board_end(kinds)
    moves = [line for at, line in enumerate(lines) if not start <= at < end or kinds[at] == "other"]
    return Parts(lines[start:end], moves if end - start < len(lines) else lines)


def _board_end(kinds: list[_Kind]) -> int:
    """A line that may be either goes with the moves if a blank line or a sentence sets it off."""
    after_cards = len(kinds) - kinds[::-1].index("cards")
    if "moves" not in kinds[after_cards:]:
        return len(kinds)
    first = kinds.index("moves", after_cards)
    return max((at + 1 for at in range(after_cards, first) if kinds[at] == "other"), default=first)


def _kind(line: str) -> _Kind:
    line = line[:_LONGEST_LINE]
    if has_pile_label(line):
        return "cards"
    listed = words(line)
    # A bare number may be a move, but it is more often the number of a deal or of a column.
    if len(listed) < 2 and all(map(str.isdigit, listed)):
        return "other"
    if moves := only_moves(line):
        return "either" if all(is_card(move.upper()) for move in moves) else "moves"
    if is_sentence(line):
        return "moves"
    return "cards" if 2 * sum(map(is_card, listed)) >= len(listed) else "other"
