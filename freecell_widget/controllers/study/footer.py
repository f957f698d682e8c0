"""The footer of a study says where edits go, and what has happened that the author did not see."""

from ...model.english import counted, listed, when
from ...storage.versions import MAX_VERSIONS, Cause, Version
from ...studies.merge import Conflict
from ...studies.session import Session
from ..frames import VersionEntry

MOST_NAMED = 3
NEWS = {
    "brought back": "Your earlier edits were brought back.",
    "cell": "Your earlier edits were merged with the changes in the cell.",
    "outside": "Changes that were made elsewhere have been merged in.",
    "replaced": "The file has changed since it was last open. History has the earlier version.",
    "left": "The study went to a board with another file, so this board has a copy of its own.",
    "afresh": "The edits that were here are kept under Open.",
    "restored": "An earlier version was restored. Undo takes that back.",
}
CAUSES: dict[Cause, str] = {
    "edit": "Before an edit",
    "opened": "As it was opened",
    "python": "Before an edit from Python",
    "cell": "Before the cell's changes",
    "outside": "Before a change made elsewhere",
    "save": "Before save() replaced it",
    "restore": "Before a version was restored",
}


def place(session: Session) -> str:
    """Return where the edits are."""
    path, is_failing = session.copy.path, session.trouble or session.fault
    if path is None:
        is_saved = session.copy.store.path and not is_failing
        return "Edits are saved with your games" if is_saved else "Edits are not saved"
    if is_failing:
        return f"Edits are not saved to {path.name}"
    if session.seen is None:
        return f"{path.name} is gone, and the next edit writes it again"
    return f"Edits are saved to {path.name}"


def notice(session: Session, store_trouble: str) -> str:
    sentences = [store_trouble, session.copy.store.set_aside]
    if session.fault:
        sentences.append(f"This study is not being saved. {session.fault}")
    elif session.trouble:
        sentences += [session.trouble, "The board keeps trying."]
        if session.is_rescued and session.copy.store.path and session.text != session.saved:
            sentences.append("Meanwhile your edits are safe in the store.")
    elif session.history_trouble:
        sentences.append(f"History is not being kept. {session.history_trouble}")
    if session.news:
        sentences += [NEWS[session.news.kind], _about(session.news.conflicts)]
    elif session.offer:
        is_this = session.offer.kinship != "related"
        subject = "this study" if is_this else "a study with the same position"
        sentences.append(f"You have earlier edits of {subject}, which are not shown.")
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
        "title": CAUSES[version.cause],
        "summary": version.summary,
        "when": when(version.time),
    }


def _about(conflicts: list[Conflict]) -> str:
    def named(conflicts: list[Conflict]) -> str:
        more = [counted(len(conflicts) - MOST_NAMED, "other")] * (len(conflicts) > MOST_NAMED)
        return listed([*map(_subject, conflicts[:MOST_NAMED]), *more])

    changed = [conflict for conflict in conflicts if conflict.kind != "deleted"]
    deleted = [conflict for conflict in conflicts if conflict.kind == "deleted"]
    sentences = (
        [f"Both sides changed {named(changed)}, so both versions are kept."] if changed else []
    )
    if deleted:
        sentences.append(f"One side deleted what the other changed, so {named(deleted)} stayed.")
    return " ".join(sentences)


def _subject(conflict: Conflict) -> str:
    kind, chapter, node = conflict
    moves = str(node.line).split()
    line = " ".join(moves if len(moves) <= 4 else ["…", *moves[-3:]])
    where = f"{line or 'the start'} in “{chapter.title}”"
    return {
        "comment": f"the comment on {where}",
        "mark": f"the mark of {where}",
        "tag": f"a tag of “{chapter.title}”",
        "main line": f"the main line after {where}",
        "deleted": where if moves else f"“{chapter.title}”",
    }[kind]
