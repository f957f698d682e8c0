"""This module checks what a survey is asked about, and measures a user's own features of it."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ..formats.board_lists import read_boards
from ..model.arguments import shown, whole_number
from ..model.board import Board, position_text
from ..model.dealing import LAST_DEAL, deal
from ..model.errors import FreeCellError, say_where
from ..model.rules import FREECELL, Rules

MAX_DEALS = 20_000_000
Feature = Callable[[Board], float]
Features = Mapping[str, Feature] | Iterable[Feature]


class Deals(NamedTuple):
    """A deal's key is its number. A board's is a hash, which a checkpoint can keep too."""

    keys: Any
    boards: dict[int, Board]
    rules: Rules

    def each_board(self) -> Iterator[Board]:
        return (self.boards.get(key) or deal(key, rules=self.rules) for key in self.keys.tolist())


def checked_deals(deals: Any, rules: Rules) -> Deals:
    # A text without a letter, such as "1-100", was meant as numbers.
    if isinstance(deals, os.PathLike) or (isinstance(deals, str) and any(map(str.isalpha, deals))):
        deals = read_boards(deals, None if rules == FREECELL else rules)
    if not isinstance(deals, Iterable) or isinstance(deals, str | bytes):
        raise FreeCellError(
            "deals must be deal numbers, such as range(1, 101), or a list or a file of boards, "
            f"not {shown(deals)}."
        )
    try:
        too_many = len(deals) > MAX_DEALS  # type: ignore[arg-type]
    except OverflowError:
        too_many = True
    except TypeError:
        too_many = False
    boards: dict[int, Board] = {}

    def key_of(item: Any) -> int:
        if not isinstance(item, Board):
            return whole_number(item, "A deal number", 1, LAST_DEAL)
        key = _board_key(item)
        boards[key] = item
        return key

    if isinstance(deals, range) and len(deals[:2]) == 2 and not too_many:
        first, last = key_of(deals[0]), key_of(deals[-1])
        return Deals(np.arange(first, last + deals.step, deals.step, dtype=np.int64), boards, rules)
    keys = np.fromiter(islice(map(key_of, deals), 0 if too_many else MAX_DEALS + 1), np.int64)
    if too_many or len(keys) > MAX_DEALS:
        raise FreeCellError(f"A survey takes at most {MAX_DEALS:,} deals. Split it into several.")
    return Deals(keys, boards, rules)


def _board_key(board: Board) -> int:
    """Checkpoints know a board by this digest, so what goes into it must never change."""
    changes = dict(asdict(board.rules).items() - asdict(FREECELL).items())
    text = f"{json.dumps(changes, sort_keys=True)} {board.number}\n{position_text(board)}"
    return 2**62 + int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest(), "big")


def measure(features: Features, deals: Deals, taken: Iterable[str]) -> dict[str, Any]:
    """Return a column for each feature."""
    named = _by_name(features)
    if clashes := named.keys() & taken:
        raise FreeCellError(f"A survey has its own column {min(clashes)!r}. Rename the feature.")
    columns: dict[str, list[Any]] = {name: [] for name in named}
    for at, board in enumerate(deals.each_board() if named else (), 1):
        for name, feature in named.items():
            try:
                value = feature(board)
                if not isinstance(value, Real | np.bool_):
                    raise FreeCellError(f"It must return a number, not {shown(value)}.")
            except Exception as error:
                where = f"board {at}" if board.number is None else f"deal {board.number}"
                say_where(error, f"The feature {name!r} failed on {where}.")
                raise
            columns[name].append(value)
    return {name: np.array(values) for name, values in columns.items()}


def _by_name(features: Any) -> dict[str, Feature]:
    if isinstance(features, Mapping):
        pairs = [(str(name), feature) for name, feature in features.items()]
    else:
        listed = features if isinstance(features, Iterable) else [features]
        pairs = [
            (getattr(f, "name", None) or getattr(f, "__name__", "<lambda>"), f) for f in listed
        ]
    if not all(callable(feature) for _, feature in pairs):
        raise FreeCellError(f"features must be functions of a Board, not {shown(features)}.")
    if len(dict(pairs)) < len(pairs) or "<lambda>" in dict(pairs):
        raise FreeCellError('Give each feature a name of its own, as in features={"aces": aces}.')
    return dict(pairs)
