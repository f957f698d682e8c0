"""This module describes the trees of a study to a view, and finds the nodes that a view names."""

from itertools import count

from ...formats.studies.chapter import Chapter
from ...model.board import title
from ...model.errors import FreeCellError
from ...model.notation import notation
from ...model.tree import Node, path_to, walk
from ...studies.study import Study
from ..frames import CardMove
from ..positions import card_move, piles
from .frames import ChapterFrame, StudyNode


class TreeView:
    """A tree view gives each node an id, and knows which nodes are in the study."""

    def __init__(self, study: Study) -> None:
        self._study, self._counter = study, count()
        self._ids: dict[Node, int] = {}
        self._moves: dict[Node, CardMove] = {}
        self._present: dict[int, Node] = {}
        self.refresh()

    def refresh(self) -> None:
        nodes = [node for chapter in self._study.chapters for node in walk(chapter.root)]
        for node in nodes:
            if node not in self._ids:
                self._ids[node] = next(self._counter)
                self._moves[node] = (
                    card_move(node.parent.board, node.move)
                    if node.parent and node.move
                    else {"card": "", "to": ""}
                )
        self._present = {self._ids[node]: node for node in nodes}

    def is_current(self) -> bool:
        """Return whether the study still has these very nodes. Python may have put in others."""
        nodes = [node for chapter in self._study.chapters for node in walk(chapter.root)]
        return nodes == list(self._present.values())

    def __contains__(self, node: object) -> bool:
        return isinstance(node, Node) and self._ids.get(node) in self._present

    def id_of(self, node: Node) -> int:
        return self._ids[node]

    def node(self, id: int) -> Node:
        if id not in self._present:
            raise FreeCellError("That move is no longer in the study.")
        return self._present[id]

    def chapter_of(self, node: Node) -> Chapter:
        root = path_to(node)[0]
        return next(chapter for chapter in self._study.chapters if chapter.root is root)

    def chapters(self, only: Chapter | None = None) -> list[ChapterFrame]:
        """Describe every chapter, with the nodes of one of them or of all."""
        return [
            {
                "id": self._ids[chapter.root],
                "title": chapter.title,
                "start": title(chapter.root.board),
                "piles": piles(chapter.root.board) if only in (None, chapter) else {},
                "nodes": [*map(self._entry, walk(chapter.root))] if only in (None, chapter) else [],
            }
            for chapter in self._study.chapters
        ]

    def _entry(self, node: Node) -> StudyNode:
        parent, move = node.parent, node.move
        return {
            **self._moves[node],
            "id": self._ids[node],
            "parent": self._ids[parent] if parent else -1,
            "notation": notation(parent.board, move) if parent and move else "",
            "number": node.move_count,
            "comment": node.comment.encode(errors="replace").decode(),
            "mark": node.mark,
            "arrows": [{"card": str(card), "to": str(to)} for card, to in node.arrows],
            "highlight": list(map(str, node.highlight)),
        }
