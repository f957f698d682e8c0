"""Each form of a trace is read into these rows, with every board known."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model.board import Board
from ...model.errors import FreeCellError

MAX_CHARACTERS = 100_000_000
MAX_NODES = 250_000


class NodeRow(NamedTuple):
    """`moves` is None where only the board is given, and a time is None where it is not given."""

    parent: int
    board: Board
    moves: str | None
    h: float = math.nan
    made: int | None = None
    expanded: int | None = None
    dropped: int | None = None
    is_solution: bool = False


@dataclass
class WrittenTrace:
    """`repeats` has a node, and a known one to whose position a move of it led."""

    start: Board
    algorithm: str
    unit: str
    nodes: list[NodeRow] = field(default_factory=list)
    repeats: list[tuple[int, int]] = field(default_factory=list)
    capped: bool = False
    frontier: list[int] | None = None
    duplicates: list[int] | None = None

    def add(self, node: NodeRow) -> None:
        if len(self.nodes) == MAX_NODES:
            raise FreeCellError(f"There are too many nodes: the limit is {MAX_NODES:,}.")
        self.nodes.append(node)
