"""Moves that branch make a tree. Nothing here recurses, so a line may be of any length."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from .arguments import one_of, shown
from .board import Board
from .dealing import as_board
from .line import Line, Played, trusted_line
from .move import Move
from .notation import notation
from .rules import HOME

MARKS = ("", "!", "?", "!!", "??", "!?", "?!")


class Node:
    """A node is a position in a tree of moves. `Node(board)` makes the root of a new tree.

    >>> root = Node(617)
    >>> node = root.add_variation("83").add_variation("6a")
    >>> node.comment, node.mark = "This is too early.", "?"
    >>> str(node.line), node.parent.move, len(root.variations)
    ('83 6a', Move('8', '3'), 1)
    """

    __slots__ = ("_board", "_comment", "_mark", "_move", "_move_count", "_parent", "_variations")

    def __init__(self, board: Board | int) -> None:
        self._board = as_board(board)
        self._parent: Node | None = None
        self._move: Move | None = None
        self._variations: list[Node] = []
        self._comment, self._mark, self._move_count = "", "", 0

    @property
    def board(self) -> Board:
        """This is the position after the node's move."""
        return self._board

    @property
    def move(self) -> Move | None:
        """This move leads here from the parent. The root has None."""
        return self._move

    @property
    def parent(self) -> Node | None:
        """The parent is the node before the move. The root has None."""
        return self._parent

    @property
    def variations(self) -> tuple[Node, ...]:
        """These nodes are one move on from this one. The first continues the main line."""
        return tuple(self._variations)

    @property
    def move_count(self) -> int:
        """This many moves lead here from the root. A run is one, and a card sent home is none."""
        return self._move_count

    @property
    def line(self) -> Line:
        """This Line leads here from the root."""
        root, *nodes = path_to(self)
        return trusted_line(root.board, played_in(nodes))

    @property
    def is_mainline(self) -> bool:
        """This is True if every move on the way here is the first variation of its parent."""
        return all(node._variations[0] is child for child, node in _edges_above(self))

    @property
    def comment(self) -> str:
        """The comment is plain text about the move or the position."""
        return self._comment

    @comment.setter
    def comment(self, text: str) -> None:
        if not isinstance(text, str):
            raise ValueError(f"A comment must be text, not {shown(text)}.")
        self._comment = text

    @property
    def mark(self) -> str:
        """The mark judges the move. It is "", "!", "?", "!!", "??", "!?" or "?!"."""
        return self._mark

    @mark.setter
    def mark(self, mark: str) -> None:
        self._mark = one_of(mark, "A mark", MARKS)

    def add_variation(self, move: str | Move) -> Node:
        """Return the node after a move, which is added unless it is in the tree already.

        An illegal move raises IllegalMoveError, and adds nothing.
        """
        move = self._board.resolve(move)
        return extend(self, [(move, self._board.play(move))])

    def promote_to_main(self) -> None:
        """Make the line that leads here the main line."""
        for child, node in _edges_above(self):
            node._variations.remove(child)
            node._variations.insert(0, child)

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle and deepcopy would recurse, so they are given the whole tree as a flat list.
        nodes = list(walk(path_to(self)[0]))
        places = {node: at for at, node in enumerate(nodes)}
        rows = [(places.get(n._parent or n), n._move, n._comment, n._mark) for n in nodes]
        return _rebuild, (nodes[0].board, rows, places[self])

    def __repr__(self) -> str:
        if self._parent is None or self._move is None:
            return "<Node: the start>"
        return f"<Node: {notation(self._parent.board, self._move)}{self._mark}>"

    def _repr_svg_(self) -> str:
        return self._board._repr_svg_()


def extend(node: Node, played: Iterable[Played]) -> Node:
    """Add moves that are known to be legal, one after another, and return the last one's node."""
    for move, board in played:
        child = next((child for child in node._variations if child._move == move), None)
        if child is None:
            child = Node(board)
            child._parent, child._move = node, move
            child._move_count = node._move_count + (move.target != HOME)
            node._variations.append(child)
        node = child
    return node


def path_to(node: Node, after: Node | None = None) -> list[Node]:
    """Return the nodes down to this one, from the root or from just below an ancestor."""
    nodes: list[Node] = []
    at: Node | None = node
    while at is not None and at is not after:
        nodes.append(at)
        at = at._parent
    return nodes[::-1]


def played_in(nodes: Iterable[Node]) -> list[Played]:
    """Return the move of each node, with the board after it."""
    return [(node._move, node._board) for node in nodes if node._move]


def walk(root: Node) -> Iterator[Node]:
    """Yield a node and all that lie below it, each before its variations."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node._variations)


def _edges_above(node: Node) -> Iterator[tuple[Node, Node]]:
    while node._parent is not None:
        yield node, node._parent
        node = node._parent


def _rebuild(board: Board, rows: list[tuple[int, Move | None, str, str]], wanted: int) -> Node:
    nodes: list[Node] = []
    for parent, move, comment, mark in rows:
        nodes.append(Node(board) if move is None else nodes[parent].add_variation(move))
        nodes[-1].comment, nodes[-1].mark = comment, mark
    return nodes[wanted]
