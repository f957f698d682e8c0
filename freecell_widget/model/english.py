"""Grammar that messages share."""


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 card" or "2 cards"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
