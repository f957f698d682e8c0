import random
from pathlib import Path

import pytest

import freecell_widget as fc
from freecell_widget.controllers.editor.controller import EditorController
from freecell_widget.formats import setup_text
from freecell_widget.model.cards import DECK

from ..positions import RULES
from .helpers import tell, wait_for_jobs

EDITS = ["remove", "type", "swap", "swap", "restHome", "tuck", "fill", "undo", "rules"]


def test_a_diagram_is_typed_and_the_rest_sent_home():
    editor = fc.BoardEditor()
    assert (editor.board, editor._frame["status"]) == (None, "52 cards are missing.")
    tell(editor, do="type", pile="1", text="ks, Q♥ 10c")
    tell(editor, do="move", card="KH", to="a")
    assert "cards are missing" in tell(editor, do="play")["refusal"]
    tell(editor, do="restHome")
    assert editor._frame["status"].startswith("The J♣, Q♣ and K♣ are missing. They cannot go home")
    tell(editor, do="fill")
    board = editor.board
    assert (board.foundations, board.cells[0], board.columns[0][-1]) == (
        (9, 13, 11, 12),
        fc.Card("KH"),
        fc.Card("TC"),
    )
    assert fc.read_board(tell(editor, do="copy")["data"]["board"]) == board
    tell(editor, do="play")
    assert editor._child.game.board == board
    tell(editor, do="study")
    wait_for_jobs()
    assert (editor._child.node.board, editor._child._frame["analysis"]["verdict"]) == (
        board,
        "winning",
    )


@pytest.mark.parametrize("rules", RULES)
def test_no_edit_doubles_or_loses_a_card(rules):
    rng, editor = random.Random(1), fc.BoardEditor(1, rules=rules, store=None)
    for _ in range(80):
        card, to = str(rng.choice(DECK)), rng.choice("1234589abch")
        options = {
            "columns": rng.randint(4, 10),
            "cells": rng.randint(0, 4),
            "ranks": rng.randint(5, 13),
        }
        do = rng.choice(["move"] * 5 + EDITS)
        answer = tell(
            editor,
            do=do,
            card=card,
            to=to,
            other=str(rng.choice(DECK)),
            take=rng.random() < 0.5,
            pile=to,
            text=card,
            by_suit=False,
            kings_only=False,
            **options,
        )
        frame = editor._frame
        cards = [*frame["missing"], *(card for pile in frame["piles"].values() for card in pile)]
        assert "error" not in answer
        assert sorted(map(fc.Card, cards)) == list(DECK[: 4 * frame["rules"]["ranks"]])
        assert (editor.board is None) == bool(frame["missing"])
        assert (
            editor.board is None
            or eval(repr(editor.board), vars(fc) | {"Rules": fc.Rules}) == editor.board
        )


@pytest.mark.parametrize(
    ("pile", "text", "cause"),
    [
        ("1", "KS ZZ", "not a card"),
        ("1", "KS KS", "typed twice"),
        ("a", "KS QS", "only one"),
        ("1", "7D AD", "The A♦ is in column 2 already"),
        ("h", "2H", "The A♥ is in column 8 already. The 2♥ is in column 3"),
    ],
)
def test_bad_typing_changes_nothing(pile, text, cause):
    editor = fc.BoardEditor(617)
    tell(editor, do="type", pile=pile, text=text)
    assert cause in editor._frame["status"]
    assert [(line["pile"], line["text"]) for line in editor._frame["mistyped"]] == [(pile, text)]
    assert editor.board == fc.deal(617)
    assert cause in tell(editor, do="ask")["refusal"]


def test_a_pile_that_the_game_lacks_is_refused():
    assert "no column" in tell(fc.BoardEditor(), do="type", pile="9", text="KS")["refusal"]


def test_a_card_leaves_its_pile_only_when_the_author_says_so():
    editor = fc.BoardEditor()
    for pile, text in [("1", "KS QH"), ("h", "3C"), ("2", "QH JC"), ("3", "2C"), ("4", "9D")]:
        tell(editor, do="type", pile=pile, text=text)
    piles = editor._frame["piles"]
    assert [piles[name] for name in "1234"] == [["KS", "QH"], [], [], ["9D"]]
    assert piles["hC"] == ["AC", "2C", "3C"]
    tell(editor, do="type", pile="2", text="QH JC", take=True)
    assert [editor._frame["piles"][name] for name in "12"] == [["KS"], ["QH", "JC"]]
    assert editor._frame["status"] == "Column 3 is not set. The 2♣ is home already."
    tell(editor, do="move", card="5C", to="3")
    assert editor._frame["mistyped"] == []


