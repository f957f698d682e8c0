"""Grammar that messages share."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 card" or "2 cards"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Return words as a list in a sentence, such as "a, b and c"."""
    *first, final = words
    return f"{', '.join(first)} {last} {final}" if first else final
