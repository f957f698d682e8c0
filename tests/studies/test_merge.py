import random

import pytest

import freecell_widget as fc
from freecell_widget.model.tree import walk
from freecell_widget.studies.merge import KnownParts, merge

from ..controllers.study_helpers import moves


def merged(base, ours, theirs):
    base, ours, theirs = (
        fc.read_study(text if "[Deal" in text else f'[Deal "617"] {text}')
        for text in (base, ours, theirs)
    )
    conflicts = merge(base.chapters, ours.chapters, theirs.chapters, KnownParts())
    return ours, [conflict.kind for conflict in conflicts]


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "result", "conflicts"),
    [
        ("83 {a} 53", "83 {b} 53", "83 {a} 53 {c}", "83 {b} 53 {c}", []),
        ("83 53", "83 53 (6a)", "83 53 (7a)", "83 53 (7a) (6a)", []),
        ("83 53 (6a)", "83 53", "83! 53 (6a)", "83! 53", []),
        ("83 53 (6a)", "83 6a (53)", "83 53 (6a) (7a)", "83 6a (53) (7a)", []),
        ("83 {a}", "83 {b}", "83 {b}", "83 {b}", []),
        ("83 {a}", "83 {b}", "83 {c}", "83 {c b}", ["comment"]),
        ("83", "83 {not good}", "83 {good}", "83 {good not good}", ["comment"]),
        ("83 {a}", "83", "83 {c}", "83 {c}", ["comment"]),
        ("83", "83!", "83?", "83? {(Also marked !)}", ["mark"]),
        ("83 53 6a", "83", "83 53 6a {c}", "83 53 6a {c}", ["deleted"]),
        ("83 53 (6a)", "83 53 {b} (6a)", "83 6a", "83 53 {b} (6a)", ["deleted"]),
        ("83", "83 53", "83 6a", "83 6a (53)", ["main line"]),
        (
            "{[%highlight AS AC]}",
            "{[%highlight AS AH]}",
            "{[%highlight AS AC AD]}",
            "{[%highlight AS AD AH]}",
            [],
        ),
    ],
)
def test_changes_merge_by_their_paths(base, ours, theirs, result, conflicts):
    study, found = merged(base, ours, theirs)
    assert (moves(study), found) == (result, conflicts)


def test_chapters_are_followed_through_renaming_and_reordering():
    one, two = '[Deal "617"] [Title "One"] 83 53', '[Deal "617"] [Title "Two"] 1a 1b'
    study, found = merged(
        f"{one} {two}", f"{two} {one.replace('One', 'First')}", f'{one} {{x}} {two} [Deal "1"]'
    )
    assert [(c.title, str(c.mainline)) for c in study.chapters] == [
        ("Two", "1a 1b"),
        ("First", "83 53"),
        ("FreeCell, deal 1", ""),
    ]
    assert (list(walk(study.chapters[1].root))[-1].comment, found) == ("x", [])


def test_two_titles_are_both_kept():
    study, found = merged(*(f'[Deal "617"] [Title "{title}"]' for title in "abc"))
    assert (study.chapters[0].tags, found) == (
        {"Deal": "617", "Title": "c", "Title-2": "b"},
        ["tag"],
    )


def varied(text, rng):
    study = fc.read_study(text)
    for _ in range(rng.randrange(8)):
        chapter = rng.choice(study.chapters)
        node = rng.choice(list(walk(chapter.root)))
        match rng.randrange(10):
            case 0:
                node.comment = rng.choice(["", "a", "b"])
            case 1:
                node.highlight = rng.sample(["AS", "AC", "AH"], rng.randrange(3))
            case 2:
                node.promote_to_main()
            case 3 if node.parent:
                node.parent.remove_variation(node)
            case 4:
                study.add_chapter(rng.choice([1, 617]), title=rng.choice(["", "x", "y"]))
            case 5:
                rng.shuffle(study.chapters)
                del study.chapters[3:]
            case 6:
                chapter.tags[rng.choice(["Title", "Note"])] = rng.choice("xyz")
            case 7:
                chapter.notes = rng.choices("mn", k=rng.randrange(3))
            case _ if node.board.legal_moves():
                node.add_variation(rng.choice(node.board.legal_moves()[:3]))
    return str(study)


def test_a_side_that_alone_has_changed_is_the_result():
    rng, base = random.Random(1), '[Deal "617"] 83 53 (6a 6b)'
    for _ in range(100):
        changed = varied(base, rng)
        for ours, theirs in ((base, changed), (changed, base), (changed, changed)):
            study, conflicts = merged(base, ours, theirs)
            assert (str(study), conflicts) == (changed, [])
        base = changed
