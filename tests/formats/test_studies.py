import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import freecell_widget as fc
from freecell_widget.formats.studies import syntax
from freecell_widget.model.tree import MARKS, annotation_of, walk

from ..positions import RULES

FROZEN = Path(__file__).with_name("study-1.study")
TEXT = FROZEN.read_text("utf-8")
AWKWARD = st.lists(
    st.sampled_from([*'{}[]\\"“”()*;%#\n\r\t \0\ufeff\u2028é♠', "[%arrow", "u0041", "\n[", "<b>"])
).map("".join)


def content(study):
    return [
        (
            c.tags,
            c.root.board,
            [(n.move, len(n.variations), annotation_of(n)) for n in walk(c.root)],
        )
        for c in study.chapters
    ]


def test_version_1_opens_whole_and_is_written_the_same():
    study = fc.read_study(FROZEN)
    first, second, third = study.chapters
    assert str(study) == TEXT
    assert first.tags == {"Deal": "617", "Title": 'Four "cells" are needed', "Club": "Thursday"}
    assert (str(first.mainline), first.root.comment) == ("83 53 6a", "Find the aces first.")
    assert first.root.arrows == ((fc.Card("9D"), fc.Card("TC")), (fc.Card("JD"), "a"))
    early = first.root.variations[0].variations[1]
    assert (early.mark, early.comment) == ("?", "Too early {really}.")
    assert [str(node.line) for node in walk(early)][1:] == ["83 6a 6b", "83 6a 7b", "83 6a 7b 7c"]
    assert (second.mainline.end.is_won, second.root.board.rules.by_suit) == (True, True)
    assert third.mainline == fc.Line(1)


@given(
    st.sampled_from(RULES),
    st.integers(1, 10**6),
    st.lists(AWKWARD | st.text(), min_size=2, max_size=8),
)
def test_writing_and_reading_lose_nothing(rules, seed, texts):
    rng, study = random.Random(seed), fc.read_study('[Deal "1"]')
    nodes = [study.add_chapter(fc.deal(seed, rules=rules), title=texts[0]).root]
    for _ in range(40):
        node = rng.choice(nodes[-6:])
        nodes += [
            node.add_variation(m)
            for m in rng.sample(node.board.legal_moves() or [], k=bool(node.board.legal_moves()))
        ]
    for node in rng.choices(nodes, k=12):
        cards = [card for pile in node.board.piles.values() for card in pile] or ["AC"]
        node.comment, node.mark = rng.choice(texts), rng.choice(MARKS)
        node.arrows = [(rng.choice(cards), rng.choice([*cards, *node.board.piles, "h"]))]
        node.highlight = rng.choices(cards, k=rng.randrange(3))
    study.add_chapter(nodes[-1].board).tags["Own-tag_2"] = texts[1]
    again = fc.read_study(str(study).encode())
    assert (content(again), str(again)) == (content(study), str(study))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_what_editors_save_reads(encoding, newline):
    assert str(fc.read_study(TEXT.replace("\n", newline).encode(encoding))) == TEXT


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("[deal “617”] 1. 83‼ 2… 53 $2,\u00a06A", "83!! 53? 6a"),
        ('[Deal "617"] 83 ; C:\\users\n{more}', "83 {C:\\\\users\nmore}"),
        (
            '[Deal "617"] 83 ({Or} 1a {this} 2b) {main} (1a 2c) *',
            "83 {main} (1a {Or\nthis} 2b (2c))",
        ),
        ('[Deal "617"] 83 {a [%clk 0:01] b}', "83 {a [%clk 0:01] b}"),
        ('# Mine\n[Deal "617"]\n\n[Title "t"]\n\n83', "83"),
    ],
)
def test_what_people_type_reads(typed, written):
    (chapter,) = (study := fc.read_study(typed)).chapters
    assert str(study).endswith(f"\n\n{written}\n")
    assert chapter.root.board.number == 617


