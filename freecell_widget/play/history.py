"""A history is a cursor on a tree of moves, which knows how far each Undo and Redo goes."""

from collections.abc import Iterable
from typing import NamedTuple

from ..model.errors import FreeCellError, refused_as
from ..model.line import Line, Played
from ..model.tree import Node, extend, main_line, path_to, played_in

_DAMAGED = "This game file is damaged in"


class Action(NamedTuple):
    """An action is what one Undo takes back, such as a move with all that autoplay added."""

    end: Node
    text: str  # The moves are kept as text, since the whole game is saved after each action.

    @classmethod
    def between(cls, start: Node, end: Node) -> "Action":
        return cls(end, " ".join(str(node.move) for node in path_to(end, after=start)))


class History:
    """The actions in `done` lead to the cursor. Redo takes from the end of `undone`."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.done: list[Action] = []
        self.undone: list[Action] = []

    @property
    def node(self) -> Node:
        """The cursor is on this node."""
        return self.done[-1].end if self.done else self.root

    def add(self, played: Iterable[Played]) -> None:
        """Make one action of some moves. What was undone stays in the tree as a branch."""
        start = self.node
        self.done.append(Action.between(start, extend(start, played)))
        self.undone.clear()

    def undo(self, count: int) -> None:
        for _ in range(min(count, len(self.done))):
            self.undone.append(self.done.pop())

    def redo(self) -> None:
        self.done.append(self.undone.pop())

    def rewind(self, ancestor: Node) -> None:
        """Go back to a node on the line. An action that passes through it is split there."""
        later = set(path_to(self.node, after=ancestor))
        while self.node in later:
            self.undo(1)
        if self.node is not ancestor:
            rest = Action.between(ancestor, self.undone.pop().end)
            self.done.append(Action.between(self.node, ancestor))
            self.undone.append(rest)

    def go_to(self, node: Node) -> bool:
        """Go to any node of the tree, and return whether that took new moves."""
        path, line = path_to(node), set(path_to(self.node))
        shared = [at for at in path if at in line]
        if not shared:
            raise FreeCellError("That node is not in this game's tree.")
        self.rewind(shared[-1])
        for played in played_in(path[len(shared) :]):
            self.add([played])
        return len(path) > len(shared)

    def add_written(self, actions: Iterable[str]) -> None:
        """Make the actions of a saved game."""
        for number, text in enumerate(actions, 1):
            with refused_as(FreeCellError, f"{_DAMAGED} action {number}. "):
                line = Line(self.node.board, text)
            self.add(zip(line.moves, line.boards[1:], strict=True))

    def branches(self) -> list[tuple[int, str]]:
        """Return the moves that are not on the line that Redo would complete."""
        nodes = path_to(self.undone[0].end if self.undone else self.node)
        written, branches = set(nodes), []
        for at, node in enumerate(nodes):  # The list grows as branches are written.
            for child in node.variations:
                if child not in written:
                    branch = [child, *main_line(child)]
                    branches.append((at, " ".join(str(node.move) for node in branch)))
                    nodes += branch
                    written.update(branch)
        return branches

    def add_branches(self, branches: Iterable[tuple[int, str]]) -> None:
        nodes = path_to(self.node)
        for number, (start, moves) in enumerate(branches, 1):
            with refused_as(FreeCellError, f"{_DAMAGED} branch {number}. "):
                if start >= len(nodes):
                    cause = f"It starts after move {start:,}, which is not written before it."
                    raise FreeCellError(cause)
                node = nodes[start]
                for move in moves.split():
                    nodes.append(node := node.add_variation(move))
