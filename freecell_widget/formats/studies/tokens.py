"""This module cuts the text of a study into chapters and tokens, without playing any move."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model.arguments import shown
from ...model.errors import FreeCellError
from .chapter import START_TAGS
from .syntax import (
    MAX_CHAPTERS,
    MAX_MOVES,
    MAX_TAGS,
    TAG_NAME,
    VERSION,
    too_many,
    unescape,
)

MAX_TOKENS = 10 * MAX_MOVES

_SPACE = r"\s,\x1a\xad\u200b-\u200f\u2060\ufeff"
_QUOTE = '["“”„]'
_EVALUATIONS = "+=±∓⩱⩲∞□"  # Chess writers judge a position with these.
_TOKEN = re.compile(
    rf"""(?P<space>[{_SPACE}]++|(?:```|~~~)\w*+)
    |[%#][^\S\n]*+freecell-widget[^\S\n]++study[^\S\n]++(?P<version>\d{{1,9}})
    |\[\s*+(?P<name>{TAG_NAME})\s*+{_QUOTE}(?P<tag>(?:\\.|(?!\n\[)[^\\])*?){_QUOTE}\s*+\]
    |\{{(?P<comment>(?:\\.|[^\\{{}}])*+)\}}
    |[;%#](?P<remark>[^\n]*+)
    |(?P<bracket>[()])
    |(?P<end>\*)
    |(?P<number>\d{{1,5}}(?:\.++|…))
    |(?P<mark>[!?‼⁇⁈⁉]++|\$\d++|-?[{_EVALUATIONS}][{_EVALUATIONS}/-]*+)
    |(?P<move>[^{_SPACE}(){{}}\[\];!?‼⁇⁈⁉$*{_EVALUATIONS}]++)""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_STRAY = {
    "{": 'This comment is not closed with "}". A brace within one is written "\\{".',
    "}": 'This "}" closes no comment.',
    "[": 'This tag cannot be read. A tag looks like [Title "Four cells"].',
}
KNOWN_TAGS = {name.lower(): name for name in (*START_TAGS, "Title")}


class Token(NamedTuple):
    kind: str
    text: str
    line: int


@dataclass
class WrittenChapter:
    """A chapter is written as notes and tags, and then as tokens."""

    tags: dict[str, Token] = field(default_factory=dict)
    notes: list[Token] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)


class LineError(FreeCellError):
    """A fault is in this line of the text."""

    def __init__(self, line: int, reason: object) -> None:
        super().__init__(reason)
        self.line = line


def split_chapters(text: str) -> list[WrittenChapter]:
    """Return the chapters. A tag begins a new one if it follows a move, a comment or a "*"."""
    chapters, has_body, moves = [WrittenChapter()], False, 0
    paragraph: list[str] = []  # These tags have come since the last blank line.
    above, is_apart = 0, False  # If a tag comes next, this many of the last tokens are its notes.
    try:
        for name, token in _tokens(re.sub(r"\r\r?\n|\r", "\n", text)):
            chapter = chapters[-1]
            if token.kind == "blank":
                # Remarks between a move and a blank line are about that move.
                paragraph, above, is_apart = [], above if is_apart or not has_body else 0, True
            elif token.kind != "tag":
                chapter.tokens.append(token)
                has_body |= bool(chapter.tags) and token.kind not in ("remark", "note")
                is_among_tags = token.kind == "remark" and not has_body
                above = above + 1 if token.kind == "note" or is_among_tags else 0
                is_apart = is_apart if token.kind == "note" else token.kind == "end"
                moves += token.kind == "move"
            else:
                chapter.notes += [chapter.tokens.pop() for _ in range(above)][::-1]
                above = 0
                if has_body or (name in chapter.tags and name not in paragraph):
                    # The tags of a chapter without moves end at a blank line.
                    moved = {} if has_body else {n: chapter.tags.pop(n) for n in paragraph}
                    end = max(tag.line for tag in chapter.tags.values())
                    notes = [note for note in chapter.notes if note.line > end]
                    del chapter.notes[len(chapter.notes) - len(notes) :]
                    chapters.append(chapter := WrittenChapter(moved, notes))
                    has_body, paragraph = False, list(moved)
                if chapter.tags.setdefault(name, token) is not token:
                    raise LineError(token.line, f"The tag {name} is given twice.")
                paragraph.append(name)
            _check_counts(len(chapters), len(chapter.tags), moves)
    except LineError as error:
        raise FreeCellError(f"Chapter {len(chapters)}, line {error.line}: {error}") from None
    return chapters


def _check_counts(chapters: int, tags: int, moves: int) -> None:
    if chapters > MAX_CHAPTERS:
        raise too_many("chapters", MAX_CHAPTERS)
    if tags > MAX_TAGS:
        raise too_many("tags in a chapter", MAX_TAGS)
    if moves > MAX_MOVES:
        raise too_many("moves", MAX_MOVES)


def _tokens(text: str) -> Iterator[tuple[str, Token]]:
    """Yield each token, with its name if it is a tag. A "note" is a remark that fills its line."""
    at, line, last_used = 0, 1, 0
    for _ in range(2 * MAX_TOKENS):  # Spaces come between them.
        if at == len(text):
            return
        match = _TOKEN.match(text, at)
        if match is None:
            raise LineError(line, _STRAY.get(text[at], f"{shown(text[at])} is out of place."))
        kind, breaks = str(match.lastgroup), match[0].count("\n")
        if kind == "version" and not 1 <= int(match[kind]) <= VERSION:
            raise FreeCellError(f"This study has version {match[kind]}, from a newer release.")
        if kind == "tag":
            name = KNOWN_TAGS.get(match["name"].lower(), match["name"])
            yield name, Token(kind, unescape(match[kind]), line)
        elif kind in ("move", "mark"):
            yield "", Token(kind, unicodedata.normalize("NFKC", match[kind][:40]), line)
        elif kind == "space" and breaks > 1:
            yield "", Token("blank", "", line)
        elif kind == "remark" and last_used < line:
            yield "", Token("note", match[kind], line)
        elif kind not in ("space", "version", "number"):
            yield "", Token(kind, match[kind], line)
        at, line = match.end(), line + breaks
        last_used = last_used if kind == "space" else line
    raise too_many("moves, marks and comments", MAX_TOKENS)
