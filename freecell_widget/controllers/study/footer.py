"""The footer of a study says where edits go, and what has happened that the author did not see."""

from ...model.board import origin
from ...model.english import counted, listed, when
from ...model.notation import notation
from ...model.tree import Node, path_to
from ...storage.versions import MAX_VERSIONS, Cause, Version
from ...studies.merge import Conflict
from ...studies.session import Session
from ..frames import VersionEntry

MOST_NAMED = 3
NEWS = {
    "brought back": "Your earlier edits were brought back.",
    "cell": "Your earlier edits were merged with the changes in the cell.",
    "outside": "This study was changed elsewhere, and the board has followed.",
    "replaced": "The file has changed since it was last open. History has the earlier version.",
    "left": "Your study has gone on to a board with another path. This board keeps its own copy.",
    "opened": "This is not the study that the cell gave. In Python it is board.study.",
    "repeated": "The cell made edits that this study had already, so they were not made twice.",
    "afresh": "The edits that were here are now a study of their own, under Open.",
    "restored": "An earlier version was restored. Undo takes that back.",
}
CAUSES: dict[Cause, str] = {
    "edit": "an edit",
    "opened": "an edit",
    "python": "an edit from Python",
    "cell": "the cell's changes",
    "outside": "a change made elsewhere",
    "save": "save() replaced it",
    "restore": "a version was restored",
}


def place(session: Session) -> str:
    """Return where the edits are."""
    path, is_failing = session.copy.path, session.trouble or session.fault
    if path is None and (is_failing or session.copy.store.path is None):
        return "Edits are not saved"
    if path is None:
        source = session.study._source
        return "Edits are saved with your games" + (
            f", not to {source.path.name}" if source else ""
        )
    if is_failing:
        return f"Edits are not saved to {path.name}"
    if session.seen is None:
        return f"{path.name} is gone, and the next edit writes it again"
    return f"Edits are saved to {path.name}"


def notice(session: Session, store_trouble: str) -> str:
    sentences = [store_trouble, session.copy.store.set_aside]
    if session.fault:
        sentences.append(session.fault)
    elif session.trouble:
        sentences += [session.trouble, "Mend that, and the board will save by itself."]
        if session.is_rescued and session.copy.store.path and session.text != session.saved:
            sentences.append("Meanwhile your edits are safe with your games.")
    elif session.history_trouble:
        sentences.append(f"History is not being kept. {session.history_trouble}")
    if news := session.news:
        other = "the cell" if news.kind == "cell" else "someone else"
        sentences += [NEWS[news.kind], _about(news.conflicts, other)]
    elif offer := session.offer:
        is_other = offer.kinship == "related"
        subject = "another study with this position" if is_other else "this study"
        sentences.append(f"You have earlier edits of {subject}. They are not shown.")
    return " ".join(filter(None, sentences))


def history_limit(session: Session) -> str:
    lasting = "" if session.copy.store.path else " There is no store, so they go with the kernel."
    return (
        f"History has the versions before the last {MAX_VERSIONS} edits on the board, "
        f"and before the last {MAX_VERSIONS} other changes.{lasting}"
    )


def version_entry(version: Version) -> VersionEntry:
    return {
        "key": version.key,
        "title": f"Before {version.edit or CAUSES[version.cause]}",
        "summary": version.summary,
        "when": when(version.time),
    }


def place_of(node: Node) -> str:
    """Return the last few moves that lead to a node."""
    moves = [notation(n.parent.board, n.move) for n in path_to(node)[-5:] if n.parent and n.move]
    return " ".join(moves if len(moves) < 5 else ["…", *moves[-3:]]) or "the start"


def _about(conflicts: list[Conflict], other: str) -> str:
    def named(conflicts: list[Conflict]) -> str:
        more = [counted(len(conflicts) - MOST_NAMED, "other")] * (len(conflicts) > MOST_NAMED)
        return listed([*map(_subject, conflicts[:MOST_NAMED]), *more])

    sentences = []
    if changed := [conflict for conflict in conflicts if conflict.kind != "deleted"]:
        sentences.append(f"You and {other} both changed {named(changed)}, so both are kept.")
    if deleted := [conflict for conflict in conflicts if conflict.kind == "deleted"]:
        sentences.append(
            f"You or {other} deleted {named(deleted)}, but the other changed it, so it is kept."
        )
    return " ".join(sentences)


def _subject(conflict: Conflict) -> str:
    kind, chapter, node = conflict
    where = f"{place_of(node)} in “{chapter.title}”"
    return {
        "comment": f"the comment on {where}",
        "mark": f"the mark of {where}",
        "tag": f"a tag of “{chapter.title}”",
        "main line": f"the main line after {where}",
        "deleted": where if node.parent else f"“{chapter.title}” ({origin(node.board)})",
    }[kind]