def test_the_foundations_are_offered_and_never_assumed():
    board = fc.deal(1).play("6a 6b 6h")
    editor = fc.BoardEditor(str(board).partition("\n")[2])
    assert editor._frame["status"] == "The A♣ is missing. Is it on the foundations?"
    assert (editor.board, editor._frame["couldBeHome"]) == (None, True)
    tell(editor, do="restHome")
    assert editor.board == board
    tell(editor, do="remove", card="KS")
    tell(editor, do="remove", card="2S")
    assert not editor._frame["couldBeHome"]


@pytest.mark.parametrize("do", ["tuck", "fill"])
def test_a_diagram_with_an_ace_keeps_its_empty_columns_and_says_what_was_filled_in(do):
    editor = fc.BoardEditor()
    tell(editor, do="type", pile="1", text="AC KH")
    tell(editor, do="type", pile="3", text="KS QH")
    tell(editor, do="restHome")
    tell(editor, do=do)
    board, clubs = editor.board, DECK[4::4]
    assert (board.empty_columns, editor._frame["guessed"]) == (6, list(map(str, clubs)))
    assert [" ".join(map(str, board.columns[at][-2:])) for at in (0, 2)] == ["AC KH", "KS QH"]
    assert do == "fill" or board.columns[0][:-2] == clubs[::-1]
    tell(editor, do="ask")
    wait_for_jobs()
    assert "did not say where 12 cards lie" in editor._frame["answer"]["explanation"][0]
    tell(editor, do="study")
    wait_for_jobs()
    root = editor._child.node
    assert (root.board, root.highlight) == (board, clubs)
    assert "this one layout" in root.comment


@pytest.mark.parametrize(
    ("card", "other", "column", "hearts", "missing"),
    [
        ("KS", "9D", "9D 3H KS", 2, []),
        ("KS", "QC", "QC 3H 9D", 2, ["KS"]),
        ("3H", "2D", "KS 2D 9D", 3, []),
        ("9D", "2H", "KS 3H 2H", 1, ["9D"]),
    ],
)
def test_two_cards_change_places(card, other, column, hearts, missing):
    editor = fc.BoardEditor()
    tell(editor, do="type", pile="1", text="KS 3H 9D")
    tell(editor, do="type", pile="h", text="2H 2D")
    before = editor._frame["missing"]
    tell(editor, do="swap", card=card, other=other)
    frame = editor._frame
    assert (" ".join(frame["piles"]["1"]), len(frame["piles"]["hH"])) == (column, hearts)
    assert [card for card in frame["missing"] if card not in before] == missing


def test_a_card_that_is_swapped_with_a_foundation_goes_home_if_it_can():
    editor = fc.BoardEditor()
    tell(editor, do="type", pile="a", text="3D")
    tell(editor, do="type", pile="h", text="3H 2D")
    tell(editor, do="swap", card="3D", other="3H")
    piles = editor._frame["piles"]
    assert (piles["a"], piles["hD"][-1], piles["hH"][-1]) == (["3H"], "3D", "2H")


@pytest.mark.parametrize(("version", "marks"), [(1, ([], [])), (2, (["KD", "KH"], ["KS"]))])
def test_a_stored_position_opens(version, marks):
    text = Path(__file__).with_name(f"editor-{version}.txt").read_text("utf-8")
    frame = EditorController(setup := setup_text.loads(text), None).frame
    assert (frame["piles"]["1"], frame["piles"]["hC"]) == (["KS", "QH"], ["AC", "2C"])
    assert (frame["doubts"], frame["guessed"]) == marks
    assert setup_text.dumps(setup) == text


def test_the_last_position_is_offered_after_a_restart():
    tell(first := fc.BoardEditor(rules=fc.SEAHAVEN), do="type", pile="10", text="KS QS")
    second = fc.BoardEditor()
    assert second._frame["canRestore"]
    tell(second, do="restore")
    assert second._frame["piles"] == first._frame["piles"]


def test_a_table_opens_the_editor_and_asks_before_it_leaves_a_game():
    table = fc.Table(617)
    table.game.play("83")
    tell(table, do="editor")
    tell(table._child, do="fill")
    tell(table, do="back")
    tell(table, do="editor")
    board = table._child.board
    assert "question" in tell(table._child, do="play")["data"]
    tell(table._child, do="play", choice="keep")
    assert (table.game.board, table._child) == (board, None)
    wait_for_jobs()
