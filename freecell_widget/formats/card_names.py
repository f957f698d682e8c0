"""People write a card in many ways."""

import re
from collections.abc import Iterable
from typing import Literal

from ..model.arguments import shown
from ..model.cards import DECK, RANKS, SUIT_LETTERS, SUITS, Card
from ..model.errors import InvalidBoardError

GAP = "-"  # This word stands for an empty place.
Numbering = Literal["ace is 1", "ace is 0", "ten is 0"]

_RANK, _SUIT = "1[0-3]|[0-9ATJQK]", f"[{SUITS}]"
_CARD = re.compile(f"({_RANK})({_SUIT})|({_SUIT})({_RANK})")
_RUN_TOGETHER = re.compile(f"(?:10|[2-9ATJQK]){_SUIT}")
_SPACED_GLYPH = re.compile("(?<![^\\W_])(10|[2-9ATJQK]) ([♣♧♦♢♥♡❤♠♤])(?!\\w)", re.I)
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
RANK_OF_WORD = dict(zip(_RANK_WORDS.split(), RANKS, strict=True))
_IN_WORDS = re.compile(
    rf"(?<![^\W_])({'|'.join(RANK_OF_WORD)}|10|[2-9atjqk])[ _-]{{1,3}}(?:of[ _-]{{1,3}})?"
    r"(club|diamond|heart|spade)s?(?![^\W_])",
    re.I | re.A,
)
_SEPARATORS = re.compile(r"""[\s,;|"'`*()\[\]]+""")
# Unicode's playing cards have a knight between the jack and the queen.
_PICTURES = {
    0x1F0A1 + 16 * row + rank + (rank > 10): f" {RANKS[rank]}{suit} "
    for row, suit in enumerate("SHDC")
    for rank in range(13)
}
_LETTERS = SUIT_LETTERS | _PICTURES


def words(text: str) -> list[str]:
    """Return the words of a line, in upper case, with suits as letters and each card a word."""
    text = _IN_WORDS.sub(lambda card: RANK_OF_WORD.get(card[1].lower(), card[1]) + card[2][0], text)
    text = _SPACED_GLYPH.sub(r"\1\2", text).translate(_LETTERS).upper()
    found: list[str] = []
    for word in filter(None, _SEPARATORS.split(text)):
        parts = _RUN_TOGETHER.findall(word) if len(word) > 3 else []
        found += parts if "".join(parts) == word else [word]
    return found


def is_card(word: str) -> bool:
    return _CARD.fullmatch(word) is not None


def is_gap(word: str) -> bool:
    """Return whether the word stands for an empty place."""
    return not word.strip("-_.·") or word in ("X", "XX", "EMPTY", "NONE", "NULL")


def is_rank(word: str) -> bool:
    return re.fullmatch(_RANK, word) is not None


def numbering_of(all_words: Iterable[str]) -> Numbering:
    """Return what the rank 0 means among these cards, which is nothing unless one has it."""
    ranks = {match[1] or match[4] for word in all_words if (match := _CARD.fullmatch(word))}
    if "0" not in ranks:
        return "ace is 1"
    if ranks & set("AJQK") and not ranks & {"T", "10", "1", "11", "12", "13"}:
        return "ten is 0"
    if clash := ranks & {"13", *"ATJQK"}:
        raise InvalidBoardError(
            "Some card has the rank 0, so ranks would run from 0 to 12, but another has "
            f"the rank {min(clash)}. Number all cards in one way."
        )
    return "ace is 0"


def card_of(word: str, numbering: Numbering = "ace is 1") -> Card:
    """Return the card that a word names."""
    match = _CARD.fullmatch(word)
    rank, suit = (match[1] or match[4], match[2] or match[3]) if match else ("", "")
    rank = "T" if (rank, numbering) == ("0", "ten is 0") else rank
    ace = 0 if numbering == "ace is 0" else 1
    if rank in ("", "0" if ace else "13"):
        raise InvalidBoardError(
            f"{shown(word)} is not a card: write a rank (A, 2–10, J, Q, K) and a suit (C, D, H, S)."
        )
    return DECK[4 * (int(rank) - ace if rank.isdigit() else RANKS.index(rank)) + SUITS.index(suit)]
