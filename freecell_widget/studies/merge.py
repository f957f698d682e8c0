"""Two versions of a study are merged by the paths of their moves.

`base` is the version from which both came. `ours` is changed in place, so that its nodes stay
live, and `theirs` is only read.
"""

from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple, TypeVar

from ..formats.studies.chapter import START_TAGS, Chapter, tags_to_write
from ..formats.studies.tokens import KNOWN_TAGS
from ..model.move import Move
from ..model.tree import (
    Annotation,
    Node,
    annotate,
    annotation_of,
    extend,
    played_in,
    set_variations,
    walk,
)
from .matching import match_chapters

T = TypeVar("T", bound=Hashable)
ConflictKind = Literal["comment", "mark", "tag", "main line", "deleted"]


class Conflict(NamedTuple):
    """Both versions changed this. For "deleted", one removed what the other had changed."""

    kind: ConflictKind
    chapter: Chapter
    node: Node


class KnownParts:
    """A study has had these chapters and nodes. One that comes back is the same object."""

    def __init__(self) -> None:
        self.chapters: dict[Chapter, None] = {}
        self.nodes: dict[tuple[Node | None, Move | None], Node] = {}

    def remember(self, chapters: Sequence[Chapter]) -> None:
        for chapter in chapters:
            self.chapters[chapter] = None
            self.nodes.update(((node.parent, node.move), node) for node in walk(chapter.root))


def merge(
    base: Sequence[Chapter],
    ours: list[Chapter],
    theirs: Sequence[Chapter],
    known: KnownParts,
    *,
    keep_both: bool = True,
) -> list[Conflict]:
    """Make in `ours` the changes that lead from `base` to `theirs`, and return the conflicts.

    Where both changed one value, both values are kept, or without `keep_both` only ours.
    """
    merger = _Merger(known, keep_both)
    merger.merge_chapters(base, ours, theirs)
    return merger.conflicts


class _Merger:
    def __init__(self, known: KnownParts, keep_both: bool) -> None:
        self.known, self.keep_both = known, keep_both
        self.conflicts: list[Conflict] = []

    def merge_chapters(
        self, base: Sequence[Chapter], ours: list[Chapter], theirs: Sequence[Chapter]
    ) -> None:
        # Every chapter is known by its counterpart in the base, if it has one.
        our_keys, their_keys = match_chapters(base, ours), match_chapters(base, theirs)
        our_new = [chapter for chapter in ours if chapter not in our_keys]
        their_new = [chapter for chapter in theirs if chapter not in their_keys]
        for chapter, twin in match_chapters(our_new, their_new).items():
            if not base or chapter.title == twin.title:
                their_keys[chapter] = twin
        our = {our_keys.get(chapter, chapter): chapter for chapter in ours}
        their = {their_keys.get(chapter, chapter): chapter for chapter in theirs}
        removed = [chapter for chapter in self.known.chapters if chapter not in ours]
        revived = match_chapters(removed, [their[key] for key in their if key not in our])
        merged = []
        for key in _merged_order(base, list(our), list(their)):
            old, mine, other = key if key in base else None, our.get(key), their.get(key)
            if old and not (mine and other) and _is_same_chapter(old, mine or their[key]):
                continue
            if mine is None:
                mine = revived.get(their[key]) or Chapter(Node(their[key].root.board))
                mine.tags, mine.notes = dict(their[key].tags), list(their[key].notes)
                self._copy_tree(their[key].root, mine.root)
            elif other:
                self._chapter = mine
                self._merge_tags(_tags(old) if old else {}, mine, _tags(other))
                mine.notes = _merged_notes(old.notes if old else [], mine.notes, other.notes)
                self._merge_trees(old.root if old else None, mine.root, other.root)
            if old and not (key in our and other):
                self.conflicts.append(Conflict("deleted", mine, mine.root))
            merged.append(mine)
        ours[:] = merged

    def _merge_tags(self, base: dict[str, str], chapter: Chapter, theirs: dict[str, str]) -> None:
        ours, merged = _tags(chapter), {}
        for name in _merged_order(list(base), list(ours), list(theirs)):
            old, mine, other = base.get(name), ours.get(name), theirs.get(name)
            if _is_conflict(old, mine, other) and mine and other and name not in START_TAGS:
                self._note("tag", chapter.root)
                if self.keep_both:
                    merged[name] = other
                    name = _spare_name(name, ours | theirs, mine)
            value = other if mine == old or (mine is None and other != old) else mine
            if value is not None:
                merged[name] = value
        if list(merged.items()) != list(ours.items()):
            chapter.tags = merged

    def _merge_trees(self, base_root: Node | None, our_root: Node, their_root: Node) -> None:
        waiting = [(base_root, our_root, their_root)]
        while waiting:
            base_node, node, their_node = waiting.pop()
            before = annotation_of(base_node) if base_node else Annotation()
            annotate(node, self._merged_annotation(before, node, annotation_of(their_node)))
            base, ours, theirs = map(_by_move, (base_node, node, their_node))
            merged = []
            for move in _merged_order(list(base), list(ours), list(theirs)):
                old, mine, other = base.get(move), ours.get(move), theirs.get(move)
                if mine and other:
                    waiting.append((old, mine, other))
                elif old and _is_same_tree(old, mine or theirs[move]):
                    continue
                elif mine is None:
                    self._copy_tree(theirs[move], mine := self._child(node, theirs[move]))
                if old and not (move in ours and other):
                    self._note("deleted", mine)
                merged.append(mine)
            set_variations(node, merged)
            firsts = [next(iter(side), None) for side in (base, ours, theirs)]
            if _is_conflict(*firsts) and None not in firsts[1:]:
                self._note("main line", node)

    def _merged_annotation(self, base: Annotation, node: Node, theirs: Annotation) -> Annotation:
        ours = annotation_of(node)
        if ours == base or theirs == base:
            return theirs if ours == base else ours
        comment = theirs.comment if ours.comment == base.comment else ours.comment
        mark = theirs.mark if ours.mark == base.mark else ours.mark
        if _is_conflict(base.comment, ours.comment, theirs.comment) and self.keep_both:
            old, mine, other = (_paragraphs(a.comment) for a in (base, ours, theirs))
            comment = "\n\n".join(_merged_items(old, mine, other))
            if not old or set(old) - {*mine, *other}:
                self._note("comment", node)
        if _is_conflict(base.mark, ours.mark, theirs.mark) and self.keep_both:
            mark = theirs.mark or ours.mark
            if theirs.mark and ours.mark:
                also = f"(Also marked {ours.mark})"
                comment = "\n\n".join(dict.fromkeys([*_paragraphs(comment), also]))
            self._note("mark", node)
        arrows = _merged_items(base.arrows, ours.arrows, theirs.arrows)
        highlight = _merged_items(base.highlight, ours.highlight, theirs.highlight)
        return Annotation(comment, mark, arrows, highlight)

    def _copy_tree(self, source_root: Node, target_root: Node) -> None:
        waiting = [(source_root, target_root)]
        while waiting:
            source, target = waiting.pop()
            annotate(target, annotation_of(source))
            children = [self._child(target, child) for child in source.variations]
            set_variations(target, children)
            waiting += zip(source.variations, children, strict=True)

    def _child(self, parent: Node, like: Node) -> Node:
        return self.known.nodes.get((parent, like.move)) or extend(parent, played_in([like]))

    def _note(self, kind: ConflictKind, node: Node) -> None:
        self.conflicts.append(Conflict(kind, self._chapter, node))


