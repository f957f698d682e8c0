"""The time to refuse awkward texts, at the limit and at a tenth of it: ten times is linear."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import freecell_widget as fc

read_line = partial(fc.read_line, board=1)
# Each has a reader, and a text whose middle part is repeated up to the limit.
CASES = [
    *((fc.read_board, 99_000, "Freecells:", part, "\nAS") for part in (",", " ", "\t", "- ", "|")),
    *((fc.read_board, 99_000, "", part, "") for part in ("AS ", "\n", ":\n", "-\n", "{", "<", "a")),
    *((read_line, 1_800_000, "", part, "") for part in ("ab ", "\n", "{", "(", "word\n", "1", ",")),
]


def seconds(read: Callable[[str], object], text: str) -> float:
    start = time.perf_counter()
    with suppress(ValueError):
        read(text)
    return time.perf_counter() - start


if __name__ == "__main__":
    for read, size, head, part, tail in CASES:
        small, large = (
            seconds(read, head + part * (length // len(part)) + tail)
            for length in (size // 10, size)
        )
        print(
            f"{head + part!r:16} {size:>9,} characters {large:.2f} s, {large / small:.0f}x a tenth"
        )
