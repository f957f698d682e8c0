"""A field of one line has no line breaks, so a board that is typed there has other marks."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from ..model.board import Board
from .card_names import is_card, words

_LABEL = re.compile(r"(?i)\s*(?<!\S)(?=(?:foundations?|free ?cells?|rules|\d{0,2}):)")
_LEAST_CARDS = 4


def with_line_breaks(text: str, like: Board) -> Iterator[str]:
    """Yield the text, and for one line the ways to break it. `like` has likely column lengths."""
    yield text
    if "\n" in text.strip():
        return
    for marks in (r"[/|;]", ",", _LABEL):
        if len(lines := re.split(marks, text.strip())) > 1:
            yield "\n".join(map(str.strip, lines)).strip()
    cuts, cards = [0, *accumulate(map(len, like.columns))], words(text)
    if len(cards) == cuts[-1]:
        yield "\n".join(": " + " ".join(cards[first:last]) for first, last in pairwise(cuts))


def is_like_a_board(text: str) -> bool:
    """Return whether a text is more like cards than like moves, of which some look the same."""
    listed = re.findall(r"[^\s/|;,:]+", text)
    cards = sum(map(is_card, listed))
    return cards >= _LEAST_CARDS and 3 * cards > 2 * len(listed)
