"""This module writes the text of a study."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...model.arguments import shown
from ...model.cards import spell
from ...model.drawing import spell_arrows
from ...model.english import wrapped
from ...model.errors import FreeCellError
from ...model.notation import notation
from ...model.tree import Node
from . import syntax
from .chapter import Chapter, tags_to_write
from .syntax import too_many
from .tokens import KNOWN_TAGS

WIDTH = 100


def write_chapters(chapters: Sequence[Chapter]) -> str:
    """Return the text of a study, even of one that is too large to be read again."""
    return "\n\n".join([f"{syntax.HEADER} {syntax.VERSION}", *map(_chapter, chapters)]) + "\n"


def checked_text(chapters: Sequence[Chapter]) -> str:
    """Return the text of a study, or raise an error if it could not be read again."""
    if not chapters:
        raise FreeCellError("A study needs at least one chapter.")
    moves = nesting = comment = 0
    waiting = [(chapter.root, 0) for chapter in chapters]
    while waiting:
        node, depth = waiting.pop()
        waiting += [(child, depth + (at > 0)) for at, child in enumerate(node.variations)]
        moves += node.move is not None
        nesting, comment = max(nesting, depth), max(comment, len(node.comment))
    text = write_chapters(chapters)
    for what, count, limit in (
        ("chapters", len(chapters), syntax.MAX_CHAPTERS),
        ("tags in a chapter", max(len(tags_to_write(c)) for c in chapters), syntax.MAX_TAGS),
        ("moves", moves, syntax.MAX_MOVES),
        ("variations within each other", nesting, syntax.MAX_NESTING),
        ("characters in a comment", comment, syntax.MAX_COMMENT),
        ("characters", len(text), syntax.MAX_CHARACTERS),
    ):
        if count > limit:
            raise too_many(what, limit)
    return text


def _chapter(chapter: Chapter) -> str:
    lines = [f"; {line}".rstrip() for note in chapter.notes for line in re.split("[\r\n]", note)]
    tags = tags_to_write(chapter)
    for name, value in tags.items():
        if not (isinstance(name, str) and re.fullmatch(syntax.TAG_NAME, name)):
            raise FreeCellError(f"A tag's name must be one short word, not {shown(name)}.")
        if (known := KNOWN_TAGS.get(name.lower(), name)) != name and known in tags:
            raise FreeCellError(f"The tags {name} and {known} are one tag. Keep {known}.")
        lines.append(f'[{name} "{syntax.escape_tag(str(value))}"]')
    return "\n".join([*lines, "", _wrapped(_words(chapter.root)) or "*"])


def _words(root: Node) -> Iterator[str]:
    yield from _annotation(root)
    # A string is written as it is. A node is written, or with True only what follows it.
    waiting: list[str | tuple[Node, bool]] = [(root, True)]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            yield item
        elif not item[1]:
            yield from _annotation(item[0])
        elif item[0].variations:
            main, *others = item[0].variations
            waiting.append((main, True))
            for other in reversed(others):
                waiting += [")", (other, True), (other, False), "("]
            waiting.append((main, False))


def _annotation(node: Node) -> Iterator[str]:
    move = notation(node.parent.board, node.move) if node.parent and node.move else ""
    if move or node.mark:
        yield move + node.mark
    if node.comment or node.arrows or node.highlight:
        parts = [
            syntax.escape_comment(node.comment),
            f"[%arrow {spell_arrows(node.arrows)}]" if node.arrows else "",
            f"[%highlight {spell(node.highlight)}]" if node.highlight else "",
        ]
        yield f"{{{' '.join(filter(None, parts))}}}"


def _wrapped(words: Iterable[str]) -> str:
    """Fill lines with words. A comment is never broken, since its line breaks are part of it."""
    joined: list[str] = []
    for word in words:
        if word == ")" or joined[-1:] == ["("]:
            joined[-1] += word
        else:
            joined.append(word)
    return "\n".join(wrapped(joined, WIDTH))
