"""A chapter is a tree of moves with tags. Three of the tags say where it starts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress

from ...model.board import Board, position_text, title
from ...model.dealing import deal
from ...model.errors import FreeCellError
from ...model.line import Line
from ...model.rules import FREECELL
from ...model.tree import Node, main_line
from ..boards import understand
from ..deal_numbers import deal_number
from ..rules_text import read_rules, write_rules

START_TAGS = ("Deal", "Board", "Rules")


class Chapter:
    """A chapter is one game or position of a study.

    >>> Chapter(fc.Node(617), {"Title": "Four cells"}).tags
    {'Deal': '617', 'Title': 'Four cells'}

    Attributes:
        root: the Node of the start position.
        tags: a dict of text, with "Title" and any tags of your own. "Deal", "Board" and "Rules"
            describe `root`, and are written to match it.
        notes: the author's lines above the tags. They are saved with the text, and never shown.
    """

    def __init__(
        self, root: Node, tags: Mapping[str, str] | None = None, notes: Iterable[str] = ()
    ) -> None:
        self.root = root
        self.notes: list[str] = list(notes)
        self.tags = dict(tags or {})
        if not any(name in self.tags for name in START_TAGS):
            self.tags = start_tags(root.board) | self.tags
        self._start = root, _start_tags_in(self.tags)

    @property
    def title(self) -> str:
        """This is the tag "Title", or else the name of the game and the deal."""
        return str(self.tags.get("Title") or title(self.root.board))

    @property
    def mainline(self) -> Line:
        """This Line takes the first variation at each move."""
        return [self.root, *main_line(self.root)][-1].line

    def __repr__(self) -> str:
        return f"<Chapter: {self.title}>"

    def _repr_svg_(self) -> str:
        return self.root._repr_svg_()


def tags_to_write(chapter: Chapter) -> dict[str, str]:
    """Return the tags as they are, unless an edit has made them untrue of the root."""
    tags = chapter.tags
    if chapter._start == (chapter.root, _start_tags_in(tags)):
        return tags
    with suppress(FreeCellError):
        if start_of(tags) == chapter.root.board:
            return tags
    return start_tags(chapter.root.board) | {k: v for k, v in tags.items() if k not in START_TAGS}


def start_tags(board: Board) -> dict[str, str]:
    tags = {"Board": position_text(board)} if board.number is None else {"Deal": str(board.number)}
    return tags if board.rules == FREECELL else tags | {"Rules": write_rules(board.rules)}


def start_of(tags: Mapping[str, str]) -> Board:
    """Return the position that some tags give."""
    rules = read_rules(tags["Rules"]) if "Rules" in tags else None
    if ("Deal" in tags) == ("Board" in tags):
        raise FreeCellError('A chapter starts with one tag such as [Deal "617"] or [Board "…"].')
    if "Deal" in tags:
        return deal(deal_number(tags["Deal"]), rules=rules or FREECELL)
    text = tags["Board"]
    return understand(text if "\n" in text else text.replace("/", "\n"), rules=rules).board


def _start_tags_in(tags: Mapping[str, str]) -> list[str | None]:
    return [tags.get(name) for name in START_TAGS]