def _is_conflict(base: object, ours: object, theirs: object) -> bool:
    return base != ours != theirs != base


def _merged_order(base: Sequence[T], ours: Sequence[T], theirs: Sequence[T]) -> list[T]:
    """Return the items of both sides. Their order leads, unless only ours was rearranged."""

    def is_rearranged(side: Sequence[T]) -> bool:
        kept = [item for item in base if item in side]
        return list(side[: len(kept)]) != kept or bool(base and side and not kept)

    ours_leads = theirs == base or (is_rearranged(ours) and not is_rearranged(theirs))
    leader, other = (ours, theirs) if ours_leads else (theirs, ours)
    merged = list(leader)
    for at, item in enumerate(other):
        if item not in merged:
            # One that the leader has deleted may yet be kept, and then it has its old place.
            was_in_place = item in base and not is_rearranged(leader)
            place = merged.index(other[at - 1]) + 1 if at else 0
            merged.insert(place if was_in_place else len(merged), item)
    return merged


def _merged_items(base: Sequence[T], ours: Sequence[T], theirs: Sequence[T]) -> tuple[T, ...]:
    removed = set(base) - (set(ours) & set(theirs))
    return tuple(item for item in _merged_order(base, ours, theirs) if item not in removed)


def _merged_notes(base: list[str], ours: list[str], theirs: list[str]) -> list[str]:
    if base in (ours, theirs):
        return list(theirs if ours == base else ours)
    return list(_merged_items(base, ours, theirs))


def _paragraphs(comment: str) -> list[str]:
    return comment.split("\n\n") if comment else []


def _spare_name(name: str, tags: dict[str, str], value: str) -> str:
    """Return a name under which a second value of a tag can be kept."""
    names = (f"{name[:34]}-{number}" for number in range(2, len(tags) + 3))
    return next(spare for spare in names if tags.get(spare, value) == value)


def _tags(chapter: Chapter) -> dict[str, str]:
    """Return the tags as they would be read back."""
    tags = tags_to_write(chapter).items()
    return {KNOWN_TAGS.get(name.lower(), name): str(value) for name, value in tags}


def _by_move(node: Node | None) -> dict[Move | None, Node]:
    return {child.move: child for child in node.variations} if node else {}


def _is_same_chapter(first: Chapter, second: Chapter) -> bool:
    is_same_heading = (_tags(first), first.notes) == (_tags(second), second.notes)
    return is_same_heading and _is_same_tree(first.root, second.root)


def _is_same_tree(first: Node, second: Node) -> bool:
    def content(node: Node) -> object:
        return node.move, annotation_of(node), len(node.variations)

    return all(content(a) == content(b) for a, b in zip(walk(first), walk(second), strict=False))
