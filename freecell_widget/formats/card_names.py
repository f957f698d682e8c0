"""The many ways in which people write a card."""

import re
from collections.abc import Iterable

from ..model.arguments import shown
from ..model.cards import DECK, RANKS, SUITS, Card
from ..model.errors import InvalidBoardError

_GLYPHS = dict(zip("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", strict=True))
_RANK, _SUIT = "1[0-3]|[0-9ATJQK]", f"[{SUITS}]"
_CARD = re.compile(f"({_RANK})({_SUIT})|({_SUIT})({_RANK})")
_RUN_TOGETHER = re.compile(f"(?:10|[2-9ATJQK]){_SUIT}")
_SPACED_GLYPH = re.compile(f"(?<![^\\W_])(10|[2-9ATJQK]) ([{''.join(_GLYPHS)}])(?!\\w)", re.I)
_SEPARATORS = re.compile(r"""[\s,;|"'`*()\[\]]+""")
# Unicode's playing cards have a knight between the jack and the queen.
_PICTURES = {
    0x1F0A1 + 16 * row + rank + (rank > 10): f" {RANKS[rank]}{suit} "
    for row, suit in enumerate("SHDC")
    for rank in range(13)
}
_LETTERS = str.maketrans(_GLYPHS) | _PICTURES


def words(text: str) -> list[str]:
    """The words of a line, in upper case, with suits as letters and each card a word."""
    text = _SPACED_GLYPH.sub(r"\1\2", text).translate(_LETTERS).upper()
    found: list[str] = []
    for word in filter(None, _SEPARATORS.split(text)):
        parts = _RUN_TOGETHER.findall(word) if len(word) > 3 else []
        found += parts if "".join(parts) == word else [word]
    return found


def is_card(word: str) -> bool:
    return _CARD.fullmatch(word) is not None


def is_gap(word: str) -> bool:
    """Whether the word stands for an empty place."""
    return not word.strip("-_.") or word in ("EMPTY", "NONE", "NULL")


def ace_number(all_words: Iterable[str]) -> int:
    """0 if these cards number their ranks from 0 to 12, and otherwise 1."""
    ranks = {match[1] or match[4] for word in all_words if (match := _CARD.fullmatch(word))}
    if "0" in ranks and ranks & {"13", *"ATJQK"}:
        raise InvalidBoardError(
            "Some card has the rank 0, so ranks would run from 0 to 12, but another has "
            f"the rank {min(ranks & {'13', *'ATJQK'})}. Number all cards in one way."
        )
    return 0 if "0" in ranks else 1


def card_of(word: str, ace: int = 1) -> Card:
    """The card that a word names."""
    match = _CARD.fullmatch(word)
    if match is None or (match[1] or match[4]) == ("0" if ace else "13"):
        raise InvalidBoardError(
            f"{shown(word)} is not a card: write a rank (A, 2–10, J, Q, K) and a suit (C, D, H, S)."
        )
    rank, suit = match[1] or match[4], match[2] or match[3]
    return DECK[4 * (int(rank) - ace if rank.isdigit() else RANKS.index(rank)) + SUITS.index(suit)]
