"""After a restart, a cell makes its edits again, on a study that has them already.

That must neither double them nor undo what was done on the board since. So each edit from a cell
leaves a fingerprint, and one that comes again in a later session is passed over, once.
"""

from collections.abc import Iterable, Sequence

from ..formats.studies.chapter import Chapter
from ..formats.studies.writer import write_chapters
from ..model.tree import Annotation, Node, annotation_of
from ..storage.drafts import digest
from .matching import match_chapters
from .merge import KnownParts, merge

MAX_FINGERPRINTS = 2_000


class Replays:
    """`fingerprints` are those of all sessions, the latest last."""

    def __init__(self) -> None:
        self.fingerprints: list[str] = []
        self._expected: set[str] = set()

    def expect(self, earlier: Iterable[str]) -> None:
        """Take note of the edits of earlier sessions, which have been brought back."""
        new = [fingerprint for fingerprint in earlier if fingerprint not in self.fingerprints]
        self.fingerprints[:0] = new
        self._expected.update(new)

    def pass_over(
        self, cell: str, before: Sequence[Chapter], chapters: list[Chapter], known: KnownParts
    ) -> bool:
        """Take back what a cell has only repeated, and return whether there was any such edit."""
        self._cell, self._has_repeated = cell, False
        for added in [chapter for chapter in chapters if chapter not in known.chapters]:
            self._check_chapter(added, before, chapters, known)
        kept = [chapter for chapter in chapters if chapter in known.chapters]
        for chapter, old in match_chapters(before, kept).items():
            place = str(chapter.root.board)
            for name, value in list(chapter.tags.items()):
                if value != old.tags.get(name) and self._is_repeat(place, name, value):
                    chapter.tags[name] = old.tags.get(name, value)
            self._check_tree(place, old.root, chapter.root)
        self.fingerprints = list(dict.fromkeys(self.fingerprints))[-MAX_FINGERPRINTS:]
        return self._has_repeated

    def _check_chapter(
        self, added: Chapter, before: Sequence[Chapter], chapters: list[Chapter], known: KnownParts
    ) -> None:
        """The cell may hold the new chapter, so that one stays, with the content of the old."""
        if self._is_repeat(write_chapters([added])):
            for old in match_chapters(before, [added]).values():
                others = [chapter for chapter in chapters if chapter in known.chapters]
                twins = [twin for twin, of in match_chapters(before, others).items() if of is old]
                merge([added], [added], [old], known)
                for twin in twins:
                    chapters.remove(added)
                    chapters[chapters.index(twin)] = added

    def _check_tree(self, place: str, old_root: Node, root: Node) -> None:
        waiting: list[tuple[str, Node | None, Node]] = [(place, old_root, root)]
        while waiting:
            place, old, node = waiting.pop()
            was = annotation_of(old) if old else Annotation()
            for name, old_value in was._asdict().items():
                if (value := getattr(node, name)) == old_value:
                    continue
                is_repeat = self._is_repeat(place, name, value)
                if name == "comment" and value.startswith(old_value):  # This may be "+=".
                    is_repeat |= self._is_repeat(place, "+", value[len(old_value) :])
                if is_repeat and old:
                    setattr(node, name, old_value)
            olds = {child.move: child for child in old.variations} if old else {}
            for child in node.variations:
                waiting.append((digest(f"{place} {child.move}"), olds.get(child.move), child))

    def _is_repeat(self, *edit: object) -> bool:
        fingerprint = digest(ascii((self._cell, *edit)))[:16]
        self.fingerprints.append(fingerprint)
        is_repeat = fingerprint in self._expected
        self._expected.discard(fingerprint)
        self._has_repeated |= is_repeat
        return is_repeat
