"""Grammar that messages share."""

import datetime
from collections.abc import Callable, Iterable


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, such as "1 card" or "2 cards"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Return words as a list in a sentence, such as "a, b and c"."""
    *first, final = words
    return f"{', '.join(first)} {last} {final}" if first else final


def capitalized(words: str) -> str:
    """Return words as they begin a sentence. Unlike `str.capitalize`, this keeps "the K♠"."""
    return words[:1].upper() + words[1:]


def wrapped(words: Iterable[str], width: float, measure: Callable[[str], float] = len) -> list[str]:
    """Fill lines of at most `width` with words, none of which is broken."""
    lines: list[str] = []
    for word in words:
        if lines and measure(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def when(timestamp: float) -> str:
    return day_and_time(datetime.datetime.fromtimestamp(timestamp), datetime.date.today())


def day_and_time(moment: datetime.datetime, today: datetime.date) -> str:
    """Return when something happened, as exactly as a person would say it."""
    if day := {0: "today", 1: "yesterday"}.get((today - moment.date()).days):
        return f"{day} at {moment:%H:%M}"
    return f"on {moment.day} {moment:%B}" + (f" {moment.year}" if moment.year != today.year else "")
