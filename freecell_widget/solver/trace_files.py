"""This module makes a trace of what a file holds."""

import math
from typing import Any

import numpy as np

from ..formats.text import Source, text_of
from ..formats.traces import json_lines
from ..formats.traces.iterations import is_iteration_output, read_iterations
from ..formats.traces.rows import MAX_CHARACTERS, MAX_NODES, WrittenTrace
from ..model.board import Board
from ..model.errors import FreeCellError
from ..model.line import Line
from ..model.rules import HOME, Rules, checked_rules
from .connecting import Checker
from .edges import ReadEdges
from .macro_moves import ancestry
from .trace import NEVER, Trace, frontier_sizes, over_time


def read_trace(text: Source, *, rules: Rules | None = None) -> Trace:
    """Read a search from a file or a text, for `SearchExplorer` and the plots.

    It is JSON Lines as the manual describes them, whose moves are replayed, or the output of
    `fc-solve -i -s -p -t`. That output does not name its game, so give `rules` for a variant.

    Where a node is only a board, the moves to it are searched for. If none are found, it and all
    below it are false in `trace.checked`, and a win there is no solution.

    >>> read_trace('{"deal": 1}\\n{"id": 0}\\n{"id": 1, "parent": 0, "moves": "6a"}').move(1)
    '3♦ to cell'
    """
    whole = text_of(text, MAX_CHARACTERS).replace("\r\n", "\n").replace("\r", "\n")
    if is_iteration_output(whole):
        return _trace_of(read_iterations(whole, None if rules is None else checked_rules(rules)))
    return _trace_of(json_lines.read_json_lines(whole))


def _trace_of(written: WrittenTrace) -> Trace:
    nodes = written.nodes
    parent, (made, expanded) = np.array([node.parent for node in nodes]), _times(written)
    repeats = np.array(written.repeats, np.int64).reshape(-1, 2)
    dropped = np.array([NEVER if node.dropped is None else node.dropped for node in nodes])
    left = np.where(dropped == NEVER, expanded, dropped)
    end = min(int(max(made.max(), expanded.max(), dropped.max())), 20 * MAX_NODES)
    repeated_at = np.clip(expanded[repeats[:, 0]], 0, end)
    wins = [at for at, node in enumerate(nodes) if node.board.is_won]
    wins.sort(key=lambda at: not nodes[at].is_solution)
    checked = _checked(written, ancestry(parent, wins[0]) if wins else [0])
    win = next((at for at in wins if checked[at]), None)
    unit = "edges" if any(node.moves is None for node in nodes) else written.unit
    _check_drops(made, expanded, dropped)
    return Trace(
        start=written.start,
        algorithm=written.algorithm,
        unit=unit,
        parent=parent,
        g=_costs(written, unit),
        h=np.array([node.h for node in nodes], float),
        made=made,
        expanded=expanded,
        dropped=dropped,
        on_solution=np.isin(np.arange(len(nodes)), [] if win is None else ancestry(parent, win)),
        frontier=np.array(written.frontier or frontier_sizes(made, left, end)),
        duplicates=np.array(written.duplicates or over_time(np.bincount(repeated_at), end)),
        capped=written.capped,
        checked=checked,
        _kind="file",
        _knows_drops=all(node.dropped is not None for node in nodes),
        _unfinished=np.zeros(0, np.int64),
        _edges=ReadEdges([node.board for node in nodes], [node.moves for node in nodes], parent),
        _terms=_whole_h,
        _repeats=repeats,
    )


def _checked(written: WrittenTrace, first: list[int]) -> Any:
    """Return whether legal moves lead to each node. The path `first` gets the effort first."""
    nodes, checker, checked = written.nodes, Checker(), {0: True}
    for at in [*first, *range(len(nodes))]:
        if at not in checked:
            parent, board, moves, *_ = nodes[at]
            checked[at] = checked[parent] and (
                moves is not None or checker.leads_to(nodes[parent].board, board)
            )
    return np.array([checked[at] for at in range(len(nodes))])


def _times(written: WrittenTrace) -> tuple[Any, Any]:
    """Return when nodes were made and expanded. Unless it is given, a first child tells both."""
    expanded, clock = [node.expanded for node in written.nodes], 0
    for parent in [node.parent for node in written.nodes[1:]] + [p for p, _ in written.repeats]:
        clock = max(clock, expanded[parent] or 0)
        if expanded[parent] is None:
            expanded[parent] = clock = clock + 1
    made = [
        max(expanded[node.parent] or 0, 0) * (node.parent >= 0) if node.made is None else node.made
        for node in written.nodes
    ]
    return np.array(made), np.array([NEVER if time is None else time for time in expanded])


def _check_drops(made: Any, expanded: Any, dropped: Any) -> None:
    is_wrong = (dropped != NEVER) & (
        (dropped < made) | ((expanded != NEVER) & (dropped >= expanded))
    )
    if is_wrong.any():
        node = int(is_wrong.argmax())
        raise FreeCellError(
            f"Node {node:,}, counting from 0, is dropped at time {dropped[node]:,}, when it is not "
            "waiting: that is before it is made, or after it is expanded."
        )


def _costs(written: WrittenTrace, unit: str) -> Any:
    costs: list[int] = []
    for node in written.nodes:
        moves = (node.moves or "").lower().split()
        before = written.nodes[node.parent].board if costs else written.start
        if unit == "steps":
            line = Line(before, moves)
            cost = line.step_count if any(move.count > 1 for move in line) else len(moves)
        else:
            cost = sum(HOME not in move for move in moves) if unit == "moves" else len(costs) > 0
        costs.append(cost + (costs[node.parent] if costs else 0))
    return np.array(costs)


def _whole_h(node: int, board: Board, h: float) -> dict[str, float]:
    return {} if math.isnan(h) else {"h, as the file gives it": h}
