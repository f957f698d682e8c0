"""Our own form of a trace is JSON Lines: a line about the search, and then one for each node."""

import json
import math
from typing import Any

from ...model.arguments import flag, one_of, shown, whole_number
from ...model.board import Board, canonical_key
from ...model.errors import FreeCellError
from ..boards import understand
from ..studies.chapter import start_of, start_tags
from ..text import encodable
from .rows import NodeRow, WrittenTrace

FORMAT, VERSION = "freecell-widget trace", 2
MAX_MOVES = 1_000  # No more than this lead from one node to the next.
UNITS = ("moves", "steps", "edges")


def header(start: Board, **fields: object) -> dict[str, object]:
    tags = {name.lower(): value for name, value in start_tags(start).items()}
    return {"format": FORMAT, "version": VERSION, **tags, **fields} | (
        {"deal": start.number} if "deal" in tags else {}
    )


def read_json_lines(text: str) -> WrittenTrace:
    trace, nodes = None, dict[object, int]()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip() and trace is None:
                trace = _read_header(_object(line))
            elif line.strip() and trace is not None:
                _read_line(_object(line), trace, nodes)
        except FreeCellError as error:
            raise type(error)(f"Line {number}: {error}") from None
    if trace is None or not trace.nodes:
        raise FreeCellError("This trace has no nodes.")
    return trace


def _object(line: str) -> dict[str, Any]:
    try:
        data = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise FreeCellError(
            f"This is not JSON, or it was cut short: {getattr(error, 'msg', error)}."
        ) from None
    if not isinstance(data, dict):
        raise FreeCellError(f"Expected an object, not {shown(data)}.")
    return data


def _read_header(data: dict[str, Any]) -> WrittenTrace:
    if data.get("format", FORMAT) != FORMAT or not data.keys() & {"deal", "board"}:
        raise FreeCellError(
            'A trace starts with a line such as {"deal": 617, "algorithm": "mine"}.'
        )
    if whole_number(data.get("version", VERSION), "A trace's version", 1) > VERSION:
        raise FreeCellError("This trace is from a newer release.")
    tags = {name.title(): str(data[name]) for name in ("deal", "board", "rules") if name in data}
    trace = WrittenTrace(
        start_of(tags),
        encodable(str(data.get("algorithm", "a search"))[:200]),
        one_of(data.get("unit", "moves"), "unit", UNITS),
        capped=flag(data.get("capped", False), "capped"),
    )
    if "frontier" in data or "duplicates" in data:
        lists = data.get("frontier"), data.get("duplicates")
        if not (
            isinstance(lists[0], list)
            and isinstance(lists[1], list)
            and 0 < len(lists[0]) == len(lists[1])
        ):
            raise FreeCellError('"frontier" and "duplicates" must be lists of one length.')
        trace.frontier = [
            whole_number(size, "A frontier's size", 0, 2**31 - 1) for size in lists[0]
        ]
        trace.duplicates = [
            whole_number(count, "A count of duplicates", 0, 2**31 - 1) for count in lists[1]
        ]
    return trace


def _read_line(data: dict[str, Any], trace: WrittenTrace, nodes: dict[object, int]) -> None:
    def known(field: str) -> int:
        if not isinstance(data.get(field), int | str) or data[field] not in nodes:
            raise FreeCellError(
                f'"{field}" must be the id of an earlier node, not {shown(data.get(field))}.'
            )
        return nodes[data[field]]

    if "duplicate" in data:
        trace.repeats.append((known("parent"), known("duplicate")))
        again = trace.nodes[known("duplicate")].board
        reached = (
            _position(data, trace, known("parent"))[0] if data.keys() & {"moves", "move"} else again
        )
        if canonical_key(reached) != canonical_key(again):
            raise FreeCellError("These moves do not lead to the position of the duplicate.")
        return
    if not isinstance(data.get("id"), int | str) or data["id"] in nodes:
        raise FreeCellError(
            f'A node needs an "id" of its own, a number or a text, not {shown(data.get("id"))}.'
        )
    if not nodes and data.get("parent") not in (None, -1):
        raise FreeCellError("The first node is the root, and has no parent.")
    parent, h = known("parent") if nodes else -1, data.get("h")
    if h is not None and (type(h) not in (int, float) or abs(h) > 1e30):
        raise FreeCellError(f'"h" must be a number, not {shown(h)}.')
    made, expanded, dropped = [
        None if data.get(name) is None else whole_number(data[name], f'"{name}"', low, 2**31 - 1)
        for name, low in (("made", 0), ("expanded", -1), ("dropped", -1))
    ]
    is_solution = flag(data.get("solution", False), '"solution"')
    board, moves = _position(data, trace, parent)
    if is_solution and not board.is_won:
        raise FreeCellError("This node is called the solution, but its position is not won.")
    h = math.nan if h is None else h
    trace.add(NodeRow(parent, board, moves, h, made, expanded, dropped, is_solution))
    nodes[data["id"]] = len(trace.nodes) - 1


def _position(data: dict[str, Any], trace: WrittenTrace, parent: int) -> tuple[Board, str | None]:
    before, moves = (
        trace.nodes[parent].board if parent >= 0 else trace.start,
        data.get("moves", data.get("move")),
    )
    if moves is None and "board" in data:
        board = understand(str(data["board"]), before.rules).board
        if parent < 0 and canonical_key(board) != canonical_key(before):
            raise FreeCellError("The root's board is not the one that the first line gives.")
        return board, None
    moves = "" if moves is None and parent < 0 else moves
    if not isinstance(moves, str) or len(moves) > 8 * MAX_MOVES:
        raise FreeCellError(f'"moves" must be a short text such as "6a 6h", not {shown(moves)}.')
    return before.play(moves), moves
