"""Freecell Solver prints each position that it expands, given the options -i -s -p -t."""

import re

from ...model.board import Board
from ...model.cards import RANKS, SUITS
from ...model.errors import FreeCellError
from ...model.rules import Rules
from ..boards import understand
from .rows import NodeRow, WrittenTrace

_COUNT = re.compile(r"\d{1,9}")
_ITERATION = re.compile(r"^Iteration: *(\d{1,9}) *$", re.M)
_FIELD = re.compile(r"^(Depth|Scan|Parent Iteration|Foundations|Freecells|):(.*)$", re.M)
_END_OF_BOARD = re.compile(r"^(?:-{5,}|-=-=)", re.M)


def is_iteration_output(text: str) -> bool:
    return _ITERATION.search(text[:10_000]) is not None


def read_iterations(text: str, rules: Rules | None) -> WrittenTrace:
    """Return the tree. A board's parent is the last one that was a level higher in its scan."""
    found, trace = list(_ITERATION.finditer(text)), None
    nodes: dict[int, int] = {}
    paths: dict[str, list[int]] = {}
    for match, following in zip(found, [*found[1:], None], strict=True):
        block = text[match.end() : following.start() if following else len(text)]
        try:
            fields = _FIELD.findall(_END_OF_BOARD.split(block, 1)[0])
            named = {name: value.strip() for name, value in fields}
            if "Foundations" not in named or not _COUNT.fullmatch(named.get("Depth", "")):
                raise FreeCellError("It has no board. Run fc-solve with -i -s -p -t.")
            board = _board(fields, trace.start.rules if trace else rules)
            trace = trace or WrittenTrace(board, "Freecell Solver", "edges")
            path, depth = paths.setdefault(named.get("Scan", ""), [0]), int(named["Depth"])
            if trace.nodes and depth == 0:  # Another scan begins at the start.
                nodes[int(match[1])] = 0
                continue
            parent = _parent(named, nodes, path, depth) if trace.nodes else -1
            if parent >= 0 and any(
                map(int.__lt__, board.foundations, trace.nodes[parent].board.foundations)
            ):
                raise FreeCellError(_NO_PARENT)
            node = nodes[int(match[1])] = len(trace.nodes)
            path[depth:] = [node]
            trace.add(NodeRow(parent, board, None if node else "", expanded=node + 1))
        except FreeCellError as error:
            line = text.count("\n", 0, match.start()) + 1
            raise FreeCellError(f"Line {line} (iteration {match[1]}): {error}") from None
    assert trace is not None
    return trace


_NO_PARENT = "Its parent is not known, as this search is not depth-first. Add the option -pi."


def _parent(named: dict[str, str], nodes: dict[int, int], path: list[int], depth: int) -> int:
    given = named.get("Parent Iteration", "")
    if _COUNT.fullmatch(given) and int(given) in nodes:
        return nodes[int(given)]
    if depth > len(path):
        raise FreeCellError(_NO_PARENT)
    return path[depth - 1]


def _board(fields: list[tuple[str, str]], rules: Rules | None) -> Board:
    lines = [
        f"{name}:{value}" for name, value in fields if name in ("Foundations", "Freecells", "")
    ]
    if rules is None:
        return understand("\n".join(lines)).board
    named = dict(fields)
    tops = dict(re.findall(r"([CDHS])-(\w)", named["Foundations"].replace("-10", "-T")))
    home = [RANKS.find(tops.get(suit, "0")) + 1 for suit in SUITS]
    columns = [value for name, value in fields if not name]
    return Board(columns, cells=named.get("Freecells", ""), foundations=home, rules=rules)