def test_chapters_without_moves_end_at_a_blank_line():
    text = '[Title "a"]\n[Deal "1"]\n\n'
    text += '[Event "x"]\n[Board "2H AH / 2C AC / 2D AD / 2S AS"]\n[Title "b"]'
    assert [list(c.tags) for c in fc.read_study(text).chapters] == [
        ["Title", "Deal"],
        ["Event", "Board", "Title"],
    ]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (
            "6a\n(12)",
            r"^Chapter 2 \('Two'\), line 5: The move 12 is illegal\. The 9♣ takes a red 8",
        ),
        ("6a 6b 1b", "line 4: .*already holds the 2♣. A study writes every move home too"),
        ("6a\nhello", "line 5: 'hello' is not a move"),
        ("6a {open\n6b {shut}", "line 4: This comment is not closed"),
        ("6a (1a\n2b", "line 4: This variation is not closed"),
        ("6a )", "closes no variation"),
        ("(6a)", "must follow the move"),
        ("6a ({lost})", "has no move"),
        ("6a! (6a?)", "marked both"),
        ("6a {[%arrow AS-9]}", "no pile '9'"),
        ("6a {[%highlight 1S]}", "not a card"),
        ('[Title "again"]', "Title is given twice"),
        ('[Rules "Spider"]', "not a game"),
        ('[Site "open]\n[Club "x"]', "line 4: This tag cannot be read"),
        ("% freecell-widget study 2", "newer release"),
    ],
)
def test_a_fault_is_named_with_its_place(moves, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.read_study(f'[Deal "617"] 83\n[Deal "1"]\n[Title "Two"]\n{moves}')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" " * 2_000_000, "too long"),
        (" 1a" + " (1a" * 101, "variations within each other: the limit is 100"),
        (" 1a" * 20_001, "too many moves"),
        (' * [Deal "1"]' * 200, "too many chapters"),
        ("{" + "x" * 10_001 + "}", "characters in a comment"),
        ("{}" * 500_000, "moves, marks and comments"),
        ("".join(f'[T{n} ""]' for n in range(100)), "tags in a chapter"),
    ],
    ids=range(7),
)
def test_limits(text, cause):
    with pytest.raises(fc.FreeCellError, match=cause):
        fc.read_study('[Deal "1"]' + text)


@pytest.mark.slow
def test_the_longest_line_reads_and_what_would_not_read_is_not_saved(tmp_path):
    study = fc.read_study('[Deal "1"] 1a' + " ab ba" * (syntax.MAX_MOVES // 2 - 1) + " ab")
    study.save(path := tmp_path / "long.study")
    study.chapters[0].root.add_variation("2a")
    with pytest.raises(fc.FreeCellError, match="too many moves"):
        study.save(path)
    assert len(fc.read_study(path).chapters[0].mainline.moves) == syntax.MAX_MOVES


@settings(max_examples=400)
@given(st.integers(0, len(TEXT)), st.integers(0, 12), AWKWARD | st.text(max_size=5))
def test_a_damaged_text_is_refused_or_reads_to_a_fixed_point(at, cut, junk):
    study = None
    with suppress(fc.FreeCellError):
        study = fc.read_study((TEXT[:at] + junk + TEXT[at + cut :]).encode())
    if study:
        assert content(fc.read_study(str(study))) == content(study)


def test_start_tags_follow_the_root():
    study = fc.read_study('[Deal "617"] [Rules "freecell"] 83')
    assert '[Rules "freecell"]' in str(study)
    study.chapters[0].tags["Deal"] = "1"
    assert fc.read_study(str(study)).chapters[0].mainline == fc.Line(617, "83")


@pytest.mark.parametrize("sign", ";%#")
@pytest.mark.parametrize(
    ("text", "notes", "comments"),
    [
        ("; a\n; b {c}\n\n<1>\n6a", [["a", "b {c}"]], []),
        ('<1>\n; a\n[Title "t"]\n; shown\n6a', [["a"]], ["shown"]),
        ("{shown}\n; a\n<1>", [["a"]], ["shown"]),
        ("<1>\n6a\n\n; a\n<2>\n1a", [[], ["a"]], []),
        ("<1>\n6a\n\n; a\n\n; b\n\n<2>", [[], ["a", "b"]], []),
        ("<1>\n6a ; shown\n; a\n<2>", [[], ["a"]], ["shown"]),
        ("<1>\n6a\n; shown\n\n; a\n<2>", [[], ["a"]], ["shown"]),
        ("<1>\n6a *\n; a\n\n<2>", [[], ["a"]], []),
        ('; a\n<1>\n\n; b\n[Event "x"]\n<2>', [["a"], ["b"]], []),
    ],
)
def test_a_note_above_a_tag_is_kept_but_is_no_comment(text, notes, comments, sign):
    study = fc.read_study(text.replace(";", sign).replace("<", '[Deal "').replace(">", '"]'))
    for chapters in (study.chapters, fc.read_study(str(study)).chapters):
        assert [chapter.notes for chapter in chapters] == notes
        assert [n.comment for c in chapters for n in walk(c.root) if n.comment] == comments


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("83 (83 6a? {Too early.}) 53 6a", "83 53 (6a? {Too early.}) 6a"),
        ("83 (83 53 7a) 53 6a", "83 53 6a (7a)"),
        ("83 (1a (1a 2b) 3c) 53", "83 (1a 3c (2b)) 53"),
        ("83 (1a (83 6a (7a))) (83 1a) 53 (2a)", "83 (1a) 53 (6a) (7a) (1a) (2a)"),
        ("83 $7 53 $14 $1 6a!!! +- 7b± $0", "83 53! 6a!! 7b"),
    ],
)
def test_repeated_moves_and_unknown_marks_leave_the_main_line_alone(typed, written):
    assert str(fc.read_study(f'[Deal "617"] {typed}')).endswith(f"\n\n{written}\n")


