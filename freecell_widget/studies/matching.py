"""This module finds which chapters of two versions of a study are the same chapter."""

import re
from collections.abc import Sequence

from ..formats.studies.chapter import START_TAGS, Chapter
from ..model.tree import Node, walk

FEW_WORDS = 2


class Features:
    """The features of a chapter are its lines of moves and the words of its comments and tags."""

    def __init__(self, chapter: Chapter) -> None:
        paths: dict[Node | None, int] = {None: 0}
        texts = [str(value) for name, value in chapter.tags.items() if name not in START_TAGS]
        for node in walk(chapter.root):
            paths[node] = hash((paths[node.parent], node.move))
            texts.append(node.comment)
        self.lines = set(paths.values()) - {0, paths[chapter.root]}
        self.all = {*self.lines, *re.findall(r"\w+", " ".join(texts))}

    def similarity(self, other: "Features") -> float:
        """Return the share of the features that both have, from 0 to 1."""
        total = len(self.all) + len(other.all)
        return 2 * len(self.all & other.all) / total if total else 1.0

    def is_close_to(self, other: "Features") -> bool:
        is_reworded = self.lines == other.lines and len(self.all ^ other.all) <= FEW_WORDS
        return is_reworded or self.similarity(other) >= 0.6


def match_chapters(old: Sequence[Chapter], new: Sequence[Chapter]) -> dict[Chapter, Chapter]:
    """Return the old chapter of each new one that has one. Both start from the same position."""
    pairs = [
        (at, new_at)
        for at, chapter in enumerate(old)
        for new_at, other in enumerate(new)
        if chapter.root.board == other.root.board
    ]
    involved = {chapter for at, new_at in pairs for chapter in (old[at], new[new_at])}
    if len(involved) < 2 * len(pairs):  # Some chapter has several candidates.
        features = {chapter: Features(chapter) for chapter in involved}

        def distance(pair: tuple[int, int]) -> tuple[bool, float, int]:
            first, second = old[pair[0]], new[pair[1]]
            similarity = features[first].similarity(features[second])
            return first.title != second.title, -similarity, abs(pair[0] - pair[1])

        pairs.sort(key=distance)
    matched: dict[Chapter, Chapter] = {}
    taken = set()
    for at, new_at in pairs:
        if at not in taken and new[new_at] not in matched:
            matched[new[new_at]] = old[at]
            taken.add(at)
    return matched


def is_revision(old: Sequence[Chapter], new: Sequence[Chapter]) -> bool:
    """Return whether most of the old chapters are among the new ones, with little changed."""
    pairs = match_chapters(old, new).items()
    return 2 * sum(Features(a).is_close_to(Features(b)) for a, b in pairs) > len(old)
