"""Moves that branch make a tree. Nothing here recurses, so a line may be of any length."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .arguments import one_of, shown
from .board import Board
from .cards import Card
from .dealing import as_board
from .drawing import Arrow, checked_arrows, checked_cards
from .errors import FreeCellError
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

    __slots__ = (
        "_arrows",
        "_board",
        "_comment",
        "_highlight",
        "_mark",
        "_move",
        "_move_count",
        "_parent",
        "_variations",
    )

    def __init__(self, board: Board | int) -> None:
        self._board = as_board(board)
        self._parent: Node | None = None
        self._move: Move | None = None
        self._variations: list[Node] = []
        self._comment, self._mark, self._move_count = "", "", 0
        self._arrows: tuple[Arrow, ...] = ()
        self._highlight: tuple[Card, ...] = ()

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
            raise FreeCellError(f"A comment must be text, not {shown(text)}.")
        self._comment = text

    @property
    def mark(self) -> str:
        """The mark judges the move. It is "", "!", "?", "!!", "??", "!?" or "?!"."""
        return self._mark

    @mark.setter
    def mark(self, mark: str) -> None:
        self._mark = one_of(mark, "A mark", MARKS)

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        """Each arrow leads from a card to a card or a pile. Text such as "9D-TC 6H-a" sets them."""
        return self._arrows

    @arrows.setter
    def arrows(self, arrows: str | Iterable[str | Arrow]) -> None:
        self._arrows = checked_arrows(arrows, self._board.rules)

    @property
    def highlight(self) -> tuple[Card, ...]:
        """These cards are picked out. Text such as "AC 2C" sets them."""
        return self._highlight

    @highlight.setter
    def highlight(self, cards: str | Card | Iterable[str | Card]) -> None:
        self._highlight = checked_cards(cards, self._board.rules)

    def add_variation(self, move: str | Move) -> Node:
        """Return the node after a move, which is added unless it is in the tree already.

        An illegal move raises IllegalMoveError, and adds nothing.
        """
        move = self._board.resolve(move)
        return extend(self, [(move, self._board.play(move))])

    def remove_variation(self, move: str | Move | Node) -> None:
        """Remove one of the variations, given by its move or its node, with all that follows it."""
        wanted = move if isinstance(move, Node) else self._board.resolve(move)
        kept = [child for child in self._variations if wanted not in (child, child._move)]
        if len(kept) == len(self._variations):
            raise FreeCellError(f"{shown(move)} is not a variation of this node.")
        self._variations = kept

    def promote_to_main(self) -> None:
        """Make the line that leads here the main line."""
        for child, _ in _edges_above(self):
            put_first(child)

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle and deepcopy would recurse, so they are given the whole tree as a flat list.
        nodes = list(walk(path_to(self)[0]))
        places = {node: at for at, node in enumerate(nodes)}
        rows = [(places.get(n._parent or n), n._move, annotation_of(n)) for n in nodes]
        return _rebuild, (nodes[0].board, rows, places[self])

    def __repr__(self) -> str:
        if self._parent is None or self._move is None:
            return "<Node: the start>"
        return f"<Node: {notation(self._parent.board, self._move)}{self._mark}>"

    def _repr_svg_(self) -> str:
        return self._board._repr_svg_()


class Annotation(NamedTuple):
    """An annotation is all that a person has added to a node."""

    comment: str = ""
    mark: str = ""
    arrows: tuple[Arrow, ...] = ()
    highlight: tuple[Card, ...] = ()


def annotation_of(node: Node) -> Annotation:
    return Annotation(node._comment, node._mark, node._arrows, node._highlight)


def annotate(node: Node, annotation: Annotation) -> None:
    node._comment, node._mark, node._arrows, node._highlight = annotation


def set_variations(node: Node, variations: Iterable[Node]) -> None:
    """Put variations that a node has, or once had, in this order."""
    node._variations = list(variations)


def put_first(node: Node) -> None:
    """Make a node the first variation of its parent."""
    if parent := node._parent:
        parent._variations.sort(key=lambda child: child is not node)


def main_line(node: Node) -> Iterator[Node]:
    """Yield the nodes after this one, taking the first variation each time."""
    while node._variations:
        node = node._variations[0]
        yield node


def copy_tree(root: Node) -> dict[Node, Node]:
    """Return a copy of each node of a tree, by its original."""
    copies: dict[Node, Node] = {}
    for node in walk(root):
        parent = copies.get(node._parent or node)
        copies[node] = extend(parent, played_in([node])) if parent else Node(node._board)
        annotate(copies[node], annotation_of(node))
    return copies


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


def add_line(node: Node, line: Line) -> Node:
    """Add a line that starts from a node's board, and return the node of its end."""
    return extend(node, zip(line.moves, line.boards[1:], strict=True))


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


def _rebuild(board: Board, rows: list[tuple[int, Move | None, Annotation]], wanted: int) -> Node:
    nodes: list[Node] = []
    for parent, move, annotation in rows:
        nodes.append(Node(board) if move is None else nodes[parent].add_variation(move))
        annotate(nodes[-1], annotation)
    return nodes[wanted]