def test_variations_that_repeat_any_moves_keep_the_main_line():
    def written(board, depth, rng):
        """Each move is one of two, so that many variations repeat one."""
        words, moves = [], []
        for _ in range(3):
            moves.append(rng.choice(board.legal_moves()[:2]))
            words.append(str(moves[-1]))
            if depth and rng.random() < 0.6:
                words.append(f"({written(board, depth - 1, rng)[0]})")
            board = board.play(moves[-1])
        return " ".join(words), moves

    for seed in range(40):
        text, moves = written(fc.deal(1, rules=fc.Rules(cells=10)), 2, random.Random(seed))
        study = fc.read_study(f'[Deal "1"] [Rules "10 cells"] {text}')
        assert list(study.chapters[0].mainline.moves[:3]) == moves, text


def test_the_moves_show_which_of_two_boards_a_tag_means():
    board = fc.deal(1, rules=fc.Rules(columns=6, ranks=6))
    tag = "/".join(" ".join(map(str, column)) for column in board.columns)
    assert fc.read_study(f'[Board "{tag}"] 6a').chapters[0].root.board == board
    with pytest.raises(fc.InvalidBoardError, match="line 1: A Rules tag must name"):
        fc.read_study(f'[Board "{tag}"] 1a')


def test_a_remark_between_two_tags_is_a_note():
    (chapter,) = fc.read_study('[Deal "617"] ; A secret.\n[Title "x"]\n83').chapters
    assert (chapter.notes, chapter.root.comment) == (["A secret."], "")


def test_a_saved_study_keeps_the_reading_of_its_board():
    board = fc.deal(1, rules=fc.SEAHAVEN)
    lines = [*board.columns, [card for card in board.cells if card is not None]]
    tag = f'[Board "{"/".join(" ".join(map(str, cards)) for cards in lines)}"]'
    with pytest.raises(fc.InvalidBoardError, match="A Rules tag must name"):
        fc.read_study(tag)
    (chapter,) = fc.read_study(f"% freecell-widget study 1\n\n{tag}").chapters
    assert (chapter.root.board.columns, chapter.tags["Rules"]) == (board.columns, "Seahaven Towers")


def test_tags_that_would_read_as_one_are_not_written():
    study = fc.read_study('[Deal "1"] [Title "One"]')
    study.chapters[0].tags["title"] = "Two"
    with pytest.raises(fc.FreeCellError, match="one tag"):
        str(study)
