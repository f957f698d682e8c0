"""These are the edits that a view can make to a study."""

from ...formats.boards import understand
from ...formats.deal_numbers import deal_number
from ...formats.studies.chapter import Chapter
from ...model.arguments import whole_number
from ...model.dealing import deal
from ...model.errors import FreeCellError
from ...model.line import Line
from ...model.rules import FREECELL
from ...model.tree import Node, add_line, path_to, put_first
from ...studies.study import parse_study
from ..intents import Intent, not_understood
from . import intents
from .document import Document
from .footer import place_of

MAX_TITLE = 200


def edit(document: Document, intent: Intent) -> None:
    study, find = document.study, document.view.node
    match intent:
        case intents.SetComment(id, text):
            node = find(id)
            with document.editing(f"a comment on {place_of(node)}", typed_on=node):
                node.comment = text.strip()
        case intents.SetMark(id, mark):
            with document.editing(f"{place_of(find(id))} was marked"):
                find(id).mark = mark
        case intents.SetDrawing(id, arrows, highlight):
            with document.editing(f"a drawing on {place_of(find(id))}"):
                find(id).arrows, find(id).highlight = arrows, highlight
        case intents.Promote(id):
            _promote(document, find(id))
        case intents.DeleteNode(id):
            if (parent := find(id).parent) is None:
                raise FreeCellError("The start cannot be deleted. Delete the chapter instead.")
            with document.editing(f"{place_of(find(id))} was deleted"):
                parent.remove_variation(find(id))
        case intents.AddChapter(title, text):
            with document.editing("a chapter was added"):
                study.chapters += (added := _chapters_from(text, document.node))
                if title.strip():
                    _set_title(added[0], title)
                document.node = added[0].root
        case intents.RenameChapter(id, title):
            with document.editing("a chapter was renamed"):
                _set_title(document.view.chapter_of(find(id)), title)
        case intents.MoveChapter(id, place):
            chapter = document.view.chapter_of(find(id))
            with document.editing("a chapter was moved"):
                study.chapters.remove(chapter)
                study.chapters.insert(whole_number(place, "place", 0, len(study.chapters)), chapter)
        case intents.DeleteChapter(id):
            chapter = document.view.chapter_of(find(id))
            with document.editing("a chapter was deleted"):
                study.chapters.remove(chapter)
        case _:
            raise not_understood(intent)


def play_line(document: Document, line: Line, comment: str = "") -> list[Node]:
    """Add a line at the cursor, and return its nodes. A comment goes on its first new move."""
    start = fork = document.node
    for move in line.moves:
        if (known := next((n for n in fork.variations if n.move == move), None)) is None:
            break
        fork = known
    known_before = set(fork.variations)
    with document.editing(f"a move after {place_of(fork)}"):
        nodes = path_to(add_line(start, line), after=start)
        for node in set(fork.variations) - known_before:
            node.comment = comment
    return nodes


def _promote(document: Document, node: Node) -> None:
    for branch in reversed(path_to(node)):
        if branch.parent and branch.parent.variations[0] is not branch:
            with document.editing(f"{place_of(branch)} was promoted"):
                put_first(branch)
            return
    raise FreeCellError("This is the main line already.")


def _set_title(chapter: Chapter, title: str) -> None:
    if len(title) > MAX_TITLE:
        raise FreeCellError(f"A title has at most {MAX_TITLE} characters.")
    chapter.tags = chapter.tags | {"Title": title.strip()}
    if not title.strip():
        del chapter.tags["Title"]


def _chapters_from(text: str, node: Node) -> list[Chapter]:
    """Return the chapters of a study, a board or a deal number, or one from a node's position."""
    rules = node.board.rules
    if "[deal" in text.lower() or "[board" in text.lower():
        return parse_study(text).chapters
    if not text.strip():
        board = node.board
    elif len(text.strip()) < 20 and not any(map(str.isalpha, text)):
        board = deal(deal_number(text), rules=rules)
    else:
        board = understand(text, None if rules == FREECELL else rules).board
    return [Chapter(Node(board))]
